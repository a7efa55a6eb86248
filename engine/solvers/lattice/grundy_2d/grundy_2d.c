/* Batches of rows pass through the bands of columns as through a pipeline. Within a band each
 * thread takes one strip of the batch, a chunk behind the thread above. A step ends with the
 * pipeline drained, so that the state between steps is the same for any team. */
#include "engine/solvers/lattice/grundy_2d/bands.h"

#include <sched.h>

typedef struct {
    _Alignas(64) sg_chunk chunk;
    _Alignas(64) _Atomic int64_t solved_to; /* the first column that its strip has yet to solve */
} strip;

typedef struct {
    const sg_team *team;
    const sg_chunk_kernel *kernel;
    sg_quadrant quadrant;
    sg_bands bands;
    sg_line_sets *lines; /* by band; only this rank's are open */
    strip *strips;
    sg_buffer *outgoing, incoming;
    uint64_t rows_done;
    bool has_stepped;
} solver;

static int64_t most_slabs(const sg_quadrant *quadrant, int64_t height)
{
    return sg_lines_slabs(quadrant, (sg_interval){0, quadrant->width}, height);
}

/* A band's message is no larger than the lines of a band without columns. */
static uint64_t bytes_of_rank(const sg_bands *bands, int rank, int64_t height)
{
    uint64_t bytes = 0;
    for (int j = rank; j < bands->count; j += bands->ranks)
        bytes =
            sg_size_add(bytes, sg_lines_bytes(bands->quadrant, sg_band_columns(bands, j), height));
    sg_interval edge = {bands->quadrant->width, bands->quadrant->width};
    uint64_t messages = sg_size_mul(2, sg_lines_bytes(bands->quadrant, edge, height));
    return sg_size_add(bytes, bands->count > 1 ? messages : 0);
}

static bool plan_grundy_2d(sg_plan *plan, const sg_team *team)
{
    sg_quadrant quadrant;
    if (plan->layout.columns != 1 || plan->layout.column[0].role != SG_GRUNDY ||
        !sg_quadrant_arrange(&quadrant, plan->parameters, &plan->space.shape))
        return false;
    sg_bands bands = sg_bands_deal(&quadrant, team->ranks);
    int64_t strips = sg_band_strips(&bands, team->threads), height = strips * SG_CHUNK_SIDE;
    uint64_t most = 0;
    for (int rank = 0; rank < bands.ranks; rank++)
        most = sg_max(most, bytes_of_rank(&bands, rank, height));
    plan->bytes_per_rank = sg_size_add(
        most, (uint64_t)strips * sg_chunk_bytes(&quadrant, most_slabs(&quadrant, height)));
    /* Wythoff's values come to three quarters of their bound. */
    plan->layout.column[0].likely_largest =
        (uint64_t)(sg_quadrant_values(&quadrant, (sg_interval){0, quadrant.length}).end -
                   quadrant.width / 2);
    return true;
}

static sg_status open_grundy_2d(sg_run *run, sg_error *error)
{
    const sg_team *team = run->team;
    sg_arena *arena = run->arena;
    solver *s;
    SG_NEW(arena, s, 1, error);
    *s = (solver){.team = team,
                  .kernel = SG_KERNEL_PICK(sg_chunk_kernel, run->plan->request.kernel)};
    run->state = s;
    sg_quadrant_arrange(&s->quadrant, run->plan->parameters, &run->plan->space.shape);
    s->bands = sg_bands_deal(&s->quadrant, team->ranks);
    SG_TRY(sg_buffers_new(&s->outgoing, (uint64_t)team->ranks, arena, error));
    SG_TRY(sg_buffers_own(arena, error, &s->incoming));
    if (team->rank >= s->bands.ranks)
        return SG_OK;

    int64_t strips = sg_band_strips(&s->bands, team->threads), height = strips * SG_CHUNK_SIDE;
    SG_NEW(arena, s->lines, (uint64_t)s->bands.count, error);
    for (int j = team->rank; j < s->bands.count; j += s->bands.ranks)
        SG_TRY(sg_lines_open(&s->lines[j], &s->quadrant, sg_band_columns(&s->bands, j), height,
                             arena, error));
    SG_NEW(arena, s->strips, (uint64_t)strips, error);
    for (int64_t i = 0; i < strips; i++)
        SG_TRY(sg_chunk_open(&s->strips[i].chunk, &s->quadrant, most_slabs(&s->quadrant, height),
                             arena, error));
    return SG_OK;
}

typedef struct {
    const solver *solver;
    const sg_line_sets *lines;
    const sg_sink *sink;
    sg_interval rows;
    _Atomic bool failed;
} batch;

static sg_status push_values(const batch *b, const uint32_t *values, sg_interval first,
                             sg_interval second, int thread, sg_error *error)
{
    sg_block block = {
        .origin = {first.first, second.first},
        .shape = {2, {(uint64_t)sg_interval_length(first), (uint64_t)sg_interval_length(second)}},
        .stride = {SG_CHUNK_PITCH, 1},
        .values = values,
        .width = sizeof *values};
    return sg_sink_push(b->sink, &block, thread, error);
}

static bool is_own_mirror(const sg_quadrant *quadrant, sg_patch patch)
{
    return quadrant->folded && patch.x.first == patch.y.first;
}

static sg_status push_chunk(const batch *b, const sg_chunk *chunk, int thread, sg_error *error)
{
    sg_patch patch = chunk->patch;
    if (!b->solver->quadrant.turned)
        SG_TRY(push_values(b, chunk->by_rows, patch.x, patch.y, thread, error));
    if (chunk->by_columns && !is_own_mirror(&b->solver->quadrant, patch))
        SG_TRY(push_values(b, chunk->by_columns, patch.y, patch.x, thread, error));
    return SG_OK;
}

/* Share number `index` of an interval that is cut into pieces of this size. */
static sg_interval piece_of(sg_interval interval, int64_t index, int64_t size)
{
    int64_t first = interval.first + index * size;
    return sg_interval_within((sg_interval){first, first + size}, interval);
}

static sg_status solve_strip(void *context, uint64_t index, int thread, sg_error *error)
{
    batch *b = context;
    const solver *s = b->solver;
    strip *own = &s->strips[index];
    sg_patch patch = {.x = piece_of(b->rows, (int64_t)index, SG_CHUNK_SIDE)};
    sg_interval columns = sg_interval_within(
        b->lines->columns, (sg_interval){s->quadrant.folded ? patch.x.first : 0, INT64_MAX});
    for (int64_t i = 0; patch.y.end < columns.end; i++) {
        patch.y = piece_of(columns, i, SG_CHUNK_SIDE);
        while (index > 0 && own[-1].solved_to < patch.y.end) {
            if (b->failed)
                return SG_OK;
            sched_yield();
        }
        if (is_own_mirror(&s->quadrant, patch))
            sg_lines_reflect(b->lines, patch.x);
        sg_chunk_begin(&own->chunk, b->lines, patch);
        s->kernel->solve(&own->chunk);
        sg_chunk_end(&own->chunk);
        own->solved_to = patch.y.end;
        sg_status status = push_chunk(b, &own->chunk, thread, error);
        if (status != SG_OK) {
            b->failed = true;
            return status;
        }
    }
    return SG_OK;
}

/* `message` moves past what the band before has sent for these rows. */
static sg_status solve_batch(solver *s, int band, sg_interval all_rows, const uint32_t **message,
                             const sg_sink *sink, sg_error *error)
{
    sg_line_sets *lines = &s->lines[band];
    sg_interval rows = sg_quadrant_rows(&s->quadrant, all_rows, lines->columns.end);
    sg_interval rows_before = sg_quadrant_rows(&s->quadrant, all_rows, lines->columns.first);
    if (sg_interval_length(rows) <= 0)
        return SG_OK;
    SG_TRY(sg_lines_advance(lines, rows, error));
    if (sg_interval_length(rows_before) > 0)
        *message = sg_lines_receive(lines, rows_before, *message);
    uint64_t strips = sg_divide_up((uint64_t)sg_interval_length(rows), SG_CHUNK_SIDE);
    for (uint64_t i = 0; i < strips; i++)
        s->strips[i].solved_to = 0;
    SG_TRY(sg_team_for(s->team, strips, solve_strip, &(batch){s, lines, sink, rows, false}, error));
    if (band + 1 < s->bands.count)
        sg_lines_send(lines, rows, &s->outgoing[(band + 1) % s->bands.ranks]);
    return SG_OK;
}

/* Band j takes batch number turn - j of the rows. */
static sg_status take_turn(solver *s, int64_t turn, sg_interval rows, int64_t height,
                           const sg_sink *sink, sg_error *error)
{
    const uint32_t *message = s->incoming.data;
    for (int j = s->team->rank; s->lines && j < s->bands.count && j <= turn; j += s->bands.ranks)
        SG_TRY(solve_batch(s, j, piece_of(rows, turn - j, height), &message, sink, error));
    return SG_OK;
}

/* Ranks wait while the pipeline fills and drains, so a step has several batches for each rank and
 * each band, however long that takes. */
static uint64_t least_batches(const sg_bands *bands)
{
    return bands->ranks > 1 ? 2 * (uint64_t)(bands->ranks + bands->count) : 1;
}

static sg_status step_grundy_2d(sg_run *run, sg_error *error)
{
    solver *s = run->state;
    const sg_team *team = s->team;
    uint64_t height =
        sg_team_min(team, (uint64_t)sg_band_strips(&s->bands, team->threads) * SG_CHUNK_SIDE);
    uint64_t length = (uint64_t)s->quadrant.length;
    /* What a batch costs depends on the team, so a restored run begins again with one. */
    run->budget = s->has_stepped ? sg_max(run->budget, least_batches(&s->bands)) : 1;
    s->has_stepped = true;
    int64_t batches = (int64_t)sg_min(run->budget, sg_divide_up(length - s->rows_done, height));
    sg_interval rows = {(int64_t)s->rows_done,
                        (int64_t)sg_min(length, s->rows_done + (uint64_t)batches * height)};

    sg_status status = SG_OK;
    for (int64_t turn = 0; turn < batches + s->bands.count - 1 && status == SG_OK; turn++) {
        status = take_turn(s, turn, rows, (int64_t)height, run->sinks, error);
        if (s->bands.count > 1) {
            SG_TRY(sg_team_agree(team, status, error));
            SG_TRY(sg_team_exchange(team, s->outgoing, &s->incoming, error));
        }
    }
    s->rows_done = (uint64_t)rows.end;
    uint64_t width = (uint64_t)s->quadrant.width, rows_left = length - s->rows_done;
    uint64_t left = rows_left * (s->quadrant.folded ? rows_left : width);
    run->progress = (sg_progress){length * width - left, length * width, "positions", left == 0};
    return status;
}

static void serialize_grundy_2d(void *state, sg_archive *archive)
{
    solver *s = state;
    if (!sg_archive_common(archive, "lattice/rows", &s->rows_done, sizeof s->rows_done) ||
        s->rows_done == 0)
        return;
    sg_interval rest = {(int64_t)s->rows_done, s->quadrant.length};
    for (int j = s->team->rank; s->lines && j < s->bands.count; j += s->bands.ranks)
        if (sg_interval_length(sg_quadrant_rows(&s->quadrant, rest, s->lines[j].columns.end)) > 0)
            sg_lines_serialize(&s->lines[j], rest.first, archive);
}

const sg_solver sg_grundy_2d_solver = {"lattice",      plan_grundy_2d,      open_grundy_2d,
                                       step_grundy_2d, serialize_grundy_2d, .first_budget = 1};
