/* Every variable runs from 0 to 2^63 - 1, and the trees are evaluated at each choice. The box of
 * choices is halved again and again, and a part is left out where interval arithmetic shows that
 * `where` is false or a coordinate negative throughout. So no bound is derived or trusted. */
#include "engine/game/moves/plain.h"

#include "engine/expression/enclosure.h"
#include "engine/expression/evaluate.h"

#include <inttypes.h>

typedef struct {
    const sg_move *move;
    int dimensions;
    uint64_t scale; /* a likely bound, at which an endless range is cut first */
    int64_t least[SG_MAX_NAMES], most[SG_MAX_NAMES];
    sg_options *options;
} search;

/* `holds`: the part of `where` that is defined makes it true. */
static sg_status try_choice(const search *s, bool holds)
{
    sg_error *error = s->options->error;
    int64_t allowed = 1, to[SG_MAX_COORDINATES];
    sg_status status = sg_tree_evaluate_integers(&s->move->condition, s->least, &allowed, error);
    if (status != SG_OK && !holds)
        return status;
    allowed |= status != SG_OK;
    for (int i = 0; allowed && i < s->dimensions; i++) {
        SG_TRY(sg_tree_evaluate_integers(&s->move->target[i], s->least, &to[i], error));
        allowed = to[i] >= 0;
    }
    if (allowed)
        sg_option(s->options, to);
    return SG_OK;
}

static void fail_at_choice(const search *s, sg_status status)
{
    s->options->status = status;
    for (int i = s->move->variables; i-- > 0;)
        sg_error_prefix(s->options->error, "%s%.20s = %" PRId64 "%s", i == 0 ? "at " : "",
                        s->move->variable[i], s->least[s->dimensions + i],
                        i + 1 == s->move->variables ? ": " : ", ");
}

/* The variable with the widest range, or a finite one that is wanted; -1 at a single choice. */
static int variable_to_halve(const search *s, uint64_t wanted)
{
    int best = -1;
    for (int i = s->dimensions; i < s->dimensions + s->move->variables; i++) {
        if (wanted >> i & 1 && s->most[i] < INT64_MAX)
            return i;
        if (s->most[i] - s->least[i] > (best < 0 ? 0 : s->most[best] - s->least[best]))
            best = i;
    }
    return best;
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves a range, or doubles its lower end
static void explore(search *s, int depth)
{
    uint64_t wanted = 0;
    for (int i = 0; i < s->dimensions; i++)
        if (sg_node_enclose(s->move->target[i].root, s->least, s->most, &wanted).most < 0)
            return;
    sg_enclosure holds = sg_node_enclose(s->move->condition.root, s->least, s->most, &wanted);
    if (holds.most == 0 || s->options->status != SG_OK)
        return;
    int halved = variable_to_halve(s, depth % 2 ? wanted : 0);
    if (halved < 0) {
        sg_status status = try_choice(s, holds.least == 1);
        if (status != SG_OK)
            fail_at_choice(s, status);
        return;
    }
    int64_t least = s->least[halved], most = s->most[halved];
    uint64_t half = sg_min((uint64_t)(most - least) / 2, sg_size_add((uint64_t)least, s->scale));
    s->most[halved] = least + (int64_t)half;
    explore(s, depth + 1);
    s->least[halved] = least + (int64_t)half + 1;
    s->most[halved] = most;
    explore(s, depth + 1);
    s->least[halved] = least;
}

void sg_move_options_plain(const sg_move *move, int dimensions, const int64_t *values,
                           uint64_t fixed, sg_options *options)
{
    search s = {move, dimensions, .options = options};
    for (int i = 0; i < dimensions + move->variables; i++) {
        bool is_fixed = i < dimensions || fixed >> i & 1;
        s.least[i] = is_fixed ? values[i] : 0;
        s.most[i] = is_fixed ? values[i] : INT64_MAX;
        s.scale = sg_max(s.scale, (uint64_t)s.least[i]);
    }
    explore(&s, 0);
}
