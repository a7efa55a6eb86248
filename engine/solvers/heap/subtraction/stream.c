#include "engine/solvers/heap/subtraction/stream.h"

#include "engine/base/bits.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

/* The vector kernel reads every option once for each value, so with many moves, which allow many
 * values, one heap at a time is faster. */
enum { MOST_MOVES_IN_VECTORS = 127 };

/* The options' values are then bits of one word, whose highest stands for SG_NO_HEAP. */
enum { MOST_MOVES_IN_WORD = 62 };

static inline uint32_t least_unseen(const uint64_t *last_seen, uint64_t now)
{
    uint32_t mex = 0;
    while (last_seen[mex] == now)
        mex++;
    return mex;
}

static void extend_wide(sg_stream *stream, uint8_t *values, uint64_t count)
{
    sg_move_set set = stream->rules->set;
    uint64_t *last_seen = stream->last_seen;
    for (uint32_t *at = (uint32_t *)values; count-- > 0; at++) {
        uint64_t now = ++stream->clock;
        for (uint32_t i = 0; i < set.count; i++)
            last_seen[*(at - set.move[i])] = now;
        *at = least_unseen(last_seen, now);
    }
}

/* Where a move leads, among the values, from the first of a heap's. */
static inline ptrdiff_t offset_of(const sg_transition *move, ptrdiff_t states)
{
    return move->to - move->take * states;
}

static void extend_states(sg_stream *stream, uint8_t *values, uint64_t count)
{
    sg_subtraction rules = *stream->rules;
    uint64_t ceiling = stream->outcomes ? 2 : 0; /* an N-position has the value 1 */
    for (; count-- > 0; values += rules.states) {
        const sg_transition *move = rules.transition;
        for (uint32_t state = 0; state < rules.states; state++) {
            uint64_t seen = 0;
            for (; move < rules.transition + rules.first[state + 1]; move++)
                seen |= UINT64_C(1) << values[offset_of(move, rules.states)] % 64;
            values[state] = (uint8_t)sg_lowest_bit(~seen | ceiling);
        }
    }
}

static void extend_states_wide(sg_stream *stream, uint8_t *values, uint64_t count)
{
    sg_subtraction rules = *stream->rules;
    uint64_t *last_seen = stream->last_seen;
    for (uint32_t *at = (uint32_t *)values; count-- > 0; at += rules.states)
        for (uint32_t state = 0; state < rules.states; state++) {
            uint64_t now = ++stream->clock;
            for (uint32_t i = rules.first[state]; i < rules.first[state + 1]; i++)
                last_seen[at[offset_of(&rules.transition[i], rules.states)]] = now;
            at[state] = least_unseen(last_seen, now);
        }
}

static void choose_mex(sg_stream *stream)
{
    const sg_subtraction *rules = stream->rules;
    bool has_states = rules->states > 1;
    uint64_t moves = has_states ? 0 : rules->set.count;
    for (uint32_t state = 0; has_states && state < rules->states; state++)
        moves = sg_max(moves, rules->first[state + 1] - rules->first[state]);
    bool is_wide =
        !stream->outcomes && moves > (has_states ? MOST_MOVES_IN_WORD : MOST_MOVES_IN_VECTORS);
    stream->extend = has_states ? (is_wide ? extend_states_wide : extend_states)
                                : (is_wide ? extend_wide : stream->kernel->extend);
    stream->width = is_wide ? sizeof(uint32_t) : 1;
    stream->most_moves = is_wide ? (uint32_t)moves : 0;
}

sg_stream sg_stream_for(const sg_subtraction *rules, const sg_request *request, uint64_t room)
{
    uint64_t reach = sg_largest_move(&rules->set);
    /* Room for a whole window keeps the cost of sliding it to one copy for each heap. Where a move
     * may overshoot, the heaps below 0 have the value of heap 0. */
    sg_stream stream = {.rules = rules,
                        .kernel = SG_KERNEL_PICK(sg_subtraction_kernel, request->kernel),
                        .outcomes = request->outcomes,
                        .below_zero = rules->overshoots ? 0 : SG_NO_HEAP,
                        .reach = reach,
                        .room = sg_max(room / rules->states, reach)};
    if (rules->play == SG_PARTIZAN_PLAY) {
        stream.extend = stream.kernel->extend_partizan;
        stream.width = 1;
        stream.below_zero = SG_OUTCOME_N;
    } else if (rules->play == SG_CUMULATIVE_PLAY) {
        stream.extend = stream.kernel->extend_scores;
        stream.width = sizeof(uint32_t);
    } else {
        choose_mex(&stream);
    }
    stream.heap_bytes = (uint64_t)stream.width * rules->states;
    stream.window_bytes = reach * stream.heap_bytes;
    return stream;
}

static uint64_t buffer_bytes(const sg_stream *stream)
{
    return stream->window_bytes + stream->room * stream->heap_bytes + SG_WINDOW_SLACK;
}

/* No value exceeds the number of moves; the next number marks the heaps below 0. */
static uint64_t wide_values(const sg_stream *stream)
{
    return stream->most_moves == 0 ? 0 : (uint64_t)stream->most_moves + 2;
}

uint64_t sg_stream_bytes(const sg_stream *stream)
{
    return buffer_bytes(stream) + wide_values(stream) * sizeof *stream->last_seen;
}

sg_status sg_stream_open(sg_stream *stream, sg_arena *arena, sg_error *error)
{
    SG_NEW(arena, stream->buffer, buffer_bytes(stream), error);
    if (wide_values(stream) > 0)
        SG_NEW(arena, stream->last_seen, wide_values(stream), error);
    sg_stream_rewind(stream);
    return SG_OK;
}

void sg_stream_rewind(sg_stream *stream)
{
    stream->done = 0;
    stream->window = stream->buffer;
    if (wide_values(stream) == 0 || stream->rules->overshoots) {
        memset(stream->window, stream->below_zero, stream->window_bytes);
        return;
    }
    uint32_t *window = (uint32_t *)stream->window, no_heap = stream->most_moves + 1;
    for (uint64_t i = stream->window_bytes / sizeof *window; i-- > 0;)
        window[i] = no_heap;
}

const uint8_t *sg_stream_advance(sg_stream *stream, uint64_t count)
{
    uint64_t bytes = stream->heap_bytes;
    if ((uint64_t)(stream->window - stream->buffer) > (stream->room - count) * bytes)
        stream->window = memmove(stream->buffer, stream->window, stream->window_bytes);
    uint8_t *values = stream->window + stream->window_bytes;
    /* Heap 0 has no move, not even one that overshoots. */
    uint64_t empty = stream->rules->overshoots && stream->done == 0 && count > 0;
    memset(values, 0, empty * bytes);
    stream->extend(stream, values + empty * bytes, count - empty);
    stream->window += count * bytes;
    stream->done += count;
    return values;
}

/* The kernel's sample rules out nearly every offset, and memmem keeps the worst case linear. */
uint64_t sg_stream_find(const sg_stream *stream, uint64_t count, const uint8_t *window)
{
    if (stream->done < stream->reach)
        return 0;
    uint64_t size = stream->window_bytes, bytes = stream->heap_bytes;
    const uint8_t *last = stream->window;
    const uint8_t *at = last - sg_min(count - 1, stream->done - stream->reach) * bytes;
    at += stream->kernel->skip(at, (uint64_t)(last - at) + 1, window, size);
    for (; at <= last && (at = memmem(at, (size_t)(last - at) + size, window, size)); at++)
        if ((uint64_t)(last - at) % bytes == 0)
            return stream->done - (uint64_t)(last - at) / bytes;
    return 0;
}

unsigned sg_stream_codes(const sg_stream *stream, const uint8_t *values, uint64_t count)
{
    unsigned codes = 0;
    for (int code = 0; stream->rules->play == SG_PARTIZAN_PLAY && code < SG_MAX_OUTCOMES; code++)
        codes |= (unsigned)(memchr(values, code, count) != NULL) << code;
    return codes;
}

void sg_stream_serialize(sg_stream *stream, const char *name, sg_archive *archive)
{
    char count_name[48];
    snprintf(count_name, sizeof count_name, "%s-heaps", name);
    sg_archive_common(archive, count_name, &stream->done, sizeof stream->done);
    sg_archive_common(archive, name, stream->window, stream->window_bytes);
}
