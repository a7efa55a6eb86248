#include "analysis/quotient/sums.h"

#include "analysis/json.h"

#include <inttypes.h>
#include <stdlib.h>

sg_status sg_quotient_covers(const sg_quotient *quotient, const sg_query *query, sg_error *error)
{
    for (int i = 0; quotient->period == 0 && i < query->count; i++)
        if (query->parts[i] >= quotient->heaps)
            return sg_fail(error, SG_BAD_INPUT,
                           "this quotient is partial: it holds for the heaps up to %u, and says "
                           "nothing of %" PRId64,
                           quotient->heaps - 1, query->parts[i]);
    return SG_OK;
}

static uint16_t image_of(const sg_quotient *q, int64_t heap)
{
    return q->image[heap < q->heaps ? heap : q->preperiod + (heap - q->preperiod) % q->period];
}

/* What a move leaves: one heap, which may be 0, and perhaps a second that is no smaller. */
typedef struct {
    int64_t heaps[2];
} move;

typedef struct {
    const sg_quotient *q;
    const uint16_t *beside; /* the multiples of the image of the other heaps */
    uint64_t most;
    sg_buffer moves;
} search;

static bool has_too_many(const search *s)
{
    return s->moves.failed || s->moves.size / sizeof(move) > s->most;
}

static bool try_move(search *s, int64_t first, int64_t second)
{
    const sg_quotient *q = s->q;
    bool wins = q->is_p[s->beside[sg_multiples(q, image_of(q, first))[image_of(q, second)]]];
    if (wins)
        sg_buffer_append(&s->moves, &(move){{first, second}}, sizeof(move));
    return wins;
}

/* Past the preperiod, the image of a split repeats with its smaller part. So the search ends after
 * a whole period in which none wins. */
static void try_splits(search *s, int64_t tokens, bool unequal)
{
    int64_t period = s->q->period, failing_from = s->q->preperiod > 0 ? s->q->preperiod : 1;
    for (int64_t part = 1; part <= (tokens - unequal) / 2 && !has_too_many(s) &&
                           (period == 0 || part < failing_from + period);
         part++)
        if (try_move(s, part, tokens - part) && part >= failing_from)
            failing_from = part + 1;
}

static void find_moves(search *s, const sg_code *code, int64_t heap)
{
    s->moves.size = 0;
    for (int64_t taken = 0; taken <= code->last && taken <= heap && !has_too_many(s); taken++)
        if (code->digit[taken] & (taken == heap ? SG_LEAVES_NONE : SG_LEAVES_ONE))
            try_move(s, heap - taken, 0);
    for (int64_t taken = 0; taken <= code->last && taken <= heap; taken++)
        if (code->digit[taken] & SG_LEAVES_TWO)
            try_splits(s, heap - taken, sg_digit_is_unequal(code->digit[taken]));
}

static int by_heaps(const void *left, const void *right)
{
    return sg_position_order(left, right, 2);
}

static sg_status list_moves(search *s, const sg_query *query, int part, json_t *list,
                            sg_error *error)
{
    uint64_t count = sg_min(s->moves.size / sizeof(move), s->most);
    move *moves = s->moves.data;
    SG_TRY(sg_buffer_status(&s->moves, error));
    if (count > 0)
        qsort(moves, count, sizeof *moves, by_heaps);
    for (const move *m = moves; count > 0; m++, count--) {
        json_t *entry =
            sg_json_move(query->game, part, &query->parts[part], m->heaps, m->heaps[1] > 0 ? 2 : 1);
        if (json_array_append_new(list, entry) != 0)
            return sg_no_memory(error);
        SG_TRY(sg_json_charge(entry, error));
    }
    return sg_still_wanted(error);
}

sg_status sg_quotient_answer(const sg_quotient *q, json_t *names, const sg_query *query,
                             json_t *result, sg_error *error)
{
    search s = {.q = q};
    SG_SCOPED_ARENA arena = {0};
    uint16_t *rest, before = 0; /* the images of the heaps from each part on, and before one */
    SG_NEW(&arena, rest, (uint64_t)query->count + 1, error);
    SG_TRY(sg_buffers_own(&arena, error, &s.moves));
    for (int i = query->count; i-- > 0;)
        rest[i] = sg_multiples(q, rest[i + 1])[image_of(q, query->parts[i])];
    if (json_object_update_new(
            result, json_pack("{ss sO? s[]}", "outcome", q->is_p[rest[0]] ? "P" : "N", "image",
                              json_array_get(names, rest[0]), "winning_moves")) != 0)
        return sg_no_memory(error);
    bool is_complete = true;
    for (int i = 0; i < query->count; i++) {
        int64_t heap = query->parts[i];
        s.beside = sg_multiples(q, sg_multiples(q, before)[rest[i + 1]]);
        s.most = heap < q->heaps ? UINT64_MAX : query->limit;
        find_moves(&s, query->game->period.code, heap);
        is_complete = is_complete && !has_too_many(&s);
        SG_TRY(list_moves(&s, query, i, json_object_get(result, "winning_moves"), error));
        before = sg_multiples(q, before)[image_of(q, heap)];
    }
    json_object_set_new(result, "complete", json_boolean(is_complete));
    json_object_set_new(result, "source", json_string("quotient"));
    return SG_OK;
}
