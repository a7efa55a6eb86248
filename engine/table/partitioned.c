#include "engine/table/partitioned.h"

#include "engine/base/interval.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>

enum {
    PAGE = 256, /* cells */
    PAGE_BYTES = PAGE * sizeof(uint32_t),
    PAGES_TO_A_CACHED = 8,
    LEAST_CACHED = 256,    /* pages, for each thread */
    PIECE = 16 * PAGE,     /* what the main thread replays between two rounds of look-ups */
    ROUTED_BYTES = 1 << 18 /* of pushed cells, from one rank in one exchange */
};

/* Cells of one page, followed by their values, which are padded to whole words. */
typedef struct {
    uint64_t first;
    uint32_t count;
    uint16_t column, width;
} run;

typedef struct {
    uint64_t key; /* see page_key; 0 in an empty slot */
    uint32_t *cells;
} slot;

/* What belongs to one thread. */
typedef struct {
    _Alignas(64) struct partitioned_table *table;
    int column;       /* of the block that it is accepting */
    sg_buffer pushed; /* runs for other ranks */
    uint64_t routed;  /* bytes of those */
    /* The cache: a hash table of twice as many slots as pages, emptied when the pages run out. */
    slot *slots;
    uint32_t *pages;
    uint64_t cached;
    _Atomic uint64_t wanted; /* the key of its last cached page, until that has been filled */
} worker;

typedef struct partitioned_table {
    sg_sink sink;
    sg_reader reader;
    const sg_team *team;
    struct {
        uint64_t share; /* cells a rank, in whole pages */
        sg_indices own;
        uint32_t *cells; /* UINT32_MAX where absent */
    } column[SG_MAX_COLUMNS];
    worker *workers;
    uint64_t capacity; /* of a cache, in pages */
    sg_buffer *outgoing, incoming;
    _Atomic sg_status status; /* of the look-ups: a failed round is the last */
    sg_error error;
} table;

static const sg_shape *shape_of(const table *t, int column)
{
    return &t->reader.layout->column[column].shape;
}

static int owner_of(const table *t, int column, uint64_t index)
{
    return (int)(index / t->column[column].share);
}

/* NULL if it is another rank's. */
static uint32_t *own_cell(const table *t, int column, uint64_t index)
{
    uint64_t offset = index - t->column[column].own.first;
    return offset < t->column[column].share ? t->column[column].cells + offset : NULL;
}

static sg_status exchange(table *t, sg_error *error)
{
    sg_status status = sg_team_exchange(t->team, t->outgoing, &t->incoming, error);
    for (int rank = 0; rank < t->team->ranks; rank++)
        sg_buffer_release(&t->outgoing[rank]);
    return status;
}

static uint64_t size_of_run(const run *r)
{
    return sizeof *r + 8 * sg_divide_up((uint64_t)r->count * r->width, 8);
}

static sg_status keep_within_page(worker *w, uint64_t first, const uint64_t *values, uint64_t count,
                                  sg_error *error)
{
    uint64_t bits = 0; /* an absent value adds none */
    for (uint64_t i = 0; i < count; i++)
        bits |= values[i] + 1;
    if (bits > UINT32_MAX)
        return sg_fail(error, SG_BAD_INPUT, "a value is too large to keep in memory; use a file");
    void *cells = own_cell(w->table, w->column, first);
    run r = {first, (uint32_t)count, (uint16_t)w->column,
             cells || bits > UINT16_MAX ? 4
             : bits > UINT8_MAX         ? 2
                                        : 1};
    if (!cells) {
        run *waiting = sg_buffer_extend(&w->pushed, size_of_run(&r));
        if (!waiting)
            return sg_buffer_status(&w->pushed, error);
        *waiting = r;
        cells = waiting + 1;
    }
    for (uint64_t i = 0; i < count; i++)
        sg_value_set(cells, r.width, i, values[i]);
    return SG_OK;
}

static sg_status keep_run(void *context, const int64_t *cell, const uint64_t *values,
                          uint64_t count, sg_error *error)
{
    worker *w = context;
    uint64_t first = sg_shape_index(shape_of(w->table, w->column), cell);
    for (uint64_t done = 0, length; done < count; done += length) {
        length = sg_min(count - done, PAGE - (first + done) % PAGE);
        SG_TRY(keep_within_page(w, first + done, values + done, length, error));
    }
    return SG_OK;
}

static sg_status accept(void *state, const sg_block *block, int thread, sg_error *error)
{
    worker *w = &((table *)state)->workers[thread];
    w->column = block->column;
    return sg_block_sparse_runs(block, keep_run, w, error);
}

/* Addresses the next of the waiting runs. False if there were none. */
static bool route_runs(table *t)
{
    uint64_t bytes = 0;
    for (worker *w = t->workers; w < t->workers + t->team->threads; w++) {
        while (w->routed < w->pushed.size && bytes < ROUTED_BYTES) {
            const run *r = (const void *)((const char *)w->pushed.data + w->routed);
            sg_buffer_append(&t->outgoing[owner_of(t, r->column, r->first)], r, size_of_run(r));
            w->routed += size_of_run(r);
            bytes += size_of_run(r);
        }
        if (w->routed == w->pushed.size) {
            sg_buffer_release(&w->pushed);
            w->routed = 0;
        }
    }
    return bytes > 0;
}

static sg_status deliver(void *state, sg_error *error)
{
    table *t = state;
    while (sg_team_any(t->team, route_runs(t))) {
        SG_TRY(exchange(t, error));
        for (uint64_t at = 0; at < t->incoming.size;) {
            const run *r = (const void *)((const char *)t->incoming.data + at);
            uint32_t *cells = own_cell(t, r->column, r->first);
            for (uint32_t i = 0; i < r->count; i++)
                cells[i] = (uint32_t)sg_value_get(r + 1, r->width, i);
            at += size_of_run(r);
        }
    }
    return SG_OK;
}

/* A local table saves whole words, so an odd column has one cell more. */
static void serialize(void *state, sg_archive *archive)
{
    table *t = state;
    if (!archive->restoring)
        SG_ARCHIVE_CALL(archive, deliver, t);
    for (int column = 0; column < t->reader.layout->columns; column++) {
        char name[24];
        snprintf(name, sizeof name, "local/%d", column);
        sg_indices own = t->column[column].own;
        if (own.end > own.first)
            sg_archive_range(archive, name, own.first * sizeof(uint32_t), t->column[column].cells,
                             8 * sg_divide_up(own.end - own.first, 2));
    }
}

static uint64_t page_key(int column, uint64_t index)
{
    return (index / PAGE + 1) * SG_MAX_COLUMNS + (uint64_t)column;
}

typedef struct {
    uint64_t first;
    int64_t column, rank, thread;
} page_request;

typedef struct {
    int64_t thread;
    uint32_t cells[PAGE];
} page_answer;

static bool ask_owners(table *t)
{
    bool asks = false;
    for (int thread = 0; thread < t->team->threads; thread++) {
        uint64_t key = t->workers[thread].wanted;
        if (key == 0)
            continue;
        page_request r = {(key / SG_MAX_COLUMNS - 1) * PAGE, (int64_t)(key % SG_MAX_COLUMNS),
                          t->team->rank, thread};
        sg_buffer_append(&t->outgoing[owner_of(t, (int)r.column, r.first)], &r, sizeof r);
        asks = true;
    }
    return asks;
}

static sg_status fetch_pages(table *t, sg_error *error)
{
    SG_TRY(exchange(t, error));
    for (uint64_t i = 0; i < t->incoming.size / sizeof(page_request); i++) {
        const page_request *r = (const page_request *)t->incoming.data + i;
        sg_buffer_append(&t->outgoing[r->rank], &r->thread, sizeof r->thread);
        sg_buffer_append(&t->outgoing[r->rank], own_cell(t, (int)r->column, r->first), PAGE_BYTES);
    }
    SG_TRY(exchange(t, error));
    for (uint64_t i = 0; i < t->incoming.size / sizeof(page_answer); i++) {
        const page_answer *answer = (const page_answer *)t->incoming.data + i;
        worker *w = &t->workers[answer->thread];
        memcpy(w->pages + (w->cached - 1) * PAGE, answer->cells, PAGE_BYTES);
        w->wanted = 0;
    }
    return SG_OK;
}

/* Collective. Gives every thread of the team the page that it waits for. Returns whether another
 * round follows: while any rank may read more. */
static bool run_round(table *t, bool reads_more)
{
    if (t->status != SG_OK)
        return false;
    enum { ASKS = 1, READS_MORE = 2 };
    uint64_t any = (ask_owners(t) ? ASKS : 0) | (reads_more ? READS_MORE : 0);
    sg_team_reduce(t->team, SG_OR, &any, 1);
    if (any & ASKS)
        t->status = fetch_pages(t, &t->error);
    return any & READS_MORE;
}

static void serve(void *state)
{
    while (run_round(state, false))
        continue;
}

static sg_status status_of(const table *t, sg_error *error)
{
    sg_status status = t->status;
    if (status != SG_OK)
        *error = t->error;
    return status;
}

/* Meaningless once a round has failed. */
static const uint32_t *cached_page(table *t, uint64_t key, int thread)
{
    worker *w = &t->workers[thread];
    uint64_t slots = 2 * t->capacity, home = (uint64_t)((sg_uint128)sg_mix(key) * slots >> 64),
             at = home;
    for (; w->slots[at].key != 0; at = at + 1 < slots ? at + 1 : 0)
        if (w->slots[at].key == key)
            return w->slots[at].cells;
    if (w->cached == t->capacity) {
        memset(w->slots, 0, slots * sizeof *w->slots);
        w->cached = 0;
        at = home;
    }
    w->slots[at] = (slot){key, w->pages + w->cached++ * PAGE};
    w->wanted = key;
    if (thread == 0)
        run_round(t, true);
    while (w->wanted != 0 && t->status == SG_OK)
        sched_yield();
    return w->slots[at].cells;
}

static sg_status read_cell(void *state, int column, const int64_t *cell, int thread,
                           uint64_t *value, sg_error *error)
{
    table *t = state;
    uint64_t index = sg_shape_index(shape_of(t, column), cell);
    const uint32_t *kept = own_cell(t, column, index);
    if (!kept)
        kept = cached_page(t, page_key(column, index), thread) + index % PAGE;
    *value = sg_value_get(kept, sizeof *kept, 0);
    return status_of(t, error);
}

typedef struct {
    table *table;
    const sg_sink *chain;
    int column;
    _Atomic uint64_t next; /* cell */
    atomic_int busy;       /* threads */
    atomic_bool has_main;
} replaying;

static sg_status push_pieces(replaying *r, int thread, sg_error *error)
{
    table *t = r->table;
    uint64_t end = t->column[r->column].own.end;
    for (uint64_t first; (first = atomic_fetch_add(&r->next, PIECE)) < end;) {
        SG_TRY(sg_still_wanted(error));
        SG_TRY(sg_sink_push_range(r->chain, t->reader.layout, r->column, first,
                                  sg_min(PIECE, end - first), own_cell(t, r->column, first),
                                  sizeof(uint32_t), thread, error));
        if (thread == 0)
            run_round(t, true);
    }
    return SG_OK;
}

/* There is a task for each thread. The others need the main thread for their look-ups, so they
 * leave it a task by waiting until it has one, and it stays until they have finished. */
static sg_status replay_on_thread(void *context, uint64_t task, int thread, sg_error *error)
{
    (void)task;
    replaying *r = context;
    if (thread == 0)
        r->has_main = true;
    while (!r->has_main)
        sched_yield();
    r->busy++;
    sg_status status = push_pieces(r, thread, error);
    if (status != SG_OK)
        r->next = r->table->column[r->column].own.end;
    r->busy--;
    while (thread == 0 && r->busy > 0)
        run_round(r->table, true);
    return status;
}

static sg_status replay(void *state, const sg_sink *chain, sg_error *error)
{
    table *t = state;
    sg_status status = SG_OK;
    for (int column = 0; column < t->reader.layout->columns && status == SG_OK; column++) {
        replaying r = {t, chain, column, .next = t->column[column].own.first};
        status = sg_team_for(t->team, (uint64_t)t->team->threads, replay_on_thread, &r, error);
    }
    serve(t);
    return status != SG_OK ? status : status_of(t, error);
}

uint64_t sg_partitioned_table_bytes(uint64_t whole_bytes, int ranks)
{
    uint64_t share = sg_divide_up(whole_bytes, (uint64_t)ranks);
    return whole_bytes == SG_TOO_LARGE ? SG_TOO_LARGE
                                       : sg_size_add(share, share / PAGES_TO_A_CACHED);
}

static sg_status open_workers(table *t, uint64_t own_pages, sg_arena *arena, sg_error *error)
{
    uint64_t threads = (uint64_t)t->team->threads;
    t->capacity = sg_max(own_pages / PAGES_TO_A_CACHED / threads, LEAST_CACHED);
    SG_NEW(arena, t->workers, threads, error);
    for (worker *w = t->workers; w < t->workers + threads; w++) {
        w->table = t;
        SG_TRY(sg_buffers_own(arena, error, &w->pushed));
        SG_NEW(arena, w->slots, 2 * t->capacity, error);
        SG_NEW(arena, w->pages, t->capacity * PAGE, error);
    }
    return SG_OK;
}

sg_status sg_partitioned_table_open(const sg_layout *layout, const sg_team *team, sg_arena *arena,
                                    const sg_sink **sink, const sg_reader **reader, sg_error *error)
{
    table *t;
    SG_NEW(arena, t, 1, error);
    t->sink = (sg_sink){accept, serialize, deliver, .state = t, .after_step = deliver};
    t->reader = (sg_reader){layout, read_cell, replay, t, serve};
    t->team = team;
    uint64_t own_pages = 0;
    for (int column = 0; column < layout->columns; column++) {
        uint64_t cells = sg_shape_cells(shape_of(t, column));
        uint64_t pages = sg_max(sg_divide_up(cells, PAGE * (uint64_t)team->ranks), 1);
        uint64_t share = t->column[column].share = pages * PAGE;
        uint64_t first = share * (uint64_t)team->rank;
        t->column[column].own = (sg_indices){first, sg_min(first + share, sg_max(first, cells))};
        SG_NEW(arena, t->column[column].cells, share, error);
        own_pages += pages;
    }
    SG_TRY(sg_buffers_new(&t->outgoing, (uint64_t)team->ranks, arena, error));
    SG_TRY(sg_buffers_own(arena, error, &t->incoming));
    *sink = &t->sink;
    *reader = &t->reader;
    return open_workers(t, own_pages, arena, error);
}
