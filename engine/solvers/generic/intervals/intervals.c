/* The intervals of one length are independent, and threads and ranks split them. One whose letters
 * occur earlier in the text copies its value, so that repetitive texts, which allow the most cuts,
 * have the fewest intervals to solve. */
#include "engine/solvers/generic/intervals/intervals.h"

#include "engine/solvers/generic/general/entries.h"

#include <string.h>

typedef struct {
    uint16_t room;    /* to the end of the word */
    uint16_t repeats; /* so many letters from here are also found from `earlier` */
    uint16_t earlier;
} place;

typedef struct {
    const sg_intervals *text;
    uint64_t side; /* the number of places, the text's end included */
    place *places;
    uint16_t *from, *until; /* G[l, r) is from[l * side + r] and until[r * side + l] */
    uint64_t *results;      /* of the length in hand */
    struct {
        uint64_t length, pushed;
    } at;
} intervals;

static bool plan_intervals(sg_plan *plan, const sg_team *team)
{
    (void)team;
    uint64_t side = (uint64_t)((const sg_intervals *)plan->parameters)->length + 1;
    plan->bytes_per_rank = 2 * side * side * sizeof(uint16_t);
    return true;
}

static void find_repeats(const sg_intervals *text, place *places)
{
    for (int first = text->length; first-- > 0;)
        places[first].room = text->letters[first] ? (uint16_t)(places[first + 1].room + 1) : 0;
    for (int shift = 1; shift < text->length; shift++)
        for (int first = text->length - 1, alike = 0; first >= shift; first--) {
            char letter = text->letters[first];
            alike = letter && letter == text->letters[first - shift] ? alike + 1 : 0;
            if (alike > places[first].repeats)
                places[first] =
                    (place){places[first].room, (uint16_t)alike, (uint16_t)(first - shift)};
        }
}

static sg_status open_intervals(sg_run *run, sg_error *error)
{
    const sg_intervals *text = run->plan->parameters;
    intervals *s;
    SG_NEW(run->arena, s, 1, error);
    *s = (intervals){text, (uint64_t)text->length + 1, .at.length = 1};
    run->state = s;
    SG_NEW(run->arena, s->places, s->side, error);
    SG_NEW(run->arena, s->from, s->side * s->side, error);
    SG_NEW(run->arena, s->until, s->side * s->side, error);
    SG_NEW(run->arena, s->results, s->side, error);
    find_repeats(text, s->places);
    return SG_OK;
}

static uint64_t value_of(const intervals *s, uint64_t first, uint64_t end)
{
    const uint16_t *left = s->from + first * s->side, *right = s->until + end * s->side;
    bool seen[SG_LONGEST_TEXT + 1];
    memset(seen, 0, end - first + 1);
    for (uint64_t i = first; i < end; i++) {
        unsigned kept = left[i];
        for (const uint16_t *j = s->text->ends + s->text->first_cut[i]; *j <= end; j++)
            seen[kept ^ right[*j]] = true;
    }
    return (uint64_t)((const bool *)memchr(seen, 0, end - first + 1) - seen);
}

static sg_status solve_new(void *context, uint64_t first, uint64_t end, int thread, sg_error *error)
{
    (void)thread, (void)error;
    const intervals *s = context;
    for (uint64_t length = s->at.length; first < end; first++)
        if (s->places[first].repeats < length && length <= s->places[first].room)
            s->results[first] = value_of(s, first, first + length);
    return SG_OK;
}

static sg_status solve_length(intervals *s, const sg_team *team, sg_error *error)
{
    uint64_t length = s->at.length, count = s->side - length;
    SG_TRY(sg_team_for_static(team, (sg_loop){solve_new, s, 0, count}, s->results, error));
    for (uint64_t first = 0, end = length; first < count; first++, end++) {
        if (length <= s->places[first].repeats)
            s->results[first] = s->results[s->places[first].earlier];
        s->from[first * s->side + end] = s->until[end * s->side + first] =
            (uint16_t)s->results[first];
    }
    s->at.length++;
    return SG_OK;
}

static sg_entry entry_at(const void *state, uint64_t index)
{
    const intervals *s = state;
    uint64_t length = index / s->side, first = index % s->side;
    return (sg_entry){.value = length <= s->places[first].room
                                   ? s->from[first * s->side + first + length]
                                   : SG_ABSENT};
}

static sg_status step_intervals(sg_run *run, sg_error *error)
{
    intervals *s = run->state;
    uint64_t lengths = run->plan->space.shape.extent[SG_INTERVAL_LENGTH];
    sg_entries table = {run->plan, entry_at, s};
    sg_status status = s->at.length >= lengths
                           ? sg_step_push(run, sg_entry_source, &table, &s->at.pushed, error)
                           : SG_OK;
    for (uint64_t stop = sg_min(s->at.length + run->budget, lengths); s->at.length < stop;)
        SG_TRY(solve_length(s, run->team, error));
    run->progress =
        (sg_progress){s->at.length, lengths, "lengths", s->at.pushed == run->plan->space.count};
    return status;
}

static void serialize_intervals(void *state, sg_archive *archive)
{
    intervals *s = state;
    sg_archive_common(archive, "intervals/at", &s->at, sizeof s->at);
    sg_archive_common(archive, "intervals/from", s->from, s->side * s->side * sizeof *s->from);
    sg_archive_common(archive, "intervals/until", s->until, s->side * s->side * sizeof *s->until);
}

const sg_solver sg_interval_solver = {"intervals",    plan_intervals,      open_intervals,
                                      step_intervals, serialize_intervals, .first_budget = 1};
