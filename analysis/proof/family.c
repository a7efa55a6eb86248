#include "analysis/proof/family.h"

#include "analysis/proof/learn.h"
#include "analysis/sweep/ends.h"
#include "engine/expression/evaluate.h"
#include "engine/solvers/period_search.h"
#include "games/catalogue.h"

#include <ctype.h>
#include <inttypes.h>

enum {
    MOST_PARAMETERS = 3,
    SAMPLED_GAMES = 4096,
    MOST_SAMPLED = 256,
    LARGEST_SAMPLED_MOVE = 1 << 13
};

/* A family is put together as text, in the plain spelling of its parts. */
typedef struct {
    sg_conjecture *c;
    sg_name *names;
    sg_arena *arena;
    sg_error *error;
} builder;

static sg_status parse(const builder *b, const char *what, const char *text, int names,
                       sg_type type, sg_tree *tree)
{
    *tree = (sg_tree){text, b->names, names, .is_argument = type == SG_TYPE_INTEGER};
    SG_TRY(text ? sg_conjecture_parse(tree, what, type, b->arena, b->error) : SG_NO_MEMORY);
    const sg_node *obstacle = sg_tree_obstacle(tree);
    if (obstacle)
        return sg_fail(b->error, SG_CUT_SHORT,
                       "'%.*s%s' is out of reach: a proof takes integers and conditions",
                       SG_QUOTE(obstacle));
    return SG_OK;
}

static const char *spelt(const builder *b, const sg_tree *tree)
{
    const char *text = sg_conjecture_spell(b->c, NULL, tree, b->arena, b->error);
    return text ? text : "out of memory"; /* which then fails to parse */
}

/* Joins another condition to a tree's. */
#define REQUIRE(b, tree, format, ...)                                                          \
    parse(b, "the family",                                                                     \
          sg_arena_print((b)->arena, (b)->error, "%s and " format, (tree)->text, __VA_ARGS__), \
          (b)->c->rules.dimensions, SG_TYPE_BOOLEAN, tree)

/* Parameters are natural numbers, so a range must evidently begin at one. */
static bool is_natural(const sg_tree *first)
{
    for (const sg_node *node = first->nodes; node <= first->root; node++)
        if (node->kind == SG_NODE_SUBTRACT || node->kind == SG_NODE_NEGATE ||
            node->kind == SG_NODE_COMPLEMENT)
            return false;
    return true;
}

static sg_status add_parameter(const builder *b, const char *range)
{
    sg_conjecture *c = b->c;
    int place = c->rules.dimensions;
    size_t length = 0;
    while (isalpha((unsigned char)range[length]) ||
           (length > 0 && (isdigit((unsigned char)range[length]) || range[length] == '_')))
        length++;
    if (length == 0 || range[length] != '=')
        return sg_fail(b->error, SG_BAD_INPUT, "'%.60s' is no range; write one as in n=3..", range);
    const char *name = sg_arena_print(b->arena, b->error, "%.*s", (int)length, range);
    sg_ends ends;
    sg_tree first, last;
    SG_TRY(name ? sg_ends_split(range + length + 1, b->arena, &ends, b->error) : SG_NO_MEMORY);
    for (int i = 0; i < place + 2; i++)
        if (strcmp(name, i < place ? c->name[i] : i == place ? "period" : "preperiod") == 0)
            return sg_fail(b->error, SG_BAD_INPUT, "the name %.60s is taken; choose another", name);
    SG_TRY(parse(b, range, ends.end[0], place, SG_TYPE_INTEGER, &first));
    if (!is_natural(&first))
        return sg_fail(
            b->error, SG_BAD_INPUT,
            "%.60s: a range must begin at a sum without minus signs; narrow it with --where",
            range);
    if (*ends.end[1])
        SG_TRY(parse(b, range, ends.end[1], place, SG_TYPE_INTEGER, &last));
    c->name[place] = b->names[place].name = name;
    c->rules.dimensions++;
    SG_TRY(REQUIRE(b, &c->family->domain, "%s >= (%s)", name, spelt(b, &first)));
    return *ends.end[1] ? REQUIRE(b, &c->family->domain, "%s <= (%s)", name, spelt(b, &last))
                        : SG_OK;
}

static sg_status add_member(const builder *b, const char *text, sg_buffer *highs)
{
    sg_subtraction_family *family = b->c->family;
    int heaps = b->c->rules.dimensions, place = family->members++;
    if (place == SG_MOST_FAMILY_MEMBERS)
        return sg_fail(b->error, SG_CUT_SHORT, "a proof takes at most %d moves or ranges",
                       SG_MOST_FAMILY_MEMBERS);
    sg_ends ends;
    sg_tree *low = &family->low[place], *high = &family->high[place];
    SG_TRY(text ? sg_ends_split(text, b->arena, &ends, b->error) : SG_NO_MEMORY);
    SG_TRY(parse(b, text, ends.end[0], heaps, SG_TYPE_INTEGER, low));
    SG_TRY(parse(b, text, ends.end[1], heaps, SG_TYPE_INTEGER, high));
    sg_buffer_print(highs, "%s%s", place > 0 ? ", " : "", spelt(b, high));
    SG_TRY(REQUIRE(b, &family->is_positive, "1 <= (%s) and (%s) <= (%s)", spelt(b, low),
                   spelt(b, low), spelt(b, high)));

    sg_move *move;
    SG_NEW(b->arena, move, 1, b->error);
    SG_NEW(b->arena, move->target, (uint64_t)heaps, b->error);
    *move = (sg_move){
        .variables = 1, .variable = {"_taken"}, .target = move->target, .next = b->c->rules.first};
    b->c->rules.first = move;
    for (int i = 0; i < heaps; i++)
        SG_TRY(parse(b, text, i == 0 ? "_heap - _taken" : b->c->name[i], heaps + 1, SG_TYPE_INTEGER,
                     &move->target[i]));
    return parse(b, text,
                 strcmp(low->text, high->text) == 0
                     ? sg_arena_print(b->arena, b->error, "_taken == (%s)", spelt(b, low))
                     : sg_arena_print(b->arena, b->error, "(%s) <= _taken and _taken <= (%s)",
                                      spelt(b, low), spelt(b, high)),
                 heaps + 1, SG_TYPE_BOOLEAN, &move->condition);
}

static sg_status add_members(const builder *b, const char *set)
{
    sg_buffer *highs;
    SG_TRY(sg_buffers_new(&highs, 1, b->arena, b->error));
    b->names[b->c->rules.dimensions].name = "_taken";
    for (size_t length;; set += length + 1) {
        length = sg_argument_length(set);
        SG_TRY(add_member(b, sg_arena_print(b->arena, b->error, "%.*s", (int)length, set), highs));
        if (set[length] != ',') {
            if (set[length])
                return sg_fail(b->error, SG_BAD_INPUT, "the set has a parenthesis too many");
            break;
        }
    }
    SG_TRY(sg_buffer_status(highs, b->error));
    return parse(b, "the set", sg_arena_print(b->arena, b->error, "max(%s)", sg_buffer_text(highs)),
                 b->c->rules.dimensions, SG_TYPE_INTEGER, &b->c->family->largest);
}

sg_status sg_conjecture_of_family(sg_conjecture *c, const char *set, char *const *ranges, int count,
                                  const char *claim, const char *where, sg_arena *arena,
                                  sg_error *error)
{
    if (count > MOST_PARAMETERS)
        return sg_fail(error, SG_CUT_SHORT, "a proof takes at most %d parameters", MOST_PARAMETERS);
    *c = (sg_conjecture){
        .rules = {.dimensions = 1, .weight = {1}}, .name = {"_heap"}, .blocking = 1};
    builder b = {c, .arena = arena, .error = error};
    SG_NEW(arena, b.names, MOST_PARAMETERS + 2, error);
    SG_NEW(arena, c->family, 1, error);
    b.names[0].name = c->name[0];
    SG_TRY(parse(&b, "", "true", 0, SG_TYPE_BOOLEAN, &c->family->domain));
    SG_TRY(parse(&b, "", "false", 0, SG_TYPE_BOOLEAN, &c->rules.terminal));
    c->family->is_positive = c->family->domain;
    for (int i = 0; i < count; i++)
        SG_TRY(add_parameter(&b, ranges[i]));
    int heaps = c->rules.dimensions;
    sg_tree narrowed;
    if (where) {
        SG_TRY(parse(&b, "--where", where, heaps, SG_TYPE_BOOLEAN, &narrowed));
        SG_TRY(REQUIRE(&b, &c->family->domain, "(%s)", spelt(&b, &narrowed)));
    }
    SG_TRY(add_members(&b, set));

    const sg_name *of_rules = b.names;
    SG_NEW(arena, b.names, (uint64_t)heaps + 2, error);
    memcpy(b.names, of_rules, (size_t)heaps * sizeof *b.names);
    b.names[heaps].name = "period";
    b.names[heaps + 1].name = "preperiod";
    SG_TRY(parse(&b, "--claim", claim, heaps + 2, SG_TYPE_BOOLEAN, &c->claim));
    if ((c->claim.used | c->family->domain.used | c->family->largest.used |
         c->family->is_positive.used) &
        1)
        return sg_fail(error, SG_BAD_INPUT, "the name _heap is taken; choose another");
    return SG_OK;
}

/* One game of the family. */
typedef struct {
    int64_t at[MOST_PARAMETERS + 3]; /* a heap, the parameters, a period and a preperiod */
    int64_t low[SG_MOST_FAMILY_MEMBERS], high[SG_MOST_FAMILY_MEMBERS], largest;
} member;

/* Moves to the next game whose parameters are below `end`, in the order of a sweep. Begin with
 * at[0] = -1. False after the last, or after a failure. */
static bool next_game(const sg_conjecture *c, int64_t end, member *m, sg_status *status,
                      sg_error *error)
{
    const sg_subtraction_family *family = c->family;
    for (int64_t is_in = 0; !is_in && *status == SG_OK;) {
        int i = c->rules.dimensions - 1;
        for (; m->at[0] == 0 && i > 0 && ++m->at[i] == end; i--)
            m->at[i] = 0;
        if (m->at[0] == 0 && i == 0)
            return false;
        m->at[0] = 0;
        *status = sg_tree_evaluate_integers(&family->domain, m->at, &is_in, error);
    }
    m->largest = 0;
    for (int i = 0; i < family->members && *status == SG_OK; i++) {
        if ((*status = sg_tree_evaluate_integers(&family->low[i], m->at, &m->low[i], error)) ==
            SG_OK)
            *status = sg_tree_evaluate_integers(&family->high[i], m->at, &m->high[i], error);
        if (*status == SG_OK && (m->low[i] < 1 || m->low[i] > m->high[i]))
            *status = sg_fail(error, SG_BAD_INPUT,
                              "with %s=%" PRId64
                              ", a move is not positive or a range is empty; begin the range later",
                              c->name[c->rules.dimensions - 1], m->at[c->rules.dimensions - 1]);
        m->largest = m->high[i] > m->largest ? m->high[i] : m->largest;
    }
    return *status == SG_OK;
}

static sg_status find_period(const sg_conjecture *c, const member *m, sg_period *period,
                             sg_error *error)
{
    SG_SCOPED_BUFFER text = {0};
    for (int i = 0; i < c->family->members; i++)
        sg_buffer_print(&text, "%s%" PRId64 "..%" PRId64, i > 0 ? "," : "subtraction:", m->low[i],
                        m->high[i]);
    sg_buffer_print(&text, "%s", c->is_misere ? " --misere" : "");
    sg_game game;
    SG_SCOPED_ARENA arena = {0};
    SG_TRY(sg_game_open(sg_buffer_text(&text), &(sg_game_input){0}, &arena, &game, error));
    sg_request request = {&game,
                          {1, {256 * m->largest + 4096}},
                          c->values == SG_OF_OUTCOMES,
                          .kernel = sg_kernel_fastest()};
    return sg_period_find(&request, period, error);
}

/* The slope is the most that the larger games need, which must be little more than the middling
 * ones do. The offset makes up for the smaller ones. */
static sg_status fit_bound(sg_subtraction_family *family, int64_t (*needs)[2], int games,
                           sg_error *error)
{
    int64_t top = 0, middling = 0;
    for (int i = 0; i < games; i++)
        top = needs[i][0] > top ? needs[i][0] : top;
    for (int i = 0; i < games; i++) {
        int64_t ratio = (needs[i][1] + needs[i][0] - 1) / needs[i][0];
        int64_t *most = 2 * needs[i][0] > top   ? &family->slope
                        : 4 * needs[i][0] > top ? &middling
                                                : &ratio;
        *most = ratio > *most ? ratio : *most;
    }
    if (middling > 0 && 2 * family->slope > 3 * middling + 2)
        return sg_fail(error, SG_CUT_SHORT,
                       "the periods or preperiods seem to grow faster than the moves, which no "
                       "automaton can follow");
    for (int i = 0; i < games; i++)
        if (needs[i][1] > family->slope * needs[i][0] + family->offset)
            family->offset = needs[i][1] - family->slope * needs[i][0];
    return SG_OK;
}

sg_status sg_family_sample(sg_conjecture *c, int64_t *failure, sg_arena *arena, sg_error *error)
{
    int heaps = c->rules.dimensions, games = 0;
    int64_t(*needs)[2]; /* the largest move, and the heaps that the proof takes */
    SG_NEW(arena, needs, SAMPLED_GAMES, error);
    sg_status status = SG_OK;
    member m = {.at = {-1}};
    failure[0] = -1;
    bool is_slow = false;
    while (next_game(c, heaps <= 2 ? MOST_SAMPLED : heaps == 3 ? 64 : 16, &m, &status, error)) {
        sg_period period;
        int64_t holds;
        if (m.largest > LARGEST_SAMPLED_MOVE)
            continue;
        SG_TRY(find_period(c, &m, &period, error));
        if ((is_slow = period.status != SG_PERIOD_PROVED))
            break;
        m.at[heaps] = (int64_t)period.period;
        m.at[heaps + 1] = (int64_t)period.preperiod;
        SG_TRY(sg_tree_evaluate_integers(&c->claim, m.at, &holds, error));
        if (!holds) {
            memcpy(failure, m.at, (size_t)heaps * sizeof *failure);
            return SG_OK;
        }
        needs[games][0] = m.largest;
        needs[games++][1] = m.at[heaps] + m.at[heaps + 1] + m.largest;
    }
    SG_TRY(status);
    if (is_slow || games == 0)
        return sg_fail(
            error, SG_CUT_SHORT,
            is_slow ? "a period is over 100 times the largest move, which is too long to learn"
                    : "the family has no game with small parameters to learn from");
    SG_TRY(fit_bound(c->family, needs, games, error));
    builder b = {c, (sg_name *)c->family->domain.names, arena, error};
    c->rules.exists = c->family->domain;
    return REQUIRE(&b, &c->rules.exists, "_heap < %" PRId64 " * %s + %" PRId64, c->family->slope,
                   spelt(&b, &c->family->largest), c->family->offset);
}

sg_status sg_family_tabulate(const sg_conjecture *c, int64_t end, sg_buffer *members,
                             sg_error *error)
{
    int heaps = c->rules.dimensions;
    int64_t *value, *seen_at, turn = 0, heaps_solved = 0;
    SG_SCOPED_ARENA arena = {0};
    SG_NEW(&arena, value, (uint64_t)end, error);
    SG_NEW(&arena, seen_at, (uint64_t)end + 1, error);
    sg_status status = SG_OK;
    for (member m = {.at = {-1}};
         end >= SG_HEAPS_TO_A_PARAMETER &&
         next_game(c, end / SG_HEAPS_TO_A_PARAMETER, &m, &status, error);) {
        int64_t tuple[MOST_PARAMETERS + 2],
            bound = m.largest >= end ? end : c->family->slope * m.largest + c->family->offset;
        memcpy(tuple, m.at, (size_t)heaps * sizeof *tuple);
        for (int64_t heap = 0; heap < end && heap < bound; heap++) {
            bool has_move = false;
            turn++;
            for (int i = 0; i < c->family->members; i++)
                for (int64_t taken = m.low[i]; taken <= m.high[i] && taken <= heap;
                     taken++, has_move = true)
                    seen_at[value[heap - taken]] = turn;
            for (value[heap] = c->is_misere && !has_move; seen_at[value[heap]] == turn;)
                value[heap]++;
            tuple[0] = heap;
            tuple[heaps] = value[heap];
            if (c->values != SG_OF_OUTCOMES || value[heap] == 0)
                sg_buffer_append(members, tuple,
                                 (uint64_t)(heaps + (c->values != SG_OF_OUTCOMES)) * sizeof *tuple);
        }
        if ((heaps_solved += bound < end ? bound : end) > SG_MOST_MEMBERS_LEARNED)
            status = sg_no_memory(error);
    }
    return status == SG_OK ? sg_buffer_status(members, error) : status;
}
