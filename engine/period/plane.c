/* Let no move raise x, and none among the rows 0 to X lower y by more than B. If B columns of those
 * rows recur p later, then row 0 has period p from there on, then row 1, and so on up to row X.
 *
 * Let also no move lower x by more than A. Rows with that period that agree through the table agree
 * for ever, so A of them that recur give the period of all later rows. */
#include "engine/period/plane.h"

#include "engine/period/plain.h"

static bool agree(const sg_slices *s, uint64_t one, uint64_t other)
{
    for (uint64_t cell = s->cells; cell-- > 0;) {
        const uint32_t *across = s->table + cell * s->cell_stride;
        uint32_t a = across[one * s->stride], b = across[other * s->stride];
        if (s->as_outcomes ? (a == 0) != (b == 0) : a != b)
            return false;
    }
    return true;
}

/* The least shift under which the last `window` slices recur, and from where; or a period of 0. */
static sg_period recurrence(const sg_slices *s, uint64_t window)
{
    for (uint64_t shift = 1; window < s->count && shift <= s->count - window; shift++) {
        uint64_t start = s->count - shift;
        while (start > 0 && agree(s, start - 1, start - 1 + shift))
            start--;
        if (start + shift + window <= s->count)
            return (sg_period){.status = SG_PERIOD_PROVED,
                               .period = shift,
                               .preperiod = start,
                               .theorem = SG_RECURRING_STATE,
                               .computed = start + shift + window};
    }
    return (sg_period){.computed = s->count};
}

static uint64_t window_of(const sg_request *request, int heap)
{
    const sg_game *game = request->game;
    uint64_t last_row = request->along == SG_ALONG_ROW ? (uint64_t)request->row : SG_TOO_LARGE;
    if (!game->period.longest_take)
        return SG_TOO_LARGE;
    return sg_max(game->period.longest_take(game, heap, last_row), 1);
}

bool sg_plane_is_provable(const sg_request *request)
{
    return window_of(request, 0) != SG_TOO_LARGE && window_of(request, 1) != SG_TOO_LARGE;
}

static sg_period period_of_row(const sg_request *request, const uint32_t *table, uint64_t length)
{
    uint64_t x = (uint64_t)request->row, layers = sg_game_has_pass(request->game) ? 2 : 1;
    const uint32_t *terms = table + x * length * layers;
    bool provable = sg_plane_is_provable(request);
    sg_sequence row = {terms,
                       sizeof *terms,
                       length,
                       request->outcomes && provable,
                       .layers = (uint32_t)layers,
                       .layer = layers == 2};
    sg_slices columns = {table, length, 1, x + 1, length, false};
    sg_period proof = recurrence(&columns, provable ? window_of(request, 1) : SG_TOO_LARGE);
    if (proof.status != SG_PERIOD_PROVED && terms[length * layers - 1] == UINT32_MAX)
        return (sg_period){.computed = length};
    return sg_sequence_conclude(&row, proof);
}

/* A shift that holds through a whole period of the values is a period of the outcomes. Only a
 * divisor of that period can be the least. */
static void reduce_to_outcomes(sg_slices s, sg_period *proof)
{
    s.as_outcomes = true;
    s.count = proof->preperiod + proof->period;
    for (uint64_t shift = 1;; shift++) {
        if (proof->period % shift != 0)
            continue;
        uint64_t start = s.count - shift;
        while (start > 0 && agree(&s, start - 1, start - 1 + shift))
            start--;
        if (start <= proof->preperiod) {
            proof->period = shift;
            proof->preperiod = start;
            return;
        }
    }
}

static sg_period period_of_plane(const sg_request *request, const uint32_t *table, uint64_t length,
                                 sg_period *in_x)
{
    sg_slices rows = {table, length, length, length, 1, false};
    sg_slices columns = {table, length, 1, length, length, false};
    *in_x = recurrence(&rows, window_of(request, 0));
    sg_period in_y = recurrence(&columns, window_of(request, 1));
    if (in_x->status != SG_PERIOD_PROVED || in_y.status != SG_PERIOD_PROVED)
        return (sg_period){.computed = length};
    if (request->outcomes) {
        reduce_to_outcomes(rows, in_x);
        reduce_to_outcomes(columns, &in_y);
    }
    in_y.computed = sg_max(in_x->computed, in_y.computed);
    return in_y;
}

sg_period sg_plane_period(const sg_request *request, const uint32_t *table, uint64_t length,
                          sg_period *in_x)
{
    return request->along == SG_ALONG_ROW ? period_of_row(request, table, length)
                                          : period_of_plane(request, table, length, in_x);
}

sg_status sg_plane_confirm(const sg_request *request, const uint32_t *table, uint64_t length,
                           const sg_period *answer, const sg_period *in_x, sg_error *error)
{
    bool is_row = request->along == SG_ALONG_ROW;
    uint64_t last = is_row ? (uint64_t)request->row : length - 1;
    uint64_t layers = sg_game_has_pass(request->game) ? 2 : 1;
    sg_slices columns = {table, length, 1, last + 1, length, request->outcomes};
    sg_slices rows = {table, length, length, length, 1, request->outcomes};
    sg_slices row = {
        table + last * length * layers + layers - 1, length, layers, 1, 0, request->outcomes};
    SG_TRY(sg_period_confirm(is_row ? &row : &columns, answer, error));
    if (!is_row)
        SG_TRY(sg_period_confirm(&rows, in_x, error));
    if (answer->status != SG_PERIOD_PROVED || !sg_plane_is_provable(request))
        return SG_OK;
    columns.as_outcomes = rows.as_outcomes = false;
    SG_TRY(sg_period_confirm_window(&columns, window_of(request, 1), answer, error));
    return is_row ? SG_OK : sg_period_confirm_window(&rows, window_of(request, 0), in_x, error);
}
