/* The rows are cut into bands, a few for each thread of each rank, and batches of layers pass
 * through them as through a pipeline: in each turn every band solves the batch that the band before
 * it has just solved. A step ends with the pipeline drained, so that no message is on its way. */
#include "engine/solvers/lattice/grundy_nd/grundy_nd.h"

#include "engine/solvers/lattice/grundy_nd/band.h"

enum {
    BANDS_A_THREAD = 2,
    FEWEST_CELLS = 16,     /* in a layer of a band */
    BATCH_CELLS = 1 << 17, /* for each rank */
    BATCHES_A_BAND = 8,    /* in a step, so that the pipeline is mostly full */
    /* Lines may take this much, or what the general solver's table would. */
    MODEST_BYTES = 1 << 28,
    GENERAL_BYTES_A_CELL = 8,
};

typedef struct {
    sg_traversal traversal;
    int bands;
    sg_band *band;
    sg_buffer *outgoing;
    uint64_t layers_done;
} solver;

/* Bands are made of these: rows enough to outweigh the lines that cross into them. */
static uint64_t count_strips(const sg_traversal *traversal)
{
    uint64_t rows = sg_divide_up(FEWEST_CELLS, (uint64_t)traversal->row_cells);
    for (int m = 0; m < traversal->moves; m++)
        rows = sg_max(rows, 2 * (uint64_t)traversal->move[m].rows);
    return sg_max((uint64_t)traversal->rows / rows, 1);
}

static int working_ranks(const sg_traversal *traversal, const sg_team *team)
{
    return (int)sg_min((uint64_t)team->ranks, count_strips(traversal));
}

static int bands_on_a_rank(const sg_traversal *traversal, const sg_team *team)
{
    uint64_t wanted = team->threads == 1 ? 1 : BANDS_A_THREAD * (uint64_t)team->threads;
    return (int)sg_min(wanted, count_strips(traversal) / (uint64_t)working_ranks(traversal, team));
}

static uint64_t tallest_batch(const sg_traversal *traversal, const sg_team *team)
{
    uint64_t cells = BATCH_CELLS * (uint64_t)working_ranks(traversal, team);
    return sg_min(sg_divide_up(cells, (uint64_t)(traversal->rows * traversal->row_cells)),
                  (uint64_t)traversal->extent[0]);
}

static bool plan_grundy_nd(sg_plan *plan, const sg_team *team)
{
    sg_traversal traversal;
    if (!sg_traversal_lay_out(&traversal, plan))
        return false;
    /* The team has no say in this, so that any team continues a checkpoint. */
    uint64_t general = sg_size_mul(sg_space_region(&plan->space)->count, GENERAL_BYTES_A_CELL);
    if (sg_band_bytes(&traversal, (uint64_t)traversal.rows, 1) > sg_max(general, MODEST_BYTES))
        return false;

    uint64_t bands = (uint64_t)bands_on_a_rank(&traversal, team),
             height = tallest_batch(&traversal, team);
    uint64_t in_all = bands * (uint64_t)working_ranks(&traversal, team);
    uint64_t own =
        sg_band_bytes(&traversal, sg_divide_up((uint64_t)traversal.rows, in_all), height);
    /* One message incoming, one outgoing and one in transit. */
    uint64_t message = in_all > 1 ? sg_size_mul(3 * height, sg_band_message_bytes(&traversal)) : 0;
    plan->bytes_per_rank = sg_size_mul(bands, sg_size_add(own, message));
    return true;
}

static sg_status open_grundy_nd(sg_run *run, sg_error *error)
{
    const sg_team *team = run->team;
    solver *s;
    SG_NEW(run->arena, s, 1, error);
    run->state = s;
    const sg_traversal *traversal = &s->traversal;
    sg_traversal_lay_out(&s->traversal, run->plan);
    int ranks = working_ranks(traversal, team), bands = bands_on_a_rank(traversal, team);
    SG_TRY(sg_buffers_new(&s->outgoing, (uint64_t)team->ranks, run->arena, error));
    SG_NEW(run->arena, s->band, (uint64_t)bands, error);
    for (int i = 0; i < bands; i++)
        SG_TRY(sg_buffers_own(run->arena, error, &s->band[i].incoming, &s->band[i].outgoing));
    if (team->rank >= ranks)
        return SG_OK;
    s->bands = bands;
    sg_indices rows =
        sg_indices_share((sg_indices){0, (uint64_t)traversal->rows}, team->rank, ranks);
    for (int i = 0; i < bands; i++)
        SG_TRY(sg_band_open(&s->band[i], traversal, sg_indices_share(rows, i, bands),
                            tallest_batch(traversal, team), run->arena, error));
    return SG_OK;
}

/* Later bands have larger values and take longer, so they begin first. */
static sg_status solve_band(void *context, uint64_t index, int thread, sg_error *error)
{
    const sg_run *run = context;
    const solver *s = run->state;
    return sg_band_solve(&s->band[(uint64_t)s->bands - 1 - index], run->sinks, thread, error);
}

static sg_status take_turn(solver *s, sg_run *run, sg_error *error)
{
    const sg_team *team = run->team;
    sg_status status = sg_buffer_status(&s->band[0].incoming, error);
    if (status == SG_OK)
        status = sg_team_for(team, (uint64_t)s->bands, solve_band, run, error);
    SG_TRY(sg_team_agree(team, status, error));
    sg_buffer *leaving = &s->outgoing[(team->rank + 1) % team->ranks];
    for (int i = 0; i < s->bands; i++) {
        sg_buffer *next = i + 1 < s->bands ? &s->band[i + 1].incoming : leaving, emptied = *next;
        *next = s->band[i].outgoing;
        s->band[i].outgoing = emptied;
    }
    return sg_team_exchange(team, s->outgoing, &s->band[0].incoming, error);
}

static sg_status step_grundy_nd(sg_run *run, sg_error *error)
{
    solver *s = run->state;
    uint64_t bands = sg_team_sum(run->team, (uint64_t)s->bands);
    uint64_t length = (uint64_t)s->traversal.extent[0];
    uint64_t layers = sg_min(run->budget, length - s->layers_done), end = s->layers_done + layers;
    uint64_t height = sg_min(tallest_batch(&s->traversal, run->team),
                             sg_divide_up(layers, BATCHES_A_BAND * bands));
    for (uint64_t turns = sg_divide_up(layers, height) + bands - 1; turns > 0; turns--) {
        sg_interval batch = {(int64_t)s->layers_done,
                             (int64_t)sg_min(s->layers_done + height, end)};
        if (run->team->rank == 0 && batch.first < batch.end)
            sg_buffer_append(&s->band[0].incoming, &batch, sizeof batch);
        s->layers_done = (uint64_t)batch.end;
        SG_TRY(take_turn(s, run, error));
    }
    run->progress = (sg_progress){end, length, "layers", end == length};
    return SG_OK;
}

static void serialize_grundy_nd(void *state, sg_archive *archive)
{
    solver *s = state;
    if (sg_archive_common(archive, "rays/at", &s->layers_done, sizeof s->layers_done))
        for (int i = 0; i < s->bands; i++)
            sg_band_serialize(&s->band[i], (int64_t)s->layers_done, archive);
}

const sg_solver sg_grundy_nd_solver = {"rays",
                                       plan_grundy_nd,
                                       open_grundy_nd,
                                       step_grundy_nd,
                                       serialize_grundy_nd,
                                       .first_budget = 1,
                                       .takes_over = true};
