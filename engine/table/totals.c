#include "engine/table/totals.h"

#include <inttypes.h>

static sg_status accept(void *state, const sg_block *block, int thread, sg_error *error)
{
    (void)error;
    const sg_totals *totals = state;
    sg_sums *sums = &totals->by_thread[thread];
    sg_tally_block(&sums->tally[block->column], &totals->layout->column[block->column], block);
    if (totals->watch)
        sg_block_find(block, totals->watch, &sums->watched[block->column]);
    return SG_OK;
}

static void merge(sg_sums *sums, const sg_sums *others, uint64_t count)
{
    *sums = (sg_sums){0};
    for (const sg_sums *other = others; other < others + count; other++)
        for (int column = 0; column < SG_MAX_COLUMNS; column++) {
            sg_tally_merge(&sums->tally[column], &other->tally[column]);
            sums->watched[column] += other->watched[column];
        }
}

sg_status sg_sums_merge(sg_sums *sums, const sg_sums *by_thread, const sg_team *team,
                        sg_error *error)
{
    SG_SCOPED_BUFFER all = {0};
    merge(sums, by_thread, (uint64_t)team->threads);
    SG_TRY(sg_team_share(team, &(sg_buffer){.data = sums, .size = sizeof *sums}, &all, error));
    merge(sums, all.data, (uint64_t)team->ranks);
    return SG_OK;
}

static void serialize(void *state, sg_archive *archive)
{
    sg_totals *totals = state;
    if (!archive->restoring) {
        sg_error error;
        sg_archive_note(
            archive, sg_sums_merge(&totals->sums, totals->by_thread, totals->team, &error), &error);
    }
    sg_sums *sums = archive->restoring ? totals->by_thread : &totals->sums;
    uint64_t columns = totals->team->rank == 0 ? (uint64_t)totals->layout->columns : 0;
    sg_archive_range(archive, "totals/tally", 0, sums->tally, columns * sizeof *sums->tally);
    sg_archive_range(archive, "totals/watched", 0, sums->watched, columns * sizeof *sums->watched);
}

static sg_status finish(void *state, sg_error *error)
{
    sg_totals *totals = state;
    SG_TRY(sg_sums_merge(&totals->sums, totals->by_thread, totals->team, error));
    for (int i = 0; i < totals->layout->columns; i++) {
        const sg_column *column = &totals->layout->column[i];
        uint64_t received = totals->sums.tally[i].cells, cells = sg_shape_cells(&column->shape);
        if (received != cells)
            return sg_fail(error, SG_SYSTEM,
                           "internal error, please report it: /%s has %" PRIu64
                           " cells but received %" PRIu64,
                           column->name, cells, received);
    }
    totals->checksum = sg_checksum(totals->layout, totals->sums.tally);
    return SG_OK;
}

sg_status sg_totals_open(sg_totals *totals, const sg_layout *layout, const int64_t *watch,
                         const sg_team *team, sg_arena *arena, sg_error *error)
{
    *totals = (sg_totals){.sink = {accept, serialize, finish, true, .state = totals},
                          .layout = layout,
                          .team = team,
                          .watch = watch};
    SG_NEW(arena, totals->by_thread, (uint64_t)team->threads, error);
    return SG_OK;
}
