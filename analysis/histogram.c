#include "analysis/histogram.h"

#include "engine/table/layout.h"

enum { VALUE_BITS = 24 };

sg_status sg_histogram_open(sg_histogram *histogram, const sg_team *team, sg_arena *arena,
                            sg_error *error)
{
    *histogram = (sg_histogram){.team = team};
    return sg_buffers_new(&histogram->by_thread, (uint64_t)team->threads, arena, error);
}

sg_status sg_histogram_add(const sg_histogram *histogram, const uint64_t *values, uint64_t count,
                           int thread, sg_error *error)
{
    sg_buffer *own = &histogram->by_thread[thread];
    for (const uint64_t *value = values; value < values + count; value++) {
        if (*value == SG_ABSENT)
            continue;
        if (*value >> VALUE_BITS != 0)
            return sg_fail(error, SG_BAD_INPUT,
                           "--histogram and --count-sums count values below 2^%d; lower the bound",
                           VALUE_BITS);
        if (*value >= own->size / sizeof *value)
            SG_TRY(sg_buffer_pad(own, (*value + 1) * sizeof *value, error));
        ((uint64_t *)own->data)[*value]++;
    }
    return SG_OK;
}

sg_status sg_histogram_merge(sg_histogram *histogram, sg_error *error)
{
    const sg_team *team = histogram->team;
    sg_buffer *whole = histogram->by_thread;
    uint64_t bytes = 0;
    for (int thread = 0; thread < team->threads; thread++)
        bytes = sg_max(bytes, whole[thread].size);
    bytes = sg_team_max(team, bytes);
    SG_TRY(sg_team_agree(team, sg_buffer_pad(whole, bytes, error), error));
    uint64_t *count = whole->data;
    for (sg_buffer *part = whole + 1; part < whole + team->threads; part++) {
        for (uint64_t value = 0; value < part->size / sizeof *count; value++)
            count[value] += ((const uint64_t *)part->data)[value];
        part->size = 0;
    }
    histogram->count = count;
    histogram->length = bytes / sizeof *count;
    sg_team_reduce(team, SG_SUM, count, histogram->length);
    return SG_OK;
}

/* Rank 0 carries on with the counts so far, and the others from nothing. */
void sg_histogram_serialize(sg_histogram *histogram, sg_archive *archive)
{
    if (!archive->restoring)
        SG_ARCHIVE_CALL(archive, sg_histogram_merge, histogram);
    if (histogram->team->rank != 0)
        histogram->by_thread->size = 0;
    else if (sg_archive_common(archive, "histogram/length", &histogram->length, sizeof(uint64_t)))
        sg_archive_buffer(archive, "histogram/counts", histogram->by_thread,
                          sg_size_mul(histogram->length, sizeof(uint64_t)));
}
