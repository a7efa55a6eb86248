#include "engine/store/checkpoint/checkpoint.h"

#include "engine/store/checkpoint/state.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static sg_status lock_folder(sg_checkpoint *checkpoint, sg_arena *arena, sg_error *error)
{
    const char *path;
    SG_NEW_TEXT(arena, path, error, "%s/sprague.lock", checkpoint->folder);
    sg_disk_make_folders(path);
    return sg_lock_take(&checkpoint->lock, path, checkpoint->folder, arena, error);
}

sg_status sg_checkpoint_open(sg_checkpoint *checkpoint, const char *folder, const sg_team *team,
                             sg_arena *arena, sg_error *error)
{
    *checkpoint = (sg_checkpoint){.folder = folder, .team = team};
    sg_status status = sg_buffers_own(arena, error, &checkpoint->attached);
    if (status == SG_OK && team->rank == 0)
        status = lock_folder(checkpoint, arena, error);
    SG_TRY(sg_team_agree(team, status, error));
    if (access(sg_folder_join(folder, "sprague.lock").text, F_OK) != 0)
        status = sg_fail(error, SG_BAD_INPUT,
                         "rank %d cannot see %.300s; put checkpoints on a shared file system",
                         team->rank, folder);
    return sg_team_agree(team, status, error);
}

/* Names a field of `ours` that `theirs` lacks or has another value for. */
static const char *difference(const json_t *ours, const json_t *theirs)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)ours, key, value)
        if (!json_equal(value, json_object_get(theirs, key)))
            return key;
    return NULL;
}

static sg_status check_request(const sg_checkpoint *checkpoint, const json_t *manifest,
                               const json_t *request, sg_error *error)
{
    const json_t *saved = json_object_get(manifest, "request");
    const char *field = difference(request, saved);
    if (field || (field = difference(saved, request)))
        return sg_fail(error, SG_BAD_INPUT,
                       "%.300s holds the checkpoint of another run, whose %.60s differs; repeat "
                       "that command or choose another folder",
                       checkpoint->folder, field);
    return SG_OK;
}

static sg_status list_files(const sg_checkpoint *checkpoint, const json_t *manifest,
                            const sg_run *run, sg_buffer *files, sg_error *error)
{
    const char *solver = sg_json_text_at(manifest, "solver");
    sg_plan plan = *run->plan;
    while (solver && strcmp(solver, plan.solver->name) != 0 && sg_plan_fall_back(&plan, run->team))
        continue;
    if (!solver || strcmp(solver, plan.solver->name) != 0)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.300s was saved by the %.40s solver, and this run has another; add or "
                       "drop --kernel plain",
                       checkpoint->folder, solver ? solver : "unknown");
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(manifest, "files"), i, entry) {
        const char *name = "";
        json_int_t size = 0, crc = 0;
        int is_state = 0;
        json_unpack(entry, "{ss sI sI sb}", "name", &name, "size", &size, "crc32", &crc, "state",
                    &is_state);
        sg_manifest_entry file = {"", (uint64_t)size, (uint32_t)crc, (uint32_t)is_state};
        snprintf(file.name, sizeof file.name, "%s", name);
        sg_buffer_append(files, &file, sizeof file);
    }
    return sg_buffer_status(files, error);
}

static sg_status check_own_share(const sg_checkpoint *checkpoint, const sg_buffer *files,
                                 sg_error *error)
{
    const sg_team *team = checkpoint->team;
    const sg_manifest_entry *listed = files->data;
    for (uint64_t i = (uint64_t)team->rank; i < files->size / sizeof *listed;
         i += (uint64_t)team->ranks) {
        sg_manifest_entry found = listed[i];
        found.size = found.crc = 0;
        SG_TRY(sg_folder_extend_crc(checkpoint->folder, &found, listed[i].size, error));
        if (found.crc != listed[i].crc)
            return sg_fail(error, SG_DAMAGED, "%.300s/%s is damaged", checkpoint->folder,
                           found.name);
    }
    return SG_OK;
}

/* Lists the files of a generation of the present stage, if all are sound. Of another stage's, only
 * the request is looked at. */
static sg_status check_generation(const sg_checkpoint *checkpoint, sg_generation which,
                                  const json_t *request, const sg_run *run, sg_buffer *files,
                                  sg_error *error)
{
    SG_SCOPED_ARENA arena = {0};
    json_t *manifest = NULL;
    sg_status status = SG_OK;
    files->size = 0;
    if (checkpoint->team->rank == 0) {
        status = sg_manifest_read(checkpoint->folder, which, &arena, &manifest, error);
        if (status == SG_OK)
            status = check_request(checkpoint, manifest, request, error);
        if (status == SG_OK && which.stage == checkpoint->latest.stage)
            status = list_files(checkpoint, manifest, run, files, error);
    }
    SG_TRY(sg_team_agree(checkpoint->team, status, error));
    SG_TRY(sg_team_broadcast_buffer(checkpoint->team, 0, files, error));
    return sg_team_agree(checkpoint->team, check_own_share(checkpoint, files, error), error);
}

/* Notes the size of the state, and leaves rank 0 to answer for the parts of earlier runs. */
static void note_files(sg_checkpoint *checkpoint, const sg_buffer *files, bool parts)
{
    const sg_manifest_entry *listed = files->data;
    checkpoint->bytes = 0;
    for (uint64_t i = 0; i < files->size / sizeof *listed; i++)
        if (listed[i].is_state)
            checkpoint->bytes += listed[i].size;
        else if (parts && checkpoint->team->rank == 0)
            sg_buffer_append(&checkpoint->attached, &listed[i], sizeof *listed);
}

sg_status sg_checkpoint_restore(sg_checkpoint *checkpoint, const json_t *request, sg_run *run,
                                sg_buffer *damage, sg_error *error)
{
    const sg_team *team = checkpoint->team;
    checkpoint->latest = (sg_generation){checkpoint->latest.stage + 1, 0};
    checkpoint->sound = checkpoint->bytes = checkpoint->attached.size = 0;

    SG_SCOPED_BUFFER generations = {0}, files = {0};
    sg_status status =
        team->rank == 0 ? sg_folder_list(checkpoint->folder, &generations, error) : SG_OK;
    SG_TRY(sg_team_agree(team, status, error));
    SG_TRY(sg_team_broadcast_buffer(team, 0, &generations, error));
    const sg_generation *listed = generations.data;
    for (uint64_t i = 0; i < generations.size / sizeof *listed; i++) {
        status = check_generation(checkpoint, listed[i], request, run, &files, error);
        if (status != SG_OK && status != SG_DAMAGED)
            return status;
        if (listed[i].stage != checkpoint->latest.stage)
            continue;
        checkpoint->latest.generation = sg_max(checkpoint->latest.generation, listed[i].generation);
        if (status == SG_OK) {
            checkpoint->sound = listed[i].generation;
            note_files(checkpoint, &files, true);
            return sg_state_restore(run, checkpoint->folder, &files, error);
        }
        sg_buffer_print(damage, "%s, so that checkpoint is passed over\n", error->text);
    }
    return SG_OK;
}

static sg_status write_manifest(const sg_checkpoint *checkpoint, json_t *request, const sg_run *run,
                                const sg_buffer *files, sg_error *error)
{
    const sg_manifest_entry *listed = files->data;
    json_t *entries = json_array();
    bool whole = true;
    for (uint64_t i = 0; i < files->size / sizeof *listed; i++) {
        json_t *entry =
            json_pack("{ss sI sI sb}", "name", listed[i].name, "size", (json_int_t)listed[i].size,
                      "crc32", (json_int_t)listed[i].crc, "state", (int)listed[i].is_state);
        whole = json_array_append_new(entries, entry) == 0 && whole;
    }
    json_t *manifest =
        json_pack("{sO sO* ss so}", "request", request, "progress", checkpoint->progress, "solver",
                  run->plan->solver->name, "files", entries);
    sg_status status = sg_no_memory(error);
    if (manifest && whole)
        status = sg_manifest_write(checkpoint->folder, checkpoint->latest, manifest, error);
    json_decref(manifest);
    return status;
}

static sg_status save_generation(sg_checkpoint *checkpoint, json_t *request, sg_run *run,
                                 sg_error *error)
{
    const sg_team *team = checkpoint->team;
    sg_manifest_entry file = sg_folder_state_file(checkpoint->latest, team->rank);
    SG_TRY(sg_state_save(run, checkpoint->folder, &file, &checkpoint->attached, error));

    SG_SCOPED_BUFFER mine = {0}, all = {0};
    sg_buffer_append(&mine, &file, sizeof file);
    sg_buffer_append(&mine, checkpoint->attached.data, checkpoint->attached.size);
    mine.failed |= checkpoint->attached.failed;
    SG_TRY(sg_team_gather(team, &mine, &all, error));
    note_files(checkpoint, &all, false);
    sg_status status =
        team->rank == 0 ? write_manifest(checkpoint, request, run, &all, error) : SG_OK;
    return sg_team_agree(team, status, error);
}

sg_status sg_checkpoint_save(sg_checkpoint *checkpoint, json_t *request, sg_run *run,
                             sg_error *error)
{
    sg_generation before = {checkpoint->latest.stage, checkpoint->sound};
    checkpoint->latest.generation++;
    sg_status status = save_generation(checkpoint, request, run, error);
    if (status == SG_OK)
        checkpoint->sound = checkpoint->latest.generation;
    if (checkpoint->team->rank == 0)
        sg_folder_prune(checkpoint->folder, before,
                        status == SG_OK ? checkpoint->sound : before.generation - 1);
    return status;
}

void sg_checkpoint_discard(const sg_checkpoint *checkpoint, const json_t *request)
{
    SG_SCOPED_BUFFER generations = {0};
    sg_error error;
    SG_SCOPED_ARENA arena = {0};
    bool foreign = sg_folder_list(checkpoint->folder, &generations, &error) != SG_OK;
    const sg_generation *listed = generations.data;
    uint64_t count = generations.size / sizeof *listed, damaged = 0;
    for (uint64_t i = 0; i < count && !foreign; i++) {
        json_t *manifest;
        sg_status status =
            sg_manifest_read(checkpoint->folder, listed[i], &arena, &manifest, &error);
        if (status == SG_DAMAGED)
            damaged++;
        else
            foreign =
                status != SG_OK || check_request(checkpoint, manifest, request, &error) != SG_OK;
    }
    /* Without a manifest, states and parts are of no use to any request. */
    if (!foreign && (count == 0 || damaged < count))
        sg_folder_clear(checkpoint->folder);
}
