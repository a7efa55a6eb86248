/* A search is saved as its records. A replicated one adds the line of play that its first worker is
 * on, and is restored as it was if it fits. Otherwise the records are entered anew. */
#include "engine/solvers/generic/search/state.h"

#include <string.h>

enum { RECORDS, FRAME_BYTES, LIST_BYTES, SIZES };

enum { RECORDS_AT_ONCE = 1 << 14 };

static uint64_t record_bytes(const sg_play_search *s)
{
    return s->table.stride * sizeof *s->table.records;
}

static sg_status make_room(sg_play_search *s, const uint64_t *sizes, sg_error *error)
{
    sg_search_worker *first = s->workers[0];
    if (sizes[FRAME_BYTES] > 0) {
        first->frames.size = first->list.size = 0;
        SG_TRY(sg_search_reserve(s, &first->frames, sizes[FRAME_BYTES], error));
        SG_TRY(sg_search_reserve(s, &first->list, sizes[LIST_BYTES], error));
        first->frames.size = sizes[FRAME_BYTES];
        first->list.size = sizes[LIST_BYTES];
    }
    return sg_search_grow(s, sg_max(sizes[RECORDS], s->table.count), error);
}

/* The other workers begin again from the roots, so their claims lapse. */
static sg_status take_up(sg_play_search *s, uint64_t count, sg_error *error)
{
    s->table.count = count;
    for (uint64_t number = 0; number < count; number++)
        if (!sg_is_settled(*sg_record_words(&s->table, number)))
            *sg_record_words(&s->table, number) = 0;
    sg_depth_first_reclaim(s->workers[0]);
    return sg_position_table_resize(&s->table, s->table.capacity, error);
}

static void serialize_replicated(sg_play_search *s, const uint64_t *sizes, sg_archive *archive)
{
    sg_archive_common(archive, "search/frames", s->workers[0]->frames.data, sizes[FRAME_BYTES]);
    sg_archive_common(archive, "search/options", s->workers[0]->list.data, sizes[LIST_BYTES]);
    if (sg_archive_common(archive, "search/records", s->table.records,
                          sizes[RECORDS] * record_bytes(s)) &&
        archive->restoring)
        SG_ARCHIVE_CALL(archive, take_up, s, sizes[RECORDS]);
}

static void save_partitioned(const sg_play_search *s, sg_archive *archive)
{
    uint64_t count = s->table.count, first = sg_team_sum_below(s->ranks, count);
    sg_archive_range(archive, "search/records", first * record_bytes(s), s->table.records,
                     count * record_bytes(s));
}

static sg_status enter_records(sg_play_search *s, const sg_buffer *records, sg_error *error)
{
    for (uint64_t at = 0; at < records->size; at += record_bytes(s)) {
        const int64_t *record = (const int64_t *)records->data + at / sizeof *record;
        uint32_t number;
        SG_TRY(sg_search_enter(s, record, &number, error));
        if (sg_is_settled((uint64_t)record[s->table.dimensions]))
            memcpy(sg_record_at(&s->table, number), record, record_bytes(s));
    }
    return SG_OK;
}

/* Collective. Each rank of the team reads a share of the records, and sends them to their owners.
 */
static sg_status enter_saved(sg_play_search *s, const sg_team *team, uint64_t count,
                             sg_archive *archive, sg_error *error)
{
    SG_SCOPED_BUFFER records = {0};
    SG_SCOPED_ARENA arena = {0};
    sg_buffer *outgoing = NULL;
    uint64_t ranks = (uint64_t)team->ranks, bytes = record_bytes(s);
    sg_status status = sg_buffers_new(&outgoing, ranks, &arena, error);
    for (uint64_t done = 0; done < count; done += ranks * RECORDS_AT_ONCE) {
        uint64_t first = sg_min(done + (uint64_t)team->rank * RECORDS_AT_ONCE, count);
        records.size = 0;
        if (status == SG_OK)
            status = sg_buffer_pad(&records, sg_min(RECORDS_AT_ONCE, count - first) * bytes, error);
        if (status == SG_OK && !sg_archive_range(archive, "search/records", first * bytes,
                                                 records.data, records.size)) {
            status = archive->status;
            *error = archive->error;
        }
        SG_TRY(sg_team_agree(team, status, error));
        for (uint64_t at = 0; at < records.size; at += bytes) {
            const int64_t *record = (const int64_t *)records.data + at / sizeof *record;
            sg_buffer_append(&outgoing[s->partition ? sg_search_owner(s, record) : 0], record,
                             bytes);
        }
        SG_TRY(sg_team_exchange(team, outgoing, &records, error));
        status = enter_records(s, &records, error);
    }
    return status;
}

/* Collective. */
static sg_status restore_records(sg_play_search *s, const uint64_t *sizes, sg_archive *archive,
                                 sg_error *error)
{
    bool divides = sg_search_can_partition(s);
    sg_status status = divides && s->ranks->always_partitions
                           ? SG_NO_MEMORY
                           : sg_team_agree(s->ranks, make_room(s, sizes, error), error);
    if (status == SG_OK && (sizes[FRAME_BYTES] > 0 || s->goal != SG_FIND_VALUES)) {
        serialize_replicated(s, sizes, archive);
        return SG_OK;
    }
    if (status == SG_OK)
        return enter_saved(s, &s->team, sizes[RECORDS], archive, error);
    if (!divides)
        return status;
    SG_TRY(sg_team_agree(s->ranks, sg_search_partition(s, error), error));
    SG_TRY(enter_saved(s, s->ranks, sizes[RECORDS], archive, error));
    return sg_search_schedule_from(s, 0, error);
}

void sg_search_serialize(void *state, sg_archive *archive)
{
    sg_play_search *s = state;
    const sg_search_worker *first = s->workers[0];
    sg_error error;
    __typeof__(s->at) at = s->at;
    at.moves = sg_play_search_moves(s);
    uint64_t sizes[SIZES] = {s->table.count, first->frames.size, first->list.size};
    if (s->partition)
        sizes[RECORDS] = sg_team_sum(s->ranks, sizes[RECORDS]);
    sg_archive_common(archive, "search/at", &at, sizeof at);
    sg_archive_common(archive, "search/sizes", sizes, sizeof sizes);
    if (!archive->restoring && s->partition) {
        save_partitioned(s, archive);
    } else if (!archive->restoring) {
        serialize_replicated(s, sizes, archive);
    } else {
        s->at = at;
        error = archive->error;
        sg_status status = sg_team_agree(s->ranks, archive->status, &error);
        if (status == SG_OK)
            status = restore_records(s, sizes, archive, &error);
        sg_archive_note(archive, status, &error);
    }
}
