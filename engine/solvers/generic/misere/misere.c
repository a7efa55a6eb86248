/* Takes the sums of a task in turn, by either search. */
#include "engine/game/modifiers.h"
#include "engine/solvers/generic/misere/state.h"
#include "engine/solvers/generic/search/search.h"

#include <inttypes.h>

enum { FIRST_WORK = 256 };

typedef struct {
    sg_misere_task task;
    const sg_misere_method *method;
    sg_misere_state *state;
    sg_buffer values; /* as words, SG_UNVALUED for a sum that is no position */
    sg_buffer genus;
    sg_buffer parts, sum; /* in hand */
    uint64_t pushed;
} misere;

static void position_of_table(const void *context, uint64_t index, sg_buffer *parts)
{
    const sg_space *space = context;
    int64_t position[SG_MAX_COORDINATES];
    space->unrank(space, index, position);
    sg_buffer_append(parts, position, (size_t)space->dimensions * sizeof *position);
}

/* The table of a game that is searched in normal play is not closed under moves. */
sg_misere_task sg_misere_task_of_table(const sg_game *game, const sg_space *space)
{
    const sg_modified *rules = game->play.modified;
    return (sg_misere_task){
        game, space->count, position_of_table, space,
        .region = rules && sg_is_searched(&rules->base) ? NULL : sg_space_region(space)};
}

static sg_status open_task(sg_misere_task task, sg_kernel kernel, sg_arena *arena, void **state,
                           sg_error *error)
{
    misere *m;
    SG_NEW(arena, m, 1, error);
    *state = m;
    m->task = task;
    m->method = kernel == SG_KERNEL_PLAIN ? &sg_search_by_definition : &sg_search_by_genus;
    SG_TRY(sg_buffers_own(arena, error, &m->values, &m->genus, &m->parts, &m->sum));
    return m->method->open(&m->task, arena, &m->state, error);
}

/* Leaves `sum` empty if it is no position. */
static sg_status take_sum(misere *m, uint64_t index, sg_error *error)
{
    const sg_game *game = m->task.game;
    m->parts.size = m->sum.size = 0;
    m->task.sum(m->task.context, index, &m->parts);
    SG_TRY(sg_buffer_status(&m->parts, error));
    uint64_t count = m->parts.size / sizeof(int64_t) / (uint64_t)game->dimensions;
    if (count == 1 && !sg_game_has(game, m->parts.data))
        return SG_OK;
    return sg_misere_parts_enter(m->state, m->parts.data, count, &m->sum, error);
}

static bool is_searching(const misere *m)
{
    return sg_word_count(&m->values) < m->task.count &&
           (m->task.most_work == 0 || m->state->work < m->task.most_work);
}

static sg_status search_some(misere *m, uint64_t budget, sg_error *error)
{
    sg_misere_state *state = m->state;
    state->until = sg_min(state->work + budget, m->task.most_work ? m->task.most_work : UINT64_MAX);
    while (is_searching(m) && state->work < state->until) {
        uint32_t value = SG_UNVALUED;
        SG_TRY(take_sum(m, sg_word_count(&m->values), error));
        if (m->sum.size > 0)
            SG_TRY(m->method->advance(state, m->sum.data, &value, error));
        if (m->sum.size > 0 && value == SG_UNVALUED)
            break;
        SG_TRY(sg_buffer_put(&m->values, &value, sizeof value, error));
        state->work += 1 + sg_word_count(&m->sum);
    }
    if (is_searching(m) || !m->task.wants_genus)
        return SG_OK;
    SG_TRY(take_sum(m, 0, error));
    return m->method->find_genus(state, m->sum.data, &m->genus, error);
}

static sg_status step_search(sg_run *run, sg_error *error)
{
    misere *m = run->state;
    sg_status status = search_some(m, run->budget, error);
    run->progress = (sg_progress){m->state->positions.count, 0, "positions", !is_searching(m)};
    if (status != SG_NO_MEMORY)
        return status;
    sg_error cause = *error;
    sg_error_set(error,
                 "%.200s after %" PRIu64
                 " whole positions of misère play (for an octal game, try 'sprague quotient')",
                 cause.text, m->state->positions.count);
    return status;
}

static uint64_t value_at(const misere *m, uint64_t index)
{
    uint32_t value = *sg_word_at(&m->values, index);
    return value == SG_UNVALUED ? SG_ABSENT : value;
}

static void push_values(const void *context, uint64_t first, uint64_t count,
                        uint32_t *const *columns)
{
    const sg_run *run = context;
    bool marks_p = run->plan->layout.column[0].role == SG_P_POSITIONS;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t value = value_at(run->state, first + i);
        columns[0][i] = marks_p && value != SG_ABSENT ? value == 0 : (uint32_t)value;
    }
}

static sg_status step_table(sg_run *run, sg_error *error)
{
    misere *m = run->state;
    sg_status status = is_searching(m) ? step_search(run, error)
                                       : sg_step_push(run, push_values, run, &m->pushed, error);
    run->progress =
        (sg_progress){m->state->positions.count, 0, "positions", m->pushed == m->task.count};
    return status;
}

static void serialize_misere(void *state, sg_archive *archive)
{
    misere *m = state;
    m->method->serialize(m->state, archive); /* first, since it fails on the other's checkpoint */
    sg_archive_common(archive, "misere/pushed", &m->pushed, sizeof m->pushed);
    sg_archive_common(archive, "misere/work", &m->state->work, sizeof m->state->work);
    sg_serialize_words(&m->values, "misere/values", archive);
    sg_list_table_serialize(&m->state->parts, "misere/parts", archive);
    sg_list_table_serialize(&m->state->positions, "misere/positions", archive);
}

/* Each position of the table is at least a value and a part. */
static bool plan_table(sg_plan *plan, const sg_team *team)
{
    (void)team;
    uint64_t each = (uint64_t)plan->space.dimensions * sizeof(int64_t) + 5 * sizeof(uint32_t);
    plan->bytes_per_rank = sg_size_mul(plan->space.count - plan->space.holes, each);
    plan->bytes_may_grow = true;
    return true;
}

static sg_status open_table(sg_run *run, sg_error *error)
{
    return open_task(sg_misere_task_of_table(run->plan->request.game, &run->plan->space),
                     run->plan->request.kernel, run->arena, &run->state, error);
}

const sg_solver sg_misere_solver = {"misere",   plan_table,       open_table,
                                    step_table, serialize_misere, .first_budget = FIRST_WORK};

const sg_solver sg_plain_misere_solver = {"misere-plain",   plan_table,
                                          open_table,       step_table,
                                          serialize_misere, .first_budget = FIRST_WORK};

sg_status sg_misere_open(sg_misere_task task, sg_kernel kernel, sg_arena *arena, sg_plan *plan,
                         sg_error *error)
{
    sg_solver *solver;
    SG_NEW(arena, solver, 1, error);
    *solver = (sg_solver){sg_misere_solver_for(kernel)->name, .step = step_search,
                          .serialize = serialize_misere, .first_budget = FIRST_WORK};
    *plan = (sg_plan){.request = {task.game, .kernel = kernel},
                      .space.count = task.count,
                      .solver = solver,
                      .bytes_may_grow = true};
    return open_task(task, kernel, arena, &plan->state, error);
}

uint64_t sg_misere_valued(const sg_plan *plan)
{
    return sg_word_count(&((const misere *)plan->state)->values);
}

uint64_t sg_misere_value(const sg_plan *plan, uint64_t index)
{
    return value_at(plan->state, index);
}

void sg_misere_print_genus(const sg_plan *plan, sg_buffer *text)
{
    const sg_buffer *genus = &((const misere *)plan->state)->genus;
    const uint32_t *term = sg_word_at(genus, 1);
    uint64_t length = sg_word_count(genus) - 1;
    while (length > 2 && term[length - 1] == term[length - 3])
        length--;
    bool is_list = false;
    for (uint64_t n = 0; n < length; n++)
        is_list |= term[n] > 9;
    sg_buffer_print(text, "%" PRIu32 "^%s", *sg_word_at(genus, 0), is_list ? "[" : "");
    for (uint64_t n = 0; n < length; n++)
        sg_buffer_print(text, "%s%" PRIu32, is_list && n > 0 ? "," : "", term[n]);
    sg_buffer_print(text, "%s", is_list ? "]" : "");
}
