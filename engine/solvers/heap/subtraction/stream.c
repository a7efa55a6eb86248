#include "engine/solvers/heap/subtraction/stream.h"

#include <stdio.h>
#include <string.h>

/* The vector kernel reads every option once for each value, so with many moves, which allow many
 * values, one heap at a time is faster. */
enum { MOST_MOVES_IN_VECTORS = 127 };

sg_stream sg_stream_for(const sg_move_set *set, const sg_request *request, uint64_t room)
{
    unsigned width = request->outcomes || set->count <= MOST_MOVES_IN_VECTORS ? 1 : 4;
    /* Room for a whole window keeps the cost of sliding it to one copy for each heap. */
    return (sg_stream){.set = set,
                       .kernel = SG_KERNEL_PICK(sg_subtraction_kernel, request->kernel),
                       .outcomes = request->outcomes,
                       .width = width,
                       .window_bytes = width * sg_largest_move(set),
                       .room = sg_max(room, sg_largest_move(set))};
}

static uint64_t buffer_bytes(const sg_stream *stream)
{
    return stream->window_bytes + stream->room * stream->width + SG_WINDOW_SLACK;
}

/* No value exceeds the number of moves; the next number marks the heaps below 0. */
static uint64_t wide_values(const sg_stream *stream)
{
    return stream->width == 1 ? 0 : (uint64_t)stream->set->count + 2;
}

uint64_t sg_stream_bytes(const sg_stream *stream)
{
    return buffer_bytes(stream) + wide_values(stream) * sizeof *stream->last_seen;
}

sg_status sg_stream_open(sg_stream *stream, sg_arena *arena, sg_error *error)
{
    SG_NEW(arena, stream->buffer, buffer_bytes(stream), error);
    if (stream->width > 1)
        SG_NEW(arena, stream->last_seen, wide_values(stream), error);
    sg_stream_rewind(stream);
    return SG_OK;
}

void sg_stream_rewind(sg_stream *stream)
{
    stream->done = 0;
    stream->window = stream->buffer;
    if (stream->width == 1) {
        memset(stream->window, SG_NO_HEAP, stream->window_bytes);
        return;
    }
    uint32_t *window = (uint32_t *)stream->window, no_heap = stream->set->count + 1;
    for (uint64_t i = sg_largest_move(stream->set); i-- > 0;)
        window[i] = no_heap;
}

static void extend_wide(sg_stream *stream, uint32_t *values, uint64_t count)
{
    sg_move_set set = *stream->set;
    uint64_t *last_seen = stream->last_seen;
    for (uint32_t *at = values; at < values + count; at++) {
        uint64_t now = ++stream->clock;
        for (uint32_t i = 0; i < set.count; i++)
            last_seen[*(at - set.move[i])] = now;
        uint32_t mex = 0;
        while (last_seen[mex] == now)
            mex++;
        *at = mex;
    }
}

const uint8_t *sg_stream_advance(sg_stream *stream, uint64_t count)
{
    if ((uint64_t)(stream->window - stream->buffer) > (stream->room - count) * stream->width)
        stream->window = memmove(stream->buffer, stream->window, stream->window_bytes);
    uint8_t *values = stream->window + stream->window_bytes;
    if (stream->width == 1)
        stream->kernel->extend(stream->set, stream->outcomes, values, count);
    else
        extend_wide(stream, (uint32_t *)values, count);
    stream->window += count * stream->width;
    stream->done += count;
    return values;
}

/* The kernel's sample rules out nearly every offset, and memmem keeps the worst case linear. */
uint64_t sg_stream_find(const sg_stream *stream, uint64_t count, const uint8_t *window)
{
    uint64_t size = stream->window_bytes, width = stream->width;
    const uint8_t *last = stream->window, *at = last - (count - 1) * width;
    at += stream->kernel->skip(at, (uint64_t)(last - at) + 1, window, size);
    for (; at <= last && (at = memmem(at, (size_t)(last - at) + size, window, size)); at++)
        if ((uint64_t)(last - at) % width == 0)
            return stream->done - (uint64_t)(last - at) / width;
    return 0;
}

void sg_stream_serialize(sg_stream *stream, const char *name, sg_archive *archive)
{
    char count_name[48];
    snprintf(count_name, sizeof count_name, "%s-heaps", name);
    sg_archive_common(archive, count_name, &stream->done, sizeof stream->done);
    sg_archive_common(archive, name, stream->window, stream->window_bytes);
}
