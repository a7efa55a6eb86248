#include "analysis/sweep/shards.h"

#include "analysis/json.h"
#include "engine/store/file_table.h"
#include "engine/table/totals.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    sg_result *files; /* by the number of the shard */
    const char **paths;
    sg_sweep_terms terms; /* of the first file given */
    json_t *request;      /* likewise */
    const char *first_path;
} collection;

/* The first part of the requests in which they differ, the shard apart, or NULL. */
static const char *difference(json_t *request, json_t *other)
{
    const char *key;
    json_t *value;
    json_object_foreach (request, key, value)
        if (strcmp(key, "shard") != 0 && !json_equal(value, json_object_get(other, key)))
            return key;
    return json_object_size(request) == json_object_size(other) ? NULL : "input";
}

static sg_status read_terms(const sg_result *file, const char *path, sg_arena *arena,
                            sg_sweep_terms *terms, sg_error *error)
{
    sg_status status = sg_sweep_terms_read(file, arena, terms, error);
    if (status != SG_OK)
        sg_error_prefix(error, "%.200s: ", path);
    return status;
}

static sg_status admit(collection *all, const char *path, const sg_sweep_terms *terms,
                       json_t *request, sg_error *error)
{
    const char *key =
        terms->shards != all->terms.shards ? "number of shards" : difference(all->request, request);
    if (key)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.200s and %.200s are shards of different sweeps: they differ in '%s'",
                       all->first_path, path, key);
    if (all->paths[terms->shard])
        return sg_fail(error, SG_BAD_INPUT,
                       "shard %" PRIu64 "/%" PRIu64 " is repeated: %.200s and %.200s", terms->shard,
                       terms->shards, all->paths[terms->shard], path);
    all->paths[terms->shard] = path;
    return SG_OK;
}

static sg_status add_file(collection *all, const char *path, const sg_team *team, sg_arena *arena,
                          sg_error *error)
{
    sg_result *file;
    sg_sweep_terms terms;
    SG_NEW(arena, file, 1, error);
    SG_TRY(sg_result_open(file, path, team, arena, error));
    SG_TRY(read_terms(file, path, arena, &terms, error));
    json_t *request = json_object_get(file->record, "request");
    if (!all->request) {
        if (terms.shards > SG_MOST_SHARDS)
            return sg_fail(error, SG_BAD_INPUT, "%.200s is one of too many shards", path);
        *all = (collection){.terms = terms, .request = request, .first_path = path};
        SG_NEW(arena, all->files, terms.shards, error);
        SG_NEW(arena, all->paths, terms.shards, error);
    }
    SG_TRY(admit(all, path, &terms, request, error));
    sg_file_table_read_in_order(&file->reader);
    all->files[terms.shard] = *file;
    return SG_OK;
}

static sg_status collect(collection *all, char *const *paths, int count, const sg_team *team,
                         sg_arena *arena, sg_error *error)
{
    for (int i = 0; i < count; i++)
        SG_TRY(add_file(all, paths[i], team, arena, error));
    for (uint64_t shard = 0; shard < all->terms.shards; shard++)
        if (!all->paths[shard])
            return sg_fail(error, SG_BAD_INPUT,
                           "shard %" PRIu64 "/%" PRIu64 " is missing (%" PRIu64 " missing in all)",
                           shard, all->terms.shards, all->terms.shards - (uint64_t)count);
    return SG_OK;
}

/* Collective. Whether the file has the shard's columns, and the checksum that it claims. */
static sg_status check_table(const sg_sweep *sweep, const sg_result *file, uint64_t shard,
                             const sg_team *team, sg_arena *arena, sg_error *error)
{
    uint64_t rows = sweep->selection.rows - sg_min(shard, sweep->selection.rows);
    if (!sg_sweep_fits(sweep, &file->layout, sg_divide_up(rows, sweep->shard_count)))
        return sg_fail(error, SG_DAMAGED, "its table is not that of its sweep");
    sg_totals totals;
    sg_status status = sg_totals_open(&totals, &file->layout, NULL, team, arena, error);
    if (status == SG_OK)
        status = file->reader.replay(file->reader.state, &totals.sink, error);
    SG_TRY(sg_team_agree(team, status, error));
    SG_TRY(totals.sink.finish(totals.sink.state, error));
    json_t *checksum = sg_json_checksum(totals.checksum);
    bool same =
        json_equal(checksum, json_object_get(json_object_get(file->record, "result"), "checksum"));
    json_decref(checksum);
    return same ? SG_OK : sg_fail(error, SG_DAMAGED, "its table does not match its checksum");
}

sg_status sg_shards_open(sg_sweep *sweep, char *const *paths, int count, const sg_team *team,
                         sg_arena *arena, sg_error *error)
{
    collection all = {0};
    SG_TRY(sg_team_agree(team, collect(&all, paths, count, team, arena, error), error));
    for (int shard = 0; shard < count; shard++)
        SG_TRY(sg_result_agree(&all.files[shard], team, error));
    all.terms.shard = 0;
    all.terms.shards = 1;
    all.terms.request.kernel = SG_KERNEL_PLAIN;
    SG_TRY(sg_sweep_open(sweep, &all.terms, team, arena, error));
    sweep->shards = all.files;
    sweep->shard_count = (uint64_t)count;
    for (uint64_t shard = 0; shard < sweep->shard_count; shard++) {
        sg_status status = check_table(sweep, &all.files[shard], shard, team, arena, error);
        if (status != SG_OK)
            sg_error_prefix(error, "%.200s: ", all.paths[shard]);
        SG_TRY(sg_team_agree(team, status, error));
    }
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
        if (sweep->measure->is_coded && (results->value[0] > 3 || !sweep->codes[results->value[0]]))
            return sg_fail(error, SG_DAMAGED, "a shard holds an outcome that does not exist");
    }
    return SG_OK;
}
