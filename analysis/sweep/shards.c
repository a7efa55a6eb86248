#include "analysis/sweep/shards.h"

#include "analysis/json.h"
#include "engine/store/file_table.h"
#include "engine/table/totals.h"

#include <inttypes.h>

sg_status sg_stored_sweep_open(sg_stored_sweep *stored, const char *path, const sg_team *team,
                               sg_arena *arena, sg_error *error)
{
    stored->path = path;
    SG_NEW(arena, stored->file, 1, error);
    SG_TRY(sg_result_open(stored->file, path, team, arena, error));
    sg_file_table_read_in_order(&stored->file->reader);
    return sg_prefixed(sg_sweep_terms_read(stored->file, arena, &stored->terms, error), error,
                       "%.200s: ", path);
}

sg_status sg_stored_sweep_check(const sg_result *file, const sg_team *team, sg_arena *arena,
                                sg_error *error)
{
    sg_totals totals;
    sg_status status = sg_totals_open(&totals, &file->layout, NULL, team, arena, error);
    if (status == SG_OK)
        status = file->reader.replay(file->reader.state, &totals.sink, error);
    SG_TRY(sg_team_agree(team, status, error));
    SG_TRY(sg_sink_finish(&totals.sink, team, error));
    json_t *checksum = sg_json_checksum(totals.checksum);
    bool same = json_equal(checksum, sg_result_stated(file, "checksum"));
    json_decref(checksum);
    return sg_team_agree(
        team, same ? SG_OK : sg_fail(error, SG_DAMAGED, "its table does not match its checksum"),
        error);
}

/* By the number of the shard. */
typedef struct {
    sg_result *files;
    const char **paths;
} shard_list;

static sg_status list_shards(shard_list *list, const sg_stored_sweep *given, int count,
                             sg_arena *arena, sg_error *error)
{
    uint64_t shards = given->terms.shards;
    if (shards > SG_MOST_SHARDS)
        return sg_fail(error, SG_BAD_INPUT, "%.200s is one of too many shards", given->path);
    SG_NEW(arena, list->files, shards, error);
    SG_NEW(arena, list->paths, shards, error);
    for (const sg_stored_sweep *one = given; one < given + count; one++) {
        uint64_t shard = one->terms.shard;
        if (one->terms.shards != shards)
            return sg_fail(error, SG_BAD_INPUT,
                           "%.200s and %.200s are shards of different sweeps: they differ in "
                           "'number of shards'",
                           given->path, one->path);
        if (list->paths[shard])
            return sg_fail(error, SG_BAD_INPUT,
                           "shard %" PRIu64 "/%" PRIu64 " is repeated: %.200s and %.200s", shard,
                           shards, list->paths[shard], one->path);
        list->paths[shard] = one->path;
        list->files[shard] = *one->file;
    }
    for (uint64_t shard = 0; shard < shards; shard++)
        if (!list->paths[shard])
            return sg_fail(error, SG_BAD_INPUT,
                           "shard %" PRIu64 "/%" PRIu64 " is missing (%" PRIu64 " missing in all)",
                           shard, shards, shards - (uint64_t)count);
    return SG_OK;
}

/* Collective. */
static sg_status check_shard(const sg_sweep *sweep, uint64_t shard, const sg_team *team,
                             sg_arena *arena, sg_error *error)
{
    const sg_result *file = &sweep->shards[shard];
    uint64_t rows = sweep->selection.rows - sg_min(shard, sweep->selection.rows);
    if (!sg_sweep_fits(sweep, &file->layout, sg_divide_up(rows, sweep->shard_count)))
        return sg_fail(error, SG_DAMAGED, "its table is not that of its sweep");
    return sg_stored_sweep_check(file, team, arena, error);
}

sg_status sg_shards_open(sg_sweep *sweep, sg_sweep_terms terms, const sg_stored_sweep *given,
                         int count, const sg_team *team, sg_arena *arena, sg_error *error)
{
    shard_list list = {0};
    SG_TRY(sg_team_agree(team, list_shards(&list, given, count, arena, error), error));
    for (int shard = 0; shard < count; shard++)
        SG_TRY(sg_result_agree(&list.files[shard], team, error));
    SG_TRY(sg_sweep_open(sweep, &terms, team, arena, error));
    sweep->shards = list.files;
    sweep->shard_count = (uint64_t)count;
    for (uint64_t shard = 0; shard < sweep->shard_count; shard++)
        SG_TRY(sg_prefixed(check_shard(sweep, shard, team, arena, error), error,
                           "%.200s: ", list.paths[shard]));
    return SG_OK;
}

sg_status sg_sweep_open_stored(sg_sweep *sweep, sg_sweep_terms terms, const sg_result *file,
                               const sg_team *team, sg_arena *arena, sg_error *error)
{
    terms.request.kernel = SG_KERNEL_PLAIN;
    SG_TRY(sg_sweep_open(sweep, &terms, team, arena, error));
    sweep->shards = file;
    sweep->shard_count = 1;
    if (!sg_sweep_fits(sweep, &file->layout, sweep->selection.rows))
        return sg_fail(error, SG_DAMAGED, "the table is not that of the sweep that the file names");
    return SG_OK;
}

sg_status sg_shards_read(const sg_sweep *sweep, uint64_t first, uint64_t count, int thread,
                         sg_sweep_finding *findings, sg_error *error)
{
    for (uint64_t i = 0; i < count; i++) {
        const sg_reader *reader = &sweep->shards[(first + i) % sweep->shard_count].reader;
        int64_t row = (int64_t)((first + i) / sweep->shard_count);
        sg_results *results = &findings[i].results;
        *results = (sg_results){.status = SG_PERIOD_PROVED};
        for (int column = 0; column < sweep->first_variable; column++)
            SG_TRY(reader->read(reader->state, column, &row, thread,
                                column < sweep->measure->results ? &results->value[column]
                                                                 : &results->status,
                                error));
        int coded = results->status == SG_PERIOD_NONE ? -1 : sg_measure_coded(sweep->measure);
        if (coded >= 0 &&
            (results->value[coded] >= SG_MAX_CODES || !sweep->codes[results->value[coded]]))
            return sg_fail(error, SG_DAMAGED, "a shard holds an outcome that does not exist");
    }
    return SG_OK;
}
