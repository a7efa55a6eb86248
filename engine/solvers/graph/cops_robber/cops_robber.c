/* The order of the work. Round t adds the positions that the cops win in t of their moves: first
 * those with the cops to move, then those with the robber to move. A stage goes through the bands,
 * and a run can be saved between any two. */
#include "engine/base/bits.h"
#include "engine/game/placement.h"
#include "engine/solvers/graph/cops_robber/partitioned.h"

#include <stdio.h>
#include <string.h>

/* The band that begins at this largest member has at least SG_PANEL multisets, if so many are left.
 */
static sg_cops_band band_from(const sg_multisets *multisets, uint32_t least)
{
    sg_cops_band band = {least, least, sg_multisets_below(multisets, multisets->size, least), 0, 0};
    while (band.end < multisets->graph->vertices && band.rows < SG_PANEL)
        band.rows = sg_multisets_below(multisets, multisets->size, ++band.end) - band.first;
    return band;
}

static int owner(const sg_cops_robber *s, uint64_t band)
{
    return (int)(band % (uint64_t)s->team->ranks);
}

/* Returns the number of rows that the rank owns, and lists the bands if there is room for them. */
static uint64_t cut_bands(sg_cops_robber *s, int rank)
{
    uint64_t own_rows = 0;
    s->bands = 0;
    for (uint32_t least = 0; least < s->vertices; s->bands++) {
        sg_cops_band band = band_from(s->multisets, least);
        band.own_first = own_rows;
        if (owner(s, s->bands) == rank)
            own_rows += band.rows;
        if (s->band)
            s->band[s->bands] = band;
        least = band.end;
    }
    return own_rows;
}

static sg_cops_robber outline(const sg_plan *plan, const sg_team *team)
{
    const sg_cops_rules *rules = plan->parameters;
    const sg_multisets *multisets = &rules->multisets;
    return (sg_cops_robber){.plan = plan,
                            .rules = rules,
                            .multisets = multisets,
                            .team = team,
                            .kernel = SG_KERNEL_PICK(sg_cat_mouse, plan->request.kernel),
                            .vertices = multisets->graph->vertices,
                            .words = sg_words_for(multisets->graph->vertices),
                            .strip_bytes =
                                sg_words_for(multisets->graph->vertices) * sizeof(uint64_t),
                            .at.best_round = SG_ABSENT};
}

/* Rows of the strip for the multisets of each smaller size, or else a panel of whole rows. */
static uint64_t partial_words(const sg_cops_robber *s)
{
    uint64_t rows = 0;
    for (int size = 0; size < s->multisets->size && !s->rules->is_lazy; size++)
        rows = sg_size_add(rows, sg_multisets_below(s->multisets, size, s->vertices));
    return sg_max(sg_divide_up(sg_size_mul(rows, s->strip_bytes), sizeof(uint64_t)),
                  SG_PANEL * s->words);
}

static uint64_t line_count(const sg_cops_robber *s)
{
    return 64 * s->words * (s->rules->robber_speed > 1 ? 3 : 1);
}

static uint64_t state_bytes(const sg_cops_robber *s)
{
    uint64_t row_bytes = s->words * sizeof(uint64_t);
    uint64_t scratch = sg_size_add(sg_size_mul(partial_words(s), sizeof(uint64_t)),
                                   line_count(s) * sizeof(sg_line) +
                                       sg_cops_depth_rows(s) * s->vertices * sizeof(uint32_t));
    uint64_t rows = sg_size_add(SG_PANEL, sg_size_mul(s->own_rows, s->plan->request.depth ? 3 : 1));
    uint64_t matrices =
        sg_size_add(sg_size_mul(rows, row_bytes), sg_size_mul(sg_cops_all_rows(s), s->strip_bytes));
    return sg_size_add(matrices, sg_size_mul(scratch, (uint64_t)s->team->threads));
}

static bool plan_cops_robber(sg_plan *plan, const sg_team *team)
{
    sg_cops_robber s = outline(plan, team);
    /* Bands grow, but for the last, so the owner of one of the last two has most. */
    cut_bands(&s, 0);
    for (uint64_t band = s.bands - sg_min(s.bands, 2), end = s.bands; band < end; band++)
        s.own_rows = sg_max(s.own_rows, cut_bands(&s, owner(&s, band)));
    plan->bytes_per_rank = state_bytes(&s);
    plan->bytes_may_grow = plan->request.depth;
    if (sg_plan_partitions(plan, team, plan->bytes_per_rank)) {
        uint64_t buffers = sg_cops_partition_plan(&s);
        plan->bytes_per_rank = sg_size_add(state_bytes(&s), buffers);
    }
    return true;
}

static sg_status open_cops_robber(sg_run *run, sg_error *error)
{
    const sg_team *team = run->team;
    sg_arena *arena = run->arena;
    sg_cops_robber *s;
    SG_NEW(arena, s, 1, error);
    *s = outline(run->plan, team);
    run->state = s;
    s->arena = arena;
    SG_NEW(arena, s->band, s->vertices, error);
    s->own_rows = cut_bands(s, team->rank);
    if (run->plan->is_partitioned)
        SG_TRY(sg_cops_partition_open(s, error));
    SG_NEW(arena, s->mark, s->bands, error);
    SG_NEW(arena, s->earlier_mark, s->bands, error);
    SG_NEW(arena, s->won[SG_COPS_MOVE], s->own_rows * s->words, error);
    SG_NEW(arena, s->won[SG_ROBBER_MOVES],
           sg_divide_up(sg_cops_all_rows(s) * s->strip_bytes, sizeof(uint64_t)), error);
    SG_NEW(arena, s->zeros, SG_PANEL * s->words, error);
    SG_NEW(arena, s->scratch, (uint64_t)team->threads, error);
    for (sg_cops_scratch *own = s->scratch; own < s->scratch + team->threads; own++) {
        SG_NEW(arena, own->partial, partial_words(s), error);
        SG_NEW(arena, own->lines, line_count(s), error);
        SG_NEW(arena, own->depths, sg_cops_depth_rows(s) * s->vertices, error);
    }
    return SG_OK;
}

static sg_status add_digits(sg_cops_robber *s, sg_error *error)
{
    for (uint64_t digit = 0; digit < s->at.digits; digit++)
        for (int side = 0; side < 2; side++)
            if (!s->digit[digit][side])
                SG_NEW(s->arena, s->digit[digit][side], s->own_rows * s->words, error);
    return SG_OK;
}

/* A band's rows, where the state is replicated. */
static sg_cops_rows rows_of(const sg_cops_robber *s, const sg_cops_band *band)
{
    return (sg_cops_rows){band->first,
                          band->rows,
                          band->own_first,
                          {s->won[SG_COPS_MOVE] + band->own_first * s->words,
                           s->won[SG_ROBBER_MOVES] + band->first * s->words}};
}

/* The last bands are the largest, so they go first. */
static sg_status work_band(void *context, uint64_t index, int thread, sg_error *error)
{
    const sg_run *run = context;
    const sg_cops_robber *s = run->state;
    uint64_t which = s->bands - 1 - index, *mark = &s->mark[which];
    const sg_cops_band *band = &s->band[which];
    if (*mark != SG_WAITING || owner(s, which) != s->team->rank || sg_step_is_late(run))
        return SG_OK;
    sg_cops_rows rows = rows_of(s, band);
    const sg_cops_scratch *scratch = &s->scratch[thread];
    *mark = SG_UNCHANGED;
    if (s->at.stage == SG_PUSHING)
        return sg_cops_push(run, &rows, thread, error);
    if (s->at.round == 0)
        *mark = sg_add_meetings(s, &rows, (int)s->at.stage, scratch);
    else if (s->at.stage == SG_COPS_MOVE)
        *mark = sg_move_cops(s, band, &rows, scratch);
    else
        *mark = sg_move_robber(s, &rows, scratch);
    return SG_OK;
}

/* Collective. */
static sg_status step_replicated(sg_run *run, sg_error *error)
{
    sg_cops_robber *s = run->state;
    sg_team team = *s->team;
    team.threads = (int)sg_min((uint64_t)team.threads, s->bands);
    memcpy(s->earlier_mark, s->mark, s->bands * sizeof *s->mark);
    sg_status status = sg_team_for(&team, s->bands, work_band, run, error);
    sg_team_reduce(s->team, SG_MAX, s->mark, s->bands);
    for (uint64_t b = 0; b < s->bands; b++)
        if (s->at.stage == SG_ROBBER_MOVES && s->mark[b] >= SG_GAINED &&
            s->earlier_mark[b] == SG_WAITING)
            sg_team_broadcast(s->team, owner(s, b),
                              s->won[SG_ROBBER_MOVES] + s->band[b].first * s->words,
                              s->band[b].rows * s->words * sizeof(uint64_t));
    return status;
}

/* The robber's move needs only the bands in which the cops' move has gained. */
static void end_cops_stage(sg_cops_robber *s)
{
    for (uint64_t b = 0; b < s->bands; b++) {
        if (s->mark[b] >= SG_WINS_EVERYWHERE && s->at.best_round == SG_ABSENT) {
            s->at.best_round = s->at.round;
            s->at.best_multiset = s->mark[b] - SG_WINS_EVERYWHERE;
        }
        s->mark[b] = s->mark[b] >= SG_GAINED ? SG_WAITING : SG_UNCHANGED;
    }
    s->at.stage = SG_ROBBER_MOVES;
}

static sg_status end_robber_stage(sg_cops_robber *s, sg_error *error)
{
    s->at.stage = SG_PUSHING;
    for (uint64_t b = 0; b < s->bands; b++) {
        if (s->mark[b] >= SG_GAINED)
            s->at.stage = SG_COPS_MOVE;
        s->mark[b] = SG_WAITING;
    }
    if (s->at.stage == SG_PUSHING)
        return SG_OK;
    if (++s->at.round >> SG_ROUND_DIGITS)
        return sg_fail(error, SG_BAD_INPUT, "the chase lasts 2^31 rounds; use a smaller graph");
    if (s->plan->request.depth)
        s->at.digits = sg_highest_bit(s->at.round) + 1;
    return add_digits(s, error);
}

static sg_status step_cops_robber(sg_run *run, sg_error *error)
{
    sg_cops_robber *s = run->state;
    SG_TRY((s->partition ? sg_cops_partition_step : step_replicated)(run, error));
    uint64_t done = 0;
    for (uint64_t b = 0; b < s->bands; b++)
        done += s->mark[b] != SG_WAITING;
    if (s->at.stage == SG_PUSHING) {
        run->progress = (sg_progress){done, s->bands, "bands", done == s->bands};
        return SG_OK;
    }
    run->progress = (sg_progress){s->at.round, 0, "rounds", false};
    if (done == s->bands && s->at.stage == SG_ROBBER_MOVES)
        return end_robber_stage(s, error);
    if (done == s->bands)
        end_cops_stage(s);
    return SG_OK;
}

static void serialize_own(const sg_cops_robber *s, sg_archive *archive, const char *name,
                          uint64_t *matrix)
{
    uint64_t row_bytes = s->words * sizeof *matrix;
    if (s->partition) {
        sg_cops_partition_serialize_rows(s, archive, name, matrix);
        return;
    }
    for (const sg_cops_band *band = s->band; band < s->band + s->bands; band++)
        if (owner(s, (uint64_t)(band - s->band)) == s->team->rank)
            sg_archive_range(archive, name, band->first * row_bytes,
                             matrix + band->own_first * s->words, band->rows * row_bytes);
}

static void serialize_strip(const sg_cops_robber *s, sg_archive *archive, const char *name)
{
    sg_indices words = {0, sg_cops_all_rows(s) * s->words};
    if (!archive->restoring)
        words = sg_indices_share(words, s->team->rank, s->team->ranks);
    if (s->partition)
        sg_cops_partition_serialize_strip(s, archive, name);
    else
        sg_archive_range(archive, name, words.first * sizeof(uint64_t),
                         s->won[SG_ROBBER_MOVES] + words.first,
                         (words.end - words.first) * sizeof(uint64_t));
}

static void serialize_cops_robber(void *state, sg_archive *archive)
{
    sg_cops_robber *s = state;
    serialize_strip(s, archive, "squad/runner-moves");
    if (!sg_archive_common(archive, "squad/at", &s->at, sizeof s->at) ||
        !SG_ARCHIVE_CALL(archive, add_digits, s))
        return;
    sg_archive_common(archive, "squad/marks", s->mark, s->bands * sizeof *s->mark);
    serialize_own(s, archive, "squad/squad-moves", s->won[SG_COPS_MOVE]);
    for (unsigned i = 0; i < 2 * s->at.digits; i++) {
        char name[32];
        snprintf(name, sizeof name, "squad/digit/%u", i);
        serialize_own(s, archive, name, s->digit[i / 2][i % 2]);
    }
}

static void report_cops_robber(void *state, json_t *findings)
{
    const sg_cops_robber *s = state;
    json_object_set_new(
        findings, SG_BEST_START,
        s->at.best_round == SG_ABSENT
            ? json_null()
            : json_pack("[II]", (json_int_t)s->at.best_multiset, (json_int_t)s->at.best_round));
}

const sg_solver sg_cops_robber_solver = {
    "squad",          plan_cops_robber,      open_cops_robber,
    step_cops_robber, serialize_cops_robber, .report = report_cops_robber};
