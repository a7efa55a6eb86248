/* The order of the work. Round t adds the positions that the squad wins in t of its moves: first
 * those with the squad to move, then those with the runner to move. A stage goes through the bands,
 * and a run can be saved between any two. */
#include "engine/base/bits.h"
#include "engine/game/placement.h"
#include "engine/solvers/graph/cops_robber/chase.h"

#include <stdio.h>
#include <string.h>

enum { DELIVERING = SG_RUNNER_MOVES + 1, DEPTHS_AT_ONCE = 1 << 16 };

/* The band that begins at this largest member has at least SG_PANEL squads, if so many are left. */
static sg_squad_band band_from(const sg_squads *squads, uint32_t least)
{
    sg_squad_band band = {least, least, sg_squads_below(squads, squads->size, least), 0, 0};
    while (band.end < squads->graph->vertices && band.rows < SG_PANEL)
        band.rows = sg_squads_below(squads, squads->size, ++band.end) - band.first;
    return band;
}

/* Returns the number of rows that the rank owns, and lists the bands if there is room for them. */
static uint64_t cut_bands(sg_chase *chase, int rank)
{
    uint64_t own_rows = 0;
    chase->bands = 0;
    for (uint32_t least = 0; least < chase->vertices; chase->bands++) {
        sg_squad_band band = band_from(chase->squads, least);
        band.own_first = own_rows;
        if (chase->bands % (uint64_t)chase->team->ranks == (uint64_t)rank)
            own_rows += band.rows;
        if (chase->band)
            chase->band[chase->bands] = band;
        least = band.end;
    }
    return own_rows;
}

static sg_chase outline(const sg_plan *plan, const sg_team *team)
{
    const sg_squads *squads = plan->parameters;
    return (sg_chase){.plan = plan,
                      .squads = squads,
                      .team = team,
                      .kernel = SG_KERNEL_PICK(sg_cat_mouse, plan->request.kernel),
                      .vertices = squads->graph->vertices,
                      .words = sg_words_for(squads->graph->vertices),
                      .at.best_round = SG_ABSENT};
}

static uint64_t all_rows(const sg_chase *chase)
{
    return sg_squads_below(chase->squads, chase->squads->size, chase->vertices);
}

static uint64_t partial_rows(const sg_chase *chase)
{
    uint64_t rows = 0;
    for (int size = 0; size < chase->squads->size; size++)
        rows = sg_size_add(rows, sg_squads_below(chase->squads, size, chase->vertices));
    return sg_max(rows, SG_PANEL);
}

static uint64_t depth_rows(const sg_chase *chase)
{
    return chase->plan->request.depth ? sg_divide_up(DEPTHS_AT_ONCE, chase->vertices) : 0;
}

static bool plan_chase(sg_plan *plan, const sg_team *team)
{
    sg_chase chase = outline(plan, team);
    uint64_t own_rows = 0, row_bytes = chase.words * sizeof(uint64_t);
    for (int rank = 0; rank < team->ranks; rank++)
        own_rows = sg_max(own_rows, cut_bands(&chase, rank));
    uint64_t scratch = sg_size_add(sg_size_mul(partial_rows(&chase) + SG_PANEL, row_bytes),
                                   depth_rows(&chase) * chase.vertices * sizeof(uint32_t));
    uint64_t rows = sg_size_add(all_rows(&chase) + SG_PANEL,
                                sg_size_mul(own_rows, plan->request.depth ? 3 : 1));
    plan->bytes_per_rank =
        sg_size_add(sg_size_mul(rows, row_bytes), sg_size_mul(scratch, (uint64_t)team->threads));
    plan->bytes_may_grow = plan->request.depth;
    return true;
}

static sg_status open_chase(const sg_plan *plan, const sg_team *team, sg_arena *arena, void **state,
                            sg_error *error)
{
    sg_chase *chase;
    SG_NEW(arena, chase, 1, error);
    *chase = outline(plan, team);
    *state = chase;
    chase->arena = arena;
    SG_NEW(arena, chase->band, chase->vertices, error);
    chase->own_rows = cut_bands(chase, team->rank);
    SG_NEW(arena, chase->mark, chase->bands, error);
    SG_NEW(arena, chase->earlier_mark, chase->bands, error);
    SG_NEW(arena, chase->won[SG_SQUAD_MOVES], chase->own_rows * chase->words, error);
    SG_NEW(arena, chase->won[SG_RUNNER_MOVES], all_rows(chase) * chase->words, error);
    SG_NEW(arena, chase->zeros, SG_PANEL * chase->words, error);
    SG_NEW(arena, chase->scratch, (uint64_t)team->threads, error);
    for (sg_chase_scratch *own = chase->scratch; own < chase->scratch + team->threads; own++) {
        SG_NEW(arena, own->partial, partial_rows(chase) * chase->words, error);
        SG_NEW(arena, own->lines, 64 * chase->words, error);
        SG_NEW(arena, own->depths, depth_rows(chase) * chase->vertices, error);
    }
    return SG_OK;
}

static sg_status add_digits(sg_chase *chase, sg_error *error)
{
    for (uint64_t digit = 0; digit < chase->at.digits; digit++)
        for (int side = 0; side < 2; side++)
            if (!chase->digit[digit][side])
                SG_NEW(chase->arena, chase->digit[digit][side], chase->own_rows * chase->words,
                       error);
    return SG_OK;
}

/* A win in round t > 0 takes 2t plies with the runner to move, and one fewer with the squad. */
static void assemble_depths(const sg_chase *chase, const sg_squad_band *band, int side,
                            uint64_t row, uint32_t *depths)
{
    const uint64_t *won = sg_band_wins(chase, band, side) + row * chase->words;
    for (uint64_t v = 0; v < chase->vertices; v++)
        depths[v] = 0;
    for (uint64_t digit = 0; digit < chase->at.digits; digit++) {
        const uint64_t *bits = chase->digit[digit][side] + (band->own_first + row) * chase->words;
        for (uint64_t v = 0; v < chase->vertices; v++)
            depths[v] |= (uint32_t)sg_bit_test(bits, v) << (digit + 1);
    }
    for (uint64_t v = 0; v < chase->vertices; v++)
        depths[v] =
            sg_bit_test(won, v) ? depths[v] - (depths[v] && side == SG_SQUAD_MOVES) : UINT32_MAX;
}

static sg_status deliver(const sg_run *run, const sg_squad_band *band, int side, int thread,
                         sg_error *error)
{
    const sg_chase *chase = run->state;
    uint64_t n = chase->vertices, first = (uint64_t)side * all_rows(chase) + band->first;
    for (uint64_t row = 0; row < band->rows; row += SG_PANEL) {
        sg_block block = {
            .encoding = SG_PLANES,
            .origin = {side, (int64_t)(band->first + row), 0},
            .shape = {3, {1, sg_min(SG_PANEL, band->rows - row), n}},
            .stride = {0, chase->words},
            .plane = {sg_band_wins(chase, band, side) + row * chase->words, chase->zeros}};
        SG_TRY(sg_sink_push(run->sinks, &block, thread, error));
    }
    uint32_t *depths = chase->scratch[thread].depths;
    for (uint64_t row = 0, most = depth_rows(chase); most > 0 && row < band->rows; row += most) {
        uint64_t rows = sg_min(most, band->rows - row);
        for (uint64_t i = 0; i < rows; i++)
            assemble_depths(chase, band, side, row + i, depths + i * n);
        SG_TRY(sg_sink_push_range(run->sinks, &chase->plan->layout, 1, (first + row) * n, rows * n,
                                  depths, sizeof *depths, thread, error));
    }
    return SG_OK;
}

static int owner(const sg_chase *chase, uint64_t band)
{
    return (int)(band % (uint64_t)chase->team->ranks);
}

/* The last bands are the largest, so they go first. */
static sg_status work_band(void *context, uint64_t index, int thread, sg_error *error)
{
    const sg_run *run = context;
    const sg_chase *chase = run->state;
    uint64_t which = chase->bands - 1 - index, *mark = &chase->mark[which];
    const sg_squad_band *band = &chase->band[which];
    if (*mark != SG_WAITING || owner(chase, which) != chase->team->rank || sg_step_is_late(run))
        return SG_OK;
    if (chase->at.stage != DELIVERING) {
        *mark = (chase->at.stage == SG_SQUAD_MOVES ? sg_move_squad : sg_move_runner)(
            chase, band, &chase->scratch[thread]);
        return SG_OK;
    }
    *mark = SG_UNCHANGED;
    SG_TRY(deliver(run, band, SG_SQUAD_MOVES, thread, error));
    return deliver(run, band, SG_RUNNER_MOVES, thread, error);
}

/* Collective. Returns the number of bands that are done. */
static uint64_t share_bands(sg_chase *chase)
{
    uint64_t done = 0;
    sg_team_reduce(chase->team, SG_MAX, chase->mark, chase->bands);
    for (uint64_t b = 0; b < chase->bands; b++) {
        done += chase->mark[b] != SG_WAITING;
        if (chase->at.stage == SG_RUNNER_MOVES && chase->mark[b] >= SG_GAINED &&
            chase->earlier_mark[b] == SG_WAITING)
            sg_team_broadcast(chase->team, owner(chase, b),
                              sg_band_wins(chase, &chase->band[b], SG_RUNNER_MOVES),
                              chase->band[b].rows * chase->words * sizeof(uint64_t));
    }
    return done;
}

/* The runner's move needs only the bands in which the squad's has gained. */
static void end_squad_stage(sg_chase *chase)
{
    for (uint64_t b = 0; b < chase->bands; b++) {
        if (chase->mark[b] >= SG_SWEPT && chase->at.best_round == SG_ABSENT) {
            chase->at.best_round = chase->at.round;
            chase->at.best_squad = chase->mark[b] - SG_SWEPT;
        }
        chase->mark[b] = chase->mark[b] >= SG_GAINED ? SG_WAITING : SG_UNCHANGED;
    }
    chase->at.stage = SG_RUNNER_MOVES;
}

static sg_status end_runner_stage(sg_chase *chase, sg_error *error)
{
    chase->at.stage = DELIVERING;
    for (uint64_t b = 0; b < chase->bands; b++) {
        if (chase->mark[b] >= SG_GAINED)
            chase->at.stage = SG_SQUAD_MOVES;
        chase->mark[b] = SG_WAITING;
    }
    if (chase->at.stage == DELIVERING)
        return SG_OK;
    if (++chase->at.round >> SG_ROUND_DIGITS)
        return sg_fail(error, SG_BAD_INPUT, "the chase lasts 2^31 rounds; use a smaller graph");
    if (chase->plan->request.depth)
        chase->at.digits = sg_highest_bit(chase->at.round) + 1;
    return add_digits(chase, error);
}

static sg_status step_chase(sg_run *run, sg_error *error)
{
    sg_chase *chase = run->state;
    sg_team team = *chase->team;
    team.threads = (int)sg_min((uint64_t)team.threads, chase->bands);
    memcpy(chase->earlier_mark, chase->mark, chase->bands * sizeof *chase->mark);
    sg_status status = sg_team_for(&team, chase->bands, work_band, run, error);
    uint64_t done = share_bands(chase);
    if (chase->at.stage == DELIVERING) {
        run->progress = (sg_progress){done, chase->bands, "bands", done == chase->bands};
        return status;
    }
    run->progress = (sg_progress){chase->at.round, 0, "rounds", false};
    if (done == chase->bands && chase->at.stage == SG_RUNNER_MOVES)
        return end_runner_stage(chase, error);
    if (done == chase->bands)
        end_squad_stage(chase);
    return SG_OK;
}

static void serialize_own(const sg_chase *chase, sg_archive *archive, const char *name,
                          uint64_t *matrix)
{
    uint64_t row_bytes = chase->words * sizeof *matrix;
    for (const sg_squad_band *band = chase->band; band < chase->band + chase->bands; band++)
        if (owner(chase, (uint64_t)(band - chase->band)) == chase->team->rank)
            sg_archive_range(archive, name, band->first * row_bytes,
                             matrix + band->own_first * chase->words, band->rows * row_bytes);
}

static void serialize_chase(void *state, sg_archive *archive)
{
    sg_chase *chase = state;
    sg_error error;
    if (!sg_archive_common(archive, "squad/at", &chase->at, sizeof chase->at) ||
        !sg_archive_note(archive, add_digits(chase, &error), &error))
        return;
    sg_archive_common(archive, "squad/marks", chase->mark, chase->bands * sizeof *chase->mark);
    sg_archive_common(archive, "squad/runner-moves", chase->won[SG_RUNNER_MOVES],
                      all_rows(chase) * chase->words * sizeof(uint64_t));
    serialize_own(chase, archive, "squad/squad-moves", chase->won[SG_SQUAD_MOVES]);
    for (unsigned i = 0; i < 2 * chase->at.digits; i++) {
        char name[32];
        snprintf(name, sizeof name, "squad/digit/%u", i);
        serialize_own(chase, archive, name, chase->digit[i / 2][i % 2]);
    }
}

static void report_chase(void *state, json_t *findings)
{
    const sg_chase *chase = state;
    json_object_set_new(findings, SG_BEST_START,
                        chase->at.best_round == SG_ABSENT
                            ? json_null()
                            : json_pack("[II]", (json_int_t)chase->at.best_squad,
                                        (json_int_t)chase->at.best_round));
}

const sg_solver sg_cops_robber_solver = {"squad",    plan_chase,      open_chase,
                                         step_chase, serialize_chase, .report = report_chase};
