#include "tests/support/solving.h"

#include "engine/solvers/driver.h"
#include "tests/support/check.h"

static void *take(sg_arena *arena, size_t size)
{
    sg_error error;
    void *room = sg_arena_take(arena, 1, size, &error);
    assert_ok(room ? SG_OK : SG_NO_MEMORY);
    return room;
}

const sg_game *open_game(const char *specification, const sg_game_input *input, sg_arena *arena)
{
    sg_error error;
    sg_game *game = take(arena, sizeof *game);
    assert_ok(
        sg_game_open(specification, input ? input : &(sg_game_input){0}, arena, game, &error));
    return game;
}

static solution *begin(const sg_request *request, int threads, sg_arena *arena, sg_run *run)
{
    sg_error error;
    solution *s = take(arena, sizeof *s);
    s->team = sg_team_solo();
    s->team.threads = threads;
    assert_ok(sg_plan_request(request, &s->team, arena, &s->plan, &error));
    assert_ok(sg_totals_open(&s->totals, &s->plan.layout, NULL, &s->team, arena, &error));
    assert_ok(sg_local_table_open(&s->table, &s->plan.layout, &s->team, arena, &error));
    s->totals.sink.next = &s->table.sink;
    assert_ok(sg_run_open(run, &s->plan, &s->team, &s->totals.sink, arena, &error));
    return s;
}

solution *solve(sg_request request, int threads, sg_arena *arena)
{
    sg_error error;
    sg_run run;
    solution *s = begin(&request, threads, arena, &run);
    assert_ok(sg_run_to_end(&run, NULL, NULL, &error));
    return s;
}

static sg_kernel next_fast_kernel(sg_kernel kernel)
{
    do
        kernel = kernel + 1 < SG_KERNELS ? kernel + 1 : SG_KERNEL_PORTABLE;
    while (!sg_kernel_runs_here(kernel));
    return kernel;
}

static void release_arena(void *arena)
{
    sg_arena_release(arena);
}

solution *solve_with_restores(sg_request request, sg_arena *arena)
{
    sg_error error;
    sg_run run;
    sg_arena *current = take(arena, sizeof *current);
    assert_ok(sg_arena_defer(arena, release_arena, current, &error));
    solution *s = begin(&request, 1, current, &run);
    uint64_t steps = 1;
    for (;; steps++) {
        assert_ok(sg_run_step(&run, &error));
        if (run.progress.finished)
            break;
        sg_arena saved = {0};
        sg_archive archive;
        assert_ok(sg_archive_in_memory(&archive, &saved, &error));
        assert_ok(sg_run_serialize(&run, &archive, &error));
        sg_arena_release(current);

        if (request.kernel != SG_KERNEL_PLAIN)
            request.kernel = next_fast_kernel(request.kernel);
        s = begin(&request, 1 + (int)(steps % 2), current, &run);
        archive.restoring = true;
        assert_ok(sg_run_serialize(&run, &archive, &error));
        sg_arena_release(&saved);
    }
    assert_ok(sg_run_to_end(&run, NULL, NULL, &error));
    s->steps = steps;
    return s;
}

uint64_t value_at(const solution *solved, int column, const int64_t *position)
{
    sg_error error;
    int64_t cell[SG_MAX_AXES];
    uint64_t value;
    const sg_reader *reader = &solved->table.reader;
    assert_true(sg_space_cell(&solved->plan.space, position, cell));
    assert_ok(reader->read(reader->state, column, cell, 0, &value, &error));
    return value;
}

void assert_same_solution(const solution *a, const solution *b)
{
    const sg_layout *layout = &a->plan.layout;
    assert_int_equal(layout->columns, b->plan.layout.columns);
    for (int column = 0; column < layout->columns; column++) {
        const uint32_t *left = a->table.values[column], *right = b->table.values[column];
        uint64_t cells = sg_shape_cells(&layout->column[column].shape);
        assert_int_equal(cells, sg_shape_cells(&b->plan.layout.column[column].shape));
        for (uint64_t i = 0; i < cells; i++)
            if (left[i] != right[i])
                fail_msg("%s: cell %ju of /%s is %u and, with %s, %u",
                         a->plan.request.game->canonical, (uintmax_t)i, layout->column[column].name,
                         left[i], sg_kernel_name(b->plan.request.kernel), right[i]);
        assert_memory_equal(&a->totals.sums.tally[column], &b->totals.sums.tally[column],
                            sizeof(sg_tally));
    }
    assert_int_equal(a->totals.checksum, b->totals.checksum);
}

void assert_agrees_with_plain(sg_request request, const char *solver)
{
    sg_arena arena = {0};
    request.kernel = SG_KERNEL_PLAIN;
    const solution *plain = solve(request, 1, &arena);
    for (request.kernel = SG_KERNEL_PORTABLE; request.kernel < SG_KERNELS; request.kernel++)
        for (int threads = 1; threads <= 3 && sg_kernel_runs_here(request.kernel); threads += 2) {
            const solution *fast = solve(request, threads, &arena);
            assert_string_equal(fast->plan.solver->name, solver);
            assert_same_solution(plain, fast);
        }
    request.kernel = SG_KERNEL_PORTABLE;
    assert_same_solution(plain, solve_with_restores(request, &arena));
    sg_arena_release(&arena);
}
