#include "analysis/check/census.h"

#include "analysis/formulas.h"
#include "analysis/json.h"

#include <inttypes.h>

typedef struct {
    const sg_census_check *check;
    sg_formulas formulas;
    sg_game_row row;
} worker;

static uint64_t room_of(const sg_census_check *check)
{
    return sg_max(check->failures, 1);
}

static sg_status open_worker(void *context, sg_arena *arena, void **opened, sg_error *error)
{
    const sg_census_check *check = context;
    worker *own;
    SG_NEW(arena, own, 1, error);
    *opened = own;
    own->check = check;
    own->formulas = (sg_formulas){check->where, &check->claim, 1, .are_claims = true};
    return sg_formulas_compile(&own->formulas, check->rows.names, check->rows.name_count, arena,
                               error);
}

/* The note has the chunk's first rows that fail, and then how many were checked and how many fail.
 */
static sg_status check_rows(void *state, const sg_batch_chunk *chunk, sg_error *error)
{
    worker *own = state;
    const sg_census_check *check = own->check;
    uint64_t checked = 0, failed = 0;
    for (uint64_t index = chunk->first; index < chunk->first + chunk->count; index++) {
        bool covered;
        SG_TRY(sg_game_rows_read(&check->rows, index, own->formulas.uses, chunk->thread, &own->row,
                                 error));
        SG_TRY(
            sg_prefixed(sg_formulas_evaluate(&own->formulas, own->row.values, 0, &covered, error),
                        error, "at index %" PRIu64 ": ", index));
        checked += covered;
        if (covered && !own->formulas.results->integer &&
            check->counts.failed + failed++ < room_of(check))
            sg_buffer_append(chunk->note, &index, sizeof index);
    }
    sg_buffer_append(chunk->note, (uint64_t[]){checked, failed}, 2 * sizeof checked);
    return SG_OK;
}

static void commit(void *context, const void *note, uint64_t size)
{
    sg_census_check *check = context;
    const uint64_t *words = note;
    uint64_t listed = size / sizeof *words - 2;
    for (uint64_t i = 0; i < listed && check->counts.failed + i < room_of(check); i++)
        check->failing[check->counts.failed + i] = words[i];
    check->counts.checked += words[listed];
    check->counts.failed += words[listed + 1];
}

static void serialize(void *context, sg_archive *archive)
{
    sg_census_check *check = context;
    sg_archive_common(archive, "census-claim/counts", &check->counts, sizeof check->counts);
    sg_archive_common(archive, "census-claim/failing", check->failing,
                      room_of(check) * sizeof *check->failing);
}

sg_status sg_census_check_open(sg_census_check *check, const sg_result *file, const sg_team *team,
                               sg_arena *arena, sg_error *error)
{
    void *trial;
    SG_TRY(sg_game_rows_open(&check->rows, file, arena, error));
    SG_TRY(open_worker(check, arena, &trial, error));
    SG_NEW(arena, check->failing, room_of(check), error);
    check->batch = (sg_batch){.items = file->layout.column[0].shape.extent[0],
                              .unit = "graphs",
                              .bytes_per_worker = sizeof(worker),
                              .context = check,
                              .open_worker = open_worker,
                              .work = check_rows,
                              .commit = commit,
                              .serialize = serialize,
                              .step_seconds = 1};
    sg_batch_plan(&check->batch, team, &check->plan);
    return SG_OK;
}

static sg_status describe_row(const sg_game_rows *rows, uint64_t index, json_t *list,
                              sg_error *error)
{
    sg_game_row row;
    SG_TRY(sg_game_rows_read(rows, index, UINT64_MAX, 0, &row, error));
    json_t *object = json_pack("{so}", "index", sg_json_count(index));
    for (int i = 0; i < rows->variables; i++)
        json_object_set_new(object, rows->names[i].name,
                            row.values[i].text ? json_string(row.values[i].text)
                                               : sg_json_value((uint64_t)row.values[i].integer));
    json_array_append_new(list, object);
    return SG_OK;
}

sg_status sg_census_check_report(const sg_census_check *check, sg_finding *finding, json_t *result,
                                 sg_error *error)
{
    uint64_t failed = check->counts.failed;
    json_t *failures = json_array();
    sg_status status = SG_OK;
    for (uint64_t i = 0; i < sg_min(failed, room_of(check)) && status == SG_OK; i++)
        status = describe_row(&check->rows, check->failing[i], failures, error);
    *finding = failed > 0 ? SG_REFUTED : check->counts.checked > 0 ? SG_HOLDS : SG_UNDECIDED;
    sg_json_set_count(result, "graphs", check->batch.items);
    sg_json_set_count(result, "checked", check->counts.checked);
    sg_json_set_count(result, "failed", failed);
    sg_report_counterexamples(failures, check->failures, result);
    return status;
}
