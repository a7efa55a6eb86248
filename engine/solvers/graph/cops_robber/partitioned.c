/* The cops' move treats each column by itself, and the robber's move each row. So the wins with the
 * robber to move are kept in strips of columns, and those with the cops to move in blocks of rows.
 * What a move finds changes hands a slice at a time: some consecutive rows, of which every rank has
 * a part in either layout. */
#include "engine/solvers/graph/cops_robber/partitioned.h"

#include <string.h>

enum { BLOCKS_A_RANK = 256, SLICE_BYTES = 1 << 18 };

typedef struct sg_cops_partition {
    uint64_t ranks, rank, row_bytes;
    uint64_t block; /* rows, in whole panels */
    uint64_t slice; /* the most rows that a rank has of one */
    uint64_t batch; /* the most rows that the cops' move does at once */
    uint64_t *rows; /* this rank's part of a slice, whole */
    uint8_t *moved; /* its strip of a batch */
    sg_buffer *outgoing, *incoming;
} partition;

static partition outline(const sg_cops_robber *s)
{
    const sg_multisets *multisets = s->multisets;
    uint64_t all = sg_cops_all_rows(s), threads = (uint64_t)s->team->threads;
    partition p = {(uint64_t)s->team->ranks, (uint64_t)s->team->rank,
                   .row_bytes = s->words * sizeof(uint64_t)};
    p.block = sg_max(all / (p.ranks * BLOCKS_A_RANK * SG_PANEL), 1) * SG_PANEL;
    p.slice =
        sg_divide_up(sg_max(threads * SG_PANEL, SLICE_BYTES / p.row_bytes), p.block) * p.block;
    uint64_t band = sg_multisets_below(multisets, multisets->size - 1, s->vertices) + SG_PANEL;
    p.batch = sg_min(sg_max(sg_size_mul(threads, band), p.ranks * p.slice), all);
    return p;
}

static sg_indices strip_of(const partition *p, uint64_t rank)
{
    return sg_indices_share((sg_indices){0, p->row_bytes}, (int)rank, (int)p->ranks);
}

/* How many of the rows before this one a rank owns. */
static uint64_t owned_before(const partition *p, uint64_t rank, uint64_t row)
{
    uint64_t cycle = p->ranks * p->block, rest = row % cycle;
    return row / cycle * p->block + sg_min(rest - sg_min(rest, rank * p->block), p->block);
}

static uint64_t owned_in(const partition *p, uint64_t rank, sg_indices rows)
{
    return owned_before(p, rank, rows.end) - owned_before(p, rank, rows.first);
}

/* The row that has this number among this rank's. */
static uint64_t row_of(const partition *p, uint64_t own)
{
    return (own / p->block * p->ranks + p->rank) * p->block + own % p->block;
}

uint64_t sg_cops_partition_plan(sg_cops_robber *s)
{
    partition p = outline(s);
    s->own_rows = owned_before(&p, 0, sg_cops_all_rows(s));
    s->strip_bytes = sg_divide_up(p.row_bytes, p.ranks);
    uint64_t slice = sg_min(p.slice * p.ranks, sg_cops_all_rows(s));
    return sg_size_mul(sg_size_add(p.batch, 3 * slice), s->strip_bytes);
}

sg_status sg_cops_partition_open(sg_cops_robber *s, sg_error *error)
{
    partition *p;
    SG_NEW(s->arena, p, 1, error);
    *p = outline(s);
    s->partition = p;
    s->own_rows = owned_before(p, p->rank, sg_cops_all_rows(s));
    s->strip_bytes = strip_of(p, p->rank).end - strip_of(p, p->rank).first;
    SG_NEW(s->arena, p->rows, sg_min(p->slice, s->own_rows) * s->words, error);
    SG_NEW(s->arena, p->moved, p->batch * s->strip_bytes, error);
    SG_TRY(sg_buffers_new(&p->outgoing, p->ranks, s->arena, error));
    return sg_buffers_new(&p->incoming, 1, s->arena, error);
}

/* Collective. Ranks may differ in their threads, and so in their room, but must cut the same. */
static void agree_on_sizes(const sg_cops_robber *s)
{
    uint64_t sizes[] = {s->partition->slice, s->partition->batch};
    sg_team_reduce(s->team, SG_MIN, sizes, 2);
    s->partition->slice = sizes[0];
    s->partition->batch = sizes[1];
}

static sg_indices slice_from(const partition *p, uint64_t row, uint64_t end)
{
    return (sg_indices){row, sg_min(row + p->ranks * p->slice, end)};
}

static uint64_t end_of_block(const partition *p, uint64_t row, sg_indices slice)
{
    return sg_min((row / p->block + 1) * p->block, slice.end);
}

static uint8_t *strip_from(const sg_cops_robber *s, uint64_t row)
{
    return (uint8_t *)s->won[SG_ROBBER_MOVES] + row * s->strip_bytes;
}

/* Strips are narrow, and a call of memcpy would cost more than a row's few bytes. */
static void copy_rows(uint8_t *to, uint64_t to_stride, const uint8_t *from, uint64_t from_stride,
                      uint64_t rows, uint64_t bytes)
{
    for (uint64_t row = 0; row < rows; row++, to += to_stride, from += from_stride)
        if (bytes > 16) {
            memcpy(to, from, bytes);
        } else if (bytes >= 8) {
            memcpy(to, from, 8);
            memcpy(to + bytes - 8, from + bytes - 8, 8);
        } else if (bytes >= 4) {
            memcpy(to, from, 4);
            memcpy(to + bytes - 4, from + bytes - 4, 4);
        } else if (bytes > 0) {
            to[0] = from[0];
            to[bytes / 2] = from[bytes / 2];
            to[bytes - 1] = from[bytes - 1];
        }
}

/* Collective. Fills `rows` from the ranks' strips of the slice. */
static sg_status strips_to_rows(const sg_cops_robber *s, sg_indices slice, const uint8_t *strip,
                                sg_error *error)
{
    const partition *p = s->partition;
    for (uint64_t row = slice.first, end; row < slice.end; row = end) {
        end = end_of_block(p, row, slice);
        sg_buffer_append(&p->outgoing[row / p->block % p->ranks],
                         strip + (row - slice.first) * s->strip_bytes,
                         (end - row) * s->strip_bytes);
    }
    SG_TRY(sg_team_exchange(s->team, p->outgoing, p->incoming, error));
    uint64_t rows = owned_in(p, p->rank, slice);
    for (uint64_t rank = 0; rank < p->ranks; rank++) {
        sg_indices bytes = strip_of(p, rank);
        uint64_t width = bytes.end - bytes.first;
        copy_rows((uint8_t *)p->rows + bytes.first, p->row_bytes,
                  (const uint8_t *)p->incoming->data + rows * bytes.first, width, rows, width);
    }
    return SG_OK;
}

/* Returns whether `to` has gained. */
static bool add_bytes(uint8_t *restrict to, const uint8_t *restrict from, uint64_t count)
{
    uint8_t gained = 0;
    for (uint64_t i = 0; i < count; i++) {
        gained |= from[i] & (uint8_t)~to[i];
        to[i] |= from[i];
    }
    return gained;
}

/* Collective. Adds `rows` to the wins with the robber to move, and notes a gain in this strip. */
static sg_status rows_to_strips(const sg_cops_robber *s, sg_indices slice, bool *gained,
                                sg_error *error)
{
    const partition *p = s->partition;
    uint64_t rows = owned_in(p, p->rank, slice);
    for (uint64_t rank = 0; rank < p->ranks; rank++) {
        sg_indices bytes = strip_of(p, rank);
        uint64_t width = bytes.end - bytes.first;
        uint8_t *room = sg_buffer_extend(&p->outgoing[rank], rows * width);
        if (room)
            copy_rows(room, width, (const uint8_t *)p->rows + bytes.first, p->row_bytes, rows,
                      width);
    }
    SG_TRY(sg_team_exchange(s->team, p->outgoing, p->incoming, error));
    const uint8_t *next = p->incoming->data;
    uint64_t cycle = p->ranks * p->block;
    for (uint64_t rank = 0; rank < p->ranks; rank++)
        for (uint64_t start = slice.first / cycle * cycle + rank * p->block; start < slice.end;
             start += cycle) {
            uint64_t row = sg_max(start, slice.first), end = sg_min(start + p->block, slice.end);
            uint64_t bytes = row < end ? (end - row) * s->strip_bytes : 0;
            *gained |= add_bytes(strip_from(s, row), next, bytes);
            next += bytes;
        }
    return SG_OK;
}

/* Consecutive bands, which are done together and get one mark. */
typedef struct {
    const sg_run *run;
    sg_indices bands, rows;
    sg_indices own; /* this rank's rows of the present slice, by their numbers among its own */
    bool gained;
    _Atomic bool cops_gained;
    _Atomic uint64_t best; /* the least mark of a multiset that now wins everywhere */
} batch;

static sg_status move_band(void *context, uint64_t index, int thread, sg_error *error)
{
    (void)error;
    const batch *b = context;
    const sg_cops_robber *s = b->run->state;
    const sg_cops_band *band = &s->band[b->bands.end - 1 - index];
    sg_move_cops_in_strip(s, band,
                          s->partition->moved + (band->first - b->rows.first) * s->strip_bytes,
                          &s->scratch[thread]);
    return SG_OK;
}

static sg_status work_panel(void *context, uint64_t index, int thread, sg_error *error)
{
    batch *b = context;
    const sg_cops_robber *s = b->run->state;
    uint64_t start = (b->own.first / SG_PANEL + index) * SG_PANEL,
             own = sg_max(start, b->own.first);
    uint64_t *exchanged = s->partition->rows + (own - b->own.first) * s->words, mark;
    sg_cops_rows rows = {row_of(s->partition, own),
                         sg_min(start + SG_PANEL, b->own.end) - own,
                         own,
                         {s->won[SG_COPS_MOVE] + own * s->words, exchanged}};
    if (s->at.stage == SG_PUSHING)
        return sg_cops_push(b->run, &rows, thread, error);
    if (s->at.round == 0)
        mark = sg_add_meetings(s, &rows, (int)s->at.stage, &s->scratch[thread]);
    else if (s->at.stage == SG_COPS_MOVE)
        mark = sg_add_cops_wins(s, &rows, exchanged);
    else
        mark = sg_move_robber(s, &rows, &s->scratch[thread]);
    if (s->at.stage == SG_COPS_MOVE && mark >= SG_GAINED)
        b->cops_gained = true;
    if (s->at.stage == SG_COPS_MOVE && mark >= SG_WINS_EVERYWHERE)
        sg_atomic_lower(&b->best, mark);
    return SG_OK;
}

/* Collective. The robber's move needs its earlier wins only to tell the round of a new one. */
static sg_status work_slice(batch *b, sg_indices slice, sg_error *error)
{
    const sg_cops_robber *s = b->run->state;
    const partition *p = s->partition;
    b->own =
        (sg_indices){owned_before(p, p->rank, slice.first), owned_before(p, p->rank, slice.end)};
    if (s->at.stage == SG_COPS_MOVE && s->at.round > 0)
        SG_TRY(strips_to_rows(s, slice, p->moved + (slice.first - b->rows.first) * s->strip_bytes,
                              error));
    else if (s->at.stage == SG_PUSHING || s->at.digits > 0)
        SG_TRY(strips_to_rows(s, slice, strip_from(s, slice.first), error));
    else
        memset(p->rows, 0, (b->own.end - b->own.first) * p->row_bytes);
    uint64_t panels = b->own.first < b->own.end
                          ? sg_divide_up(b->own.end, SG_PANEL) - b->own.first / SG_PANEL
                          : 0;
    SG_TRY(sg_team_agree(s->team, sg_team_for(s->team, panels, work_panel, b, error), error));
    return s->at.stage == SG_ROBBER_MOVES ? rows_to_strips(s, slice, &b->gained, error) : SG_OK;
}

/* Collective. A mark may claim a gain or the best multiset for another band of the batch, which
 * costs only a needless move of the robber. */
static sg_status work_batch(batch *b, sg_error *error)
{
    const sg_cops_robber *s = b->run->state;
    bool moves_strip = s->at.stage == SG_COPS_MOVE && s->at.round > 0 && s->strip_bytes > 0;
    sg_status status =
        sg_team_for(s->team, moves_strip ? b->bands.end - b->bands.first : 0, move_band, b, error);
    SG_TRY(sg_team_agree(s->team, status, error));
    for (sg_indices slice = {.end = b->rows.first}; slice.end < b->rows.end;) {
        slice = slice_from(s->partition, slice.end, b->rows.end);
        SG_TRY(work_slice(b, slice, error));
    }
    uint64_t least[] = {b->best, !b->gained && !b->cops_gained};
    sg_team_reduce(s->team, SG_MIN, least, 2);
    for (uint64_t band = b->bands.first; band < b->bands.end; band++)
        s->mark[band] = least[0] != UINT64_MAX ? least[0] : least[1] ? SG_UNCHANGED : SG_GAINED;
    return SG_OK;
}

sg_status sg_cops_partition_step(sg_run *run, sg_error *error)
{
    const sg_cops_robber *s = run->state;
    agree_on_sizes(s);
    for (uint64_t band = 0; band < s->bands;) {
        batch b = {
            run, {band, band}, {s->band[band].first, s->band[band].first}, .best = UINT64_MAX};
        for (; band < s->bands && s->mark[band] == SG_WAITING &&
               b.rows.end + s->band[band].rows - b.rows.first <= s->partition->batch;
             b.bands.end = ++band)
            b.rows.end += s->band[band].rows;
        if (band == b.bands.first) {
            band++;
            continue;
        }
        SG_TRY(work_batch(&b, error));
        if (sg_step_is_late_anywhere(run))
            break;
    }
    return SG_OK;
}

/* `rows` has this rank's from the first of `own` on. */
static void serialize_own(const partition *p, sg_archive *archive, const char *name, sg_indices own,
                          uint64_t *rows)
{
    for (uint64_t row = own.first, end; row < own.end; row = end) {
        end = end_of_block(p, row, own);
        sg_archive_range(archive, name, row_of(p, row) * p->row_bytes,
                         (uint8_t *)rows + (row - own.first) * p->row_bytes,
                         (end - row) * p->row_bytes);
    }
}

void sg_cops_partition_serialize_rows(const sg_cops_robber *s, sg_archive *archive,
                                      const char *name, uint64_t *own_rows)
{
    serialize_own(s->partition, archive, name, (sg_indices){0, s->own_rows}, own_rows);
}

void sg_cops_partition_serialize_strip(const sg_cops_robber *s, sg_archive *archive,
                                       const char *name)
{
    const partition *p = s->partition;
    sg_error error;
    sg_status status = SG_OK;
    bool gained = false;
    agree_on_sizes(s);
    for (sg_indices slice = {0, 0}; status == SG_OK && slice.end < sg_cops_all_rows(s);) {
        slice = slice_from(p, slice.end, sg_cops_all_rows(s));
        sg_indices own = {owned_before(p, p->rank, slice.first),
                          owned_before(p, p->rank, slice.end)};
        if (!archive->restoring)
            status = strips_to_rows(s, slice, strip_from(s, slice.first), &error);
        serialize_own(p, archive, name, own, p->rows);
        if (archive->restoring)
            status = rows_to_strips(s, slice, &gained, &error);
    }
    sg_archive_note(archive, status, &error);
}
