#include "engine/solvers/generic/batch/batch.h"

#include <stdlib.h>
#include <string.h>

/* For each worker in a step: enough chunks to even out their costs, and few enough to bound the
 * memory of their notes. Every rank hears every note, so many workers get fewer each. */
enum { FEWEST_ITEMS = 4, FEWEST_CHUNKS = 32, USUAL_CHUNKS = 256, MOST_CHUNKS = 1024 };

/* A thread whose notes have reached this size is told that its time is up. */
enum { NOTE_BYTES = 4 << 20 };

typedef struct {
    uint64_t first, count;
} item_range;

/* It comes before each note, which is padded to whole words. */
typedef struct {
    item_range items;
    uint64_t size;
} note_heading;

typedef struct {
    _Alignas(64) void *worker;
    sg_buffer notes;
} thread_state;

typedef struct {
    const sg_batch *batch;
    const sg_team *team;
    thread_state *threads;
    sg_buffer own_notes, all_notes, sorted_notes;
    uint64_t done;
    sg_buffer waiting; /* the notes of finished items beyond `done`, in order */
    sg_buffer chunks;  /* of the step under way, as item_range */
} batch_run;

static bool plan_batch(sg_plan *plan, const sg_team *team)
{
    const sg_batch *batch = plan->parameters;
    plan->bytes_per_rank = sg_size_mul(batch->bytes_per_worker, (uint64_t)team->threads);
    plan->bytes_may_grow = true;
    return true;
}

static sg_status open_batch(sg_run *run, sg_error *error)
{
    batch_run *b;
    SG_NEW(run->arena, b, 1, error);
    *b = (batch_run){.batch = run->plan->parameters, .team = run->team};
    run->state = b;
    SG_NEW(run->arena, b->threads, (uint64_t)run->team->threads, error);
    for (thread_state *own = b->threads; own < b->threads + run->team->threads; own++) {
        SG_TRY(sg_buffers_own(run->arena, error, &own->notes));
        own->worker = b->batch->context;
        if (b->batch->open_worker)
            SG_TRY(b->batch->open_worker(b->batch->context, run->arena, &own->worker, error));
    }
    return sg_buffers_own(run->arena, error, &b->own_notes, &b->all_notes, &b->sorted_notes,
                          &b->waiting, &b->chunks);
}

static uint64_t padded(uint64_t size)
{
    return sg_divide_up(size, sizeof(uint64_t)) * sizeof(uint64_t);
}

static uint64_t bytes_of(const note_heading *note)
{
    return sizeof *note + padded(note->size);
}

/* The note at this offset, or NULL at the end. */
static const note_heading *note_at(const sg_buffer *notes, uint64_t offset)
{
    return offset < notes->size ? (const void *)((const char *)notes->data + offset) : NULL;
}

static sg_status work_chunk(void *context, uint64_t index, int thread, sg_error *error)
{
    const sg_run *run = context;
    const batch_run *b = run->state;
    sg_buffer *notes = &b->threads[thread].notes;
    uint64_t start = notes->size;
    double deadline = run->began + b->batch->step_seconds;
    note_heading heading = {.items = ((const item_range *)b->chunks.data)[index]};
    sg_batch_chunk chunk = {.first = heading.items.first,
                            .count = heading.items.count,
                            .sinks = run->sinks,
                            .thread = thread,
                            .note = notes,
                            .deadline = start < NOTE_BYTES ? deadline : 0,
                            .least = index == 0,
                            .done = &heading.items.count};
    sg_buffer_extend(notes, sizeof heading);
    SG_TRY(
        sg_ordered(b->batch->work(b->threads[thread].worker, &chunk, error), chunk.first, error));
    heading.size = notes->size - start - sizeof heading;
    SG_TRY(sg_buffer_put(notes, &(uint64_t){0}, padded(heading.size) - heading.size, error));
    memcpy((char *)notes->data + start, &heading, sizeof heading);
    if (heading.items.count == 0)
        notes->size = start;
    return SG_OK;
}

static sg_status share_notes(batch_run *b, sg_error *error)
{
    b->own_notes.size = 0;
    for (thread_state *own = b->threads; own < b->threads + b->team->threads; own++) {
        sg_buffer_append(&b->own_notes, own->notes.data, own->notes.size);
        own->notes.size = 0;
    }
    return sg_team_share(b->team, &b->own_notes, &b->all_notes, error);
}

static int by_first_item(const void *left, const void *right)
{
    const note_heading *const *a = left, *const *b = right;
    return sg_compare((*a)->items.first, (*b)->items.first);
}

static uint64_t items_in(const sg_buffer *notes)
{
    uint64_t items = 0, at = 0;
    for (const note_heading *note; (note = note_at(notes, at)); at += bytes_of(note))
        items += note->items.count;
    return items;
}

/* Commits the notes up to the first gap, and leaves the others waiting. */
static sg_status commit_notes(batch_run *b, sg_error *error)
{
    sg_buffer *all = &b->all_notes, *sorted = &b->sorted_notes;
    sg_buffer_append(all, b->waiting.data, b->waiting.size);
    b->waiting.size = sorted->size = 0;
    uint64_t at = 0, count = 0;
    for (const note_heading *note; (note = note_at(all, at)); at += bytes_of(note), count++)
        sg_buffer_append(sorted, &note, sizeof(void *));
    SG_TRY(sg_buffer_status(all, error));
    SG_TRY(sg_buffer_status(sorted, error));
    const note_heading **notes = sorted->data;
    if (count > 1)
        qsort(notes, count, sizeof(void *), by_first_item);
    for (uint64_t i = 0; i < count; i++) {
        if (notes[i]->items.first != b->done) {
            sg_buffer_append(&b->waiting, notes[i], bytes_of(notes[i]));
            continue;
        }
        b->batch->commit(b->batch->context, notes[i] + 1, notes[i]->size);
        b->done += notes[i]->items.count;
    }
    return sg_buffer_status(&b->waiting, error);
}

/* Cuts the first `items` that are not finished into chunks. Returns how many it found. */
static uint64_t cut_chunks(batch_run *b, uint64_t items, uint64_t workers)
{
    uint64_t chunks = sg_max(sg_min(workers * USUAL_CHUNKS, MOST_CHUNKS), workers * FEWEST_CHUNKS);
    uint64_t size = sg_min(items / chunks + 1, SG_LARGEST_CHUNK);
    uint64_t next = b->done, left = items, at = 0;
    b->chunks.size = 0;
    while (left > 0 && next < b->batch->items) {
        const note_heading *note = note_at(&b->waiting, at);
        uint64_t gap = (note ? note->items.first : b->batch->items) - next;
        if (note && gap == 0) {
            next += note->items.count;
            at += bytes_of(note);
            continue;
        }
        item_range chunk = {next, sg_min(sg_min(size, left), gap)};
        sg_buffer_append(&b->chunks, &chunk, sizeof chunk);
        next += chunk.count;
        left -= chunk.count;
    }
    return items - left;
}

/* The budget is in items for each worker. */
static sg_status step(sg_run *run, sg_error *error)
{
    batch_run *b = run->state;
    const sg_batch *batch = b->batch;
    uint64_t workers = sg_team_workers(b->team);
    run->budget =
        sg_min(sg_max(run->budget, FEWEST_ITEMS), (uint64_t)MOST_CHUNKS * SG_LARGEST_CHUNK);
    uint64_t planned =
        cut_chunks(b, sg_min(run->budget * workers, batch->items - b->done), workers);
    uint64_t chunks = b->chunks.size / sizeof(item_range);
    SG_TRY(sg_team_agree(b->team, sg_buffer_status(&b->chunks, error), error));
    sg_quota_use use = sg_quota_here();
    use.relays = true;
    SG_USE_QUOTA(use);
    sg_status status = sg_team_for_dynamic(b->team, chunks, work_chunk, run, error);
    SG_TRY(sg_team_agree(b->team, status, error));
    SG_TRY(share_notes(b, error));
    uint64_t finished = items_in(&b->all_notes);
    if (finished < planned)
        run->budget = sg_divide_up(finished, workers);
    SG_TRY(commit_notes(b, error));
    run->progress = (sg_progress){b->done, batch->items, batch->unit, b->done == batch->items};
    return SG_OK;
}

static void serialize(void *state, sg_archive *archive)
{
    batch_run *b = state;
    uint64_t at[] = {b->done, b->waiting.size};
    sg_archive_common(archive, "batch/at", at, sizeof at);
    b->done = at[0];
    sg_archive_buffer(archive, "batch/waiting", &b->waiting, at[1]);
    b->batch->serialize(b->batch->context, archive);
}

void sg_batch_plan(const sg_batch *batch, const sg_team *team, sg_plan *plan)
{
    static const sg_solver solver = {"batch", plan_batch, open_batch,
                                     step,    serialize,  .first_budget = FEWEST_ITEMS};
    plan->solver = &solver;
    plan->parameters = batch;
    solver.plan(plan, team);
}
