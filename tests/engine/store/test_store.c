/* Made-up tables go through the writer in scrambled blocks. They are read back by HDF5's own
 * filters, by the reader cell by cell, and by a replay. */
#include "engine/graph/generators.h"
#include "engine/store/compose.h"
#include "engine/store/file_table.h"
#include "engine/store/hdf.h"
#include "engine/store/result.h"
#include "engine/table/totals.h"
#include "tests/support/archive.h"
#include "tests/support/check.h"

#include <ftw.h>
#include <stdio.h>

enum { STEPS = 4, LEAST_BLOCK = 64 };

typedef struct {
    sg_column column;
    uint64_t largest;   /* values climb to this along the table */
    uint64_t one_in;    /* of a list: how rare its entries are; 0 for none */
    uint64_t block;     /* cells, at most */
    bool tight, resume; /* no memory for unfinished chunks; a restore after every step */
    int surplus;        /* blocks pushed twice, or if negative left out */
    const sg_space *space;
    const sg_graph *graph;

    sg_arena arena;
    sg_layout layout;
    sg_team team;
    sg_buffer blocks;
    const sg_block *step;
    sg_writer *writer;
    uint64_t seed;
    char folder[40], path[64];
    sg_result result;
} trial;

static uint64_t value_of(const trial *t, uint64_t index)
{
    uint64_t hash = sg_mix(index + 1), cells = sg_shape_cells(&t->column.shape);
    if (t->column.role == SG_P_POSITIONS)
        return t->one_in > 0 && hash % t->one_in == 0;
    if (t->column.role == SG_OUTCOME)
        return hash % 4;
    if (index == cells - 1)
        return t->largest;
    return hash % 50 == 0 ? SG_ABSENT : (hash >> 8) % (index < cells / 2 ? 100 : t->largest);
}

static uint64_t value_in(const trial *t, const sg_block *block, uint64_t i, int64_t *cell)
{
    sg_shape_cell(&block->shape, i, cell);
    for (int axis = 0; axis < block->shape.axes; axis++)
        cell[axis] += block->origin[axis];
    return value_of(t, sg_shape_index(&t->column.shape, cell));
}

static void *room(trial *t, uint64_t count, uint64_t size)
{
    sg_error error;
    void *taken = sg_arena_take(&t->arena, count + 1, size, &error);
    assert_ok(taken ? SG_OK : SG_NO_MEMORY);
    return taken;
}

/* In the narrowest width or a wider one, and with the first or the last axis varying fastest. */
static void fill_integers(trial *t, sg_block *block)
{
    uint64_t cells = sg_shape_cells(&block->shape), stride = 1;
    int64_t cell[SG_MAX_AXES];
    block->width = 1U << sg_random_below(&t->seed, 4);
    for (uint64_t i = 0; i < cells; i++)
        while (value_in(t, block, i, cell) + 1 > sg_low_bits(8 * block->width))
            block->width *= 2;
    bool mirrored = sg_random_below(&t->seed, 2);
    for (int i = 0; i < block->shape.axes; i++) {
        int axis = mirrored ? i : block->shape.axes - 1 - i;
        block->stride[axis] = stride;
        stride *= block->shape.extent[axis];
    }
    void *values = room(t, cells, block->width);
    for (uint64_t i = 0; i < cells; i++) {
        uint64_t value = value_in(t, block, i, cell), place = 0;
        for (int axis = 0; axis < block->shape.axes; axis++)
            place += (uint64_t)(cell[axis] - block->origin[axis]) * block->stride[axis];
        sg_value_set(values, block->width, place, value);
    }
    block->values = values;
}

static void fill_planes(trial *t, sg_block *block)
{
    int last = block->shape.axes - 1;
    uint64_t length = block->shape.extent[last], words = sg_words_for(length), stride = words;
    for (int axis = last - 1; axis >= 0; stride *= block->shape.extent[axis--])
        block->stride[axis] = stride;
    block->encoding = SG_PLANES;
    for (unsigned bit = 0; bit < 2; bit++) {
        uint64_t *plane = room(t, stride, 8);
        int64_t cell[SG_MAX_AXES];
        for (uint64_t i = 0; i < sg_shape_cells(&block->shape); i++)
            if (value_in(t, block, i, cell) >> bit & 1)
                sg_bit_set(plane + i / length * words, i % length);
        block->plane[bit] = plane;
    }
}

static void fill_list(trial *t, sg_block *block)
{
    uint64_t cells = sg_shape_cells(&block->shape), axes = (uint64_t)block->shape.axes;
    int64_t *list = room(t, cells, 8 * axes);
    for (uint64_t i = 0; i < cells; i++)
        block->listed += value_in(t, block, i, list + block->listed * axes);
    block->encoding = SG_P_LIST;
    block->list = list;
}

/* Cuts a box at random places; for a list, only so that the table order is unbroken. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the box is cut */
static void cut(trial *t, sg_block box)
{
    bool is_list = t->column.role == SG_P_POSITIONS;
    if (sg_shape_cells(&box.shape) <= t->block) {
        bool plainly = sg_random_below(&t->seed, 2) || (!is_list && t->column.role != SG_OUTCOME);
        (plainly ? fill_integers : is_list ? fill_list : fill_planes)(t, &box);
        sg_buffer_append(&t->blocks, &box, sizeof box);
        return;
    }
    int axis = is_list ? 0 : (int)sg_random_below(&t->seed, (uint64_t)box.shape.axes);
    while (box.shape.extent[axis] == 1)
        axis = (axis + 1) % box.shape.axes;
    sg_block rest = box;
    box.shape.extent[axis] = 1 + sg_random_below(&t->seed, rest.shape.extent[axis] - 1);
    rest.shape.extent[axis] -= box.shape.extent[axis];
    rest.origin[axis] += (int64_t)box.shape.extent[axis];
    cut(t, box);
    cut(t, rest);
}

static sg_status push(void *context, uint64_t index, int thread, sg_error *error)
{
    const trial *t = context;
    return sg_sink_push(&t->writer->sink, &t->step[index], thread, error);
}

static void open_writer(trial *t, int threads)
{
    sg_error error;
    sg_team *team = room(t, 1, sizeof *team);
    *team = sg_team_solo();
    team->threads = threads;
    t->writer = room(t, 1, sizeof *t->writer);
    assert_ok(sg_writer_open(t->writer, &t->layout, t->path, t->resume ? t->folder : NULL, team,
                             &t->arena, &error));
    if (t->tight)
        t->writer->budget = 0;
}

/* The old writer goes on a little after it is saved, as a run does before it is killed. */
static void resume(trial *t, int threads)
{
    sg_error error;
    sg_archive archive;
    assert_ok(sg_archive_in_memory(&archive, &t->arena, &error));
    t->writer->sink.serialize(t->writer, &archive);
    assert_ok(sg_sink_push(&t->writer->sink, t->blocks.data, 0, &error));
    assert_ok(sg_writer_flush(t->writer, &error));
    open_writer(t, threads);
    archive.restoring = true;
    t->writer->sink.serialize(t->writer, &archive);
    assert_int_equal(archive.status, SG_OK);
}

static sg_status write_table(trial *t, sg_error *error)
{
    snprintf(t->folder, sizeof t->folder, P_tmpdir "/sprague-test-XXXXXX");
    assert_non_null(mkdtemp(t->folder));
    snprintf(t->path, sizeof t->path, "%s/table.h5", t->folder);
    t->layout = (sg_layout){1, {t->column}};
    if (sg_shape_cells(&t->column.shape) > 0)
        cut(t, (sg_block){.shape = t->column.shape});
    if (t->surplus > 0) {
        sg_block again = *(sg_block *)t->blocks.data;
        sg_buffer_append(&t->blocks, &again, sizeof again);
    }
    sg_block *blocks = t->blocks.data;
    uint64_t count = t->blocks.size / sizeof *blocks;
    for (uint64_t i = count; i > 1; i--) {
        sg_block *other = &blocks[sg_random_below(&t->seed, i)], moved = *other;
        *other = blocks[i - 1];
        blocks[i - 1] = moved;
    }
    count -= t->surplus < 0;

    open_writer(t, 3);
    for (int step = 0; step < STEPS && count > 0; step++) {
        uint64_t first = sg_share_start(count, step, STEPS);
        t->step = blocks + first;
        SG_TRY(sg_team_for(t->writer->team, sg_share_start(count, step + 1, STEPS) - first, push, t,
                           error));
        if (t->resume)
            resume(t, 1 + step % 3);
    }
    sg_contents contents = {t->space, t->graph, json_object(),
                            .record = json_pack("{s{}}", "request")};
    SG_TRY(sg_json_own(contents.attributes, &t->arena, error));
    SG_TRY(sg_json_own(contents.record, &t->arena, error));
    sg_record_set_request(json_object_get(contents.record, "request"),
                          &(sg_request){.game = &(sg_game){.graph = t->graph}, .bounds = {1, {7}}});
    return sg_compose(t->writer, &contents, t->path, error);
}

/* By the library alone. Gives the number of values, too. */
static const uint64_t *read_dataset(trial *t, const char *name, uint64_t *count)
{
    hid_t id = H5Dopen2(t->result.file->id, name, H5P_DEFAULT), space = H5Dget_space(id);
    hid_t type = H5Dget_type(id);
    assert_true(type >= 0);
    *count = (uint64_t)H5Sget_simple_extent_npoints(space);
    uint64_t *values = room(t, *count, 8);
    assert_true(H5Dread(id, H5Tget_sign(type) == H5T_SGN_2 ? H5T_NATIVE_INT64 : H5T_NATIVE_UINT64,
                        H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
    H5Tclose(type);
    H5Sclose(space);
    return values;
}

static void assert_library_reads(trial *t, unsigned bits)
{
    uint64_t count, used = 0;
    const uint64_t *stored = read_dataset(t, t->column.name, &count);
    for (uint64_t index = 0; index < sg_shape_cells(&t->column.shape); index++) {
        int64_t position[SG_MAX_AXES];
        if (t->column.role != SG_P_POSITIONS) {
            assert_int_equal(stored[used++], value_of(t, index) & sg_low_bits(bits));
        } else if (value_of(t, index)) {
            sg_shape_cell(&t->column.shape, index, position);
            if (t->space)
                t->space->unrank(t->space, index, position);
            for (int i = 0; i < (t->space ? t->space->dimensions : t->column.shape.axes); i++)
                assert_int_equal(stored[used++], position[i]);
        }
    }
    assert_int_equal(used, count);
}

static sg_status probe(void *context, uint64_t turn, int thread, sg_error *error)
{
    const trial *t = context;
    uint64_t index = sg_mix(turn) % sg_shape_cells(&t->column.shape), value;
    int64_t cell[SG_MAX_AXES];
    sg_shape_cell(&t->column.shape, index, cell);
    SG_TRY(t->result.reader.read(t->result.reader.state, 0, cell, thread, &value, error));
    if (value != value_of(t, index))
        return sg_fail(error, SG_DAMAGED, "a wrong value at index %llu", (unsigned long long)index);
    return SG_OK;
}

/* Each of three ranks in turn replays its share. */
static void assert_replay_adds_up(trial *t)
{
    sg_error error;
    sg_totals totals;
    sg_tally expected = {0};
    for (uint64_t i = 0; i < t->blocks.size / sizeof(sg_block); i++)
        sg_tally_block_plain(&expected, &t->column, (sg_block *)t->blocks.data + i);
    assert_ok(sg_totals_open(&totals, &t->result.layout, NULL, &t->team, &t->arena, &error));
    for (t->team.ranks = 3; t->team.rank < 3; t->team.rank++)
        assert_ok(t->result.reader.replay(t->result.reader.state, &totals.sink, &error));
    t->team.rank = 0;
    t->team.ranks = 1;
    assert_ok(totals.sink.finish(&totals, &error));
    assert_int_equal(totals.checksum, sg_checksum(&t->layout, &expected));
}

static void write_and_read(trial *t, unsigned bits)
{
    sg_error error;
    assert_ok(write_table(t, &error));
    t->team = sg_team_solo();
    t->team.threads = 3;
    assert_ok(sg_result_open(&t->result, t->path, &t->team, &t->arena, &error));
    assert_int_equal(t->result.bits[0], bits);
    assert_int_equal(t->result.request.bounds.to[0], 7);
    assert_ok(sg_file_table_check(&t->result.reader, &error));
    assert_library_reads(t, bits);
    assert_ok(sg_team_for(&t->team, t->blocks.size > 0 ? 2000 : 0, probe, t, &error));
    assert_replay_adds_up(t);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

static void end(trial *t)
{
    sg_arena_release(&t->arena);
    sg_buffer_release(&t->blocks);
    assert_int_equal(nftw(t->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
}

/* In small blocks and in one; with no memory to wait for neighbours; and with restores. */
static void assert_survives(trial model, unsigned bits)
{
    for (int way = 0; way < 4; way++) {
        trial t = model;
        t.seed = (uint64_t)way;
        t.block = way == 0 ? UINT64_MAX : sg_shape_cells(&t.column.shape) / 20 + LEAST_BLOCK;
        t.tight = way == 2;
        t.resume = way == 3;
        write_and_read(&t, bits);
        end(&t);
    }
}

static void boxes_of_any_shape_come_back(void **state)
{
    (void)state;
    const sg_shape shapes[] = {
        {1, {1}},        {1, {65537}},    {2, {257, 513}},     {2, {3, 50000}},
        {2, {50000, 3}}, {2, {256, 256}}, {4, {5, 30, 31, 32}}};
    for (size_t i = 0; i < SG_COUNT_OF(shapes); i++)
        assert_survives((trial){{.name = "grundy", SG_GRUNDY, shapes[i]}, .largest = 1000}, 16);
}

static void the_type_is_the_narrowest_that_leaves_room_for_absent(void **state)
{
    (void)state;
    const uint64_t cases[][3] = {{254, 8, 1 << 20},       {255, 16, 0},
                                 {65534, 16, 0},          {65535, 32, 300},
                                 {UINT32_MAX - 1, 32, 0}, {UINT32_MAX, 64, 0}};
    for (size_t i = 0; i < SG_COUNT_OF(cases); i++)
        assert_survives(
            (trial){{.name = "depth", SG_DEPTH, {2, {520, 130}}, .likely_largest = cases[i][2]},
                    .largest = cases[i][0]},
            (unsigned)cases[i][1]);
}

static void outcomes_take_two_bits(void **state)
{
    (void)state;
    const sg_shape shapes[] = {{3, {2, 5, 5}},    {3, {2, 301, 301}}, {3, {2, 9, 2049}},
                               {3, {2, 3, 2048}}, {2, {70, 1030}},    {1, {7}}};
    for (size_t i = 0; i < SG_COUNT_OF(shapes); i++)
        assert_survives(
            (trial){.column = {.name = "outcome", SG_OUTCOME, shapes[i], {"a", "b", "c", "d"}}}, 2);
}

/* One rank's round holds 4096 pieces at most. */
static void a_table_of_many_chunks_takes_several_rounds(void **state)
{
    (void)state;
    trial t = {{.name = "outcome", SG_OUTCOME, {3, {4300, 1, 9}}}, .block = 20, .tight = true};
    write_and_read(&t, 2);
    end(&t);
}

static void lists_come_back_in_ascending_order(void **state)
{
    (void)state;
    const uint64_t rarities[] = {0, 1, 2, 5000};
    for (size_t i = 0; i < SG_COUNT_OF(rarities); i++)
        assert_survives((trial){{.name = "p_positions", SG_P_POSITIONS, {3, {7, 100, 101}}},
                                .one_in = rarities[i]},
                        64);
}

static void sweep_columns_have_64_bits_even_when_empty(void **state)
{
    (void)state;
    assert_survives(
        (trial){{.name = "sweep/period", SG_OTHER, {1, {900}}}, .largest = UINT64_MAX - 1}, 64);
    assert_survives((trial){{.name = "sweep/variables/a", SG_OTHER, {1, {900}}}, .largest = 100},
                    64);
    assert_survives((trial){.column = {.name = "sweep/period", SG_OTHER, {1, {0}}}}, 64);
    assert_survives((trial){{.name = "sweep/variables/S", SG_OTHER, {2, {9000, 9}}}, .largest = 2},
                    8);
}

static void unrank_pair(const sg_space *space, uint64_t index, int64_t *position)
{
    (void)space;
    position[0] = (int64_t)index / 7;
    position[1] = (int64_t)index % 7 - 3;
}

static void a_space_that_is_not_a_box_has_its_positions_written_out(void **state)
{
    (void)state;
    const sg_space space = {
        .dimensions = 2, .shape = {1, {140000}}, .count = 140000, .unrank = unrank_pair};
    assert_survives(
        (trial){{.name = "p_positions", SG_P_POSITIONS, space.shape}, .one_in = 2, .space = &space},
        64);

    trial t = {
        {.name = "grundy", SG_GRUNDY, space.shape}, .largest = 9, .block = 9999, .space = &space};
    write_and_read(&t, 8);
    uint64_t count;
    const uint64_t *positions = read_dataset(&t, "positions", &count);
    assert_int_equal(count, 2 * space.count);
    for (uint64_t i = 0; i < space.count; i++)
        assert_int_equal(7 * positions[2 * i] + positions[2 * i + 1] + 3, i);
    end(&t);
}

static void a_graph_comes_back_with_its_weights(void **state)
{
    (void)state;
    sg_error error;
    sg_graph graph;
    trial t = {{.name = "grundy", SG_GRUNDY, {1, {5}}}, .largest = 9, .block = 5, .graph = &graph};
    assert_ok(sg_graph_generate("random:30000,40000,1", &(sg_graph_options){0}, &t.arena, &graph,
                                &error));
    graph.weights = graph.vertex_weights = (const int32_t *)graph.to;
    write_and_read(&t, 8);
    const sg_graph *stored;
    assert_ok(sg_result_graph(&t.result, &t.arena, &stored, &error));
    assert_int_equal(stored->edges, 40000);
    assert_string_equal(stored->labels[29999], graph.labels[29999]);
    assert_memory_equal(stored->first, graph.first, 30001 * sizeof *graph.first);
    assert_memory_equal(stored->to, graph.to, 80000 * sizeof *graph.to);
    assert_memory_equal(stored->weights, graph.weights, 80000 * sizeof *graph.weights);
    end(&t);
}

static void a_missing_or_repeated_cell_is_an_error(void **state)
{
    (void)state;
    for (int way = 0; way < 8; way++) {
        sg_error error;
        trial t = {{.name = "values", way & 1 ? SG_GRUNDY : SG_P_POSITIONS, {2, {300, 300}}},
                   .largest = 9,
                   .one_in = 9,
                   .block = 3000,
                   .tight = way & 2,
                   .surplus = way & 4 ? 1 : -1};
        assert_int_equal(write_table(&t, &error), SG_SYSTEM);
        assert_non_null(strstr(error.text, way & 4 ? "is repeated" : "is missing"));
        end(&t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_of_any_shape_come_back),
        cmocka_unit_test(the_type_is_the_narrowest_that_leaves_room_for_absent),
        cmocka_unit_test(outcomes_take_two_bits),
        cmocka_unit_test(a_table_of_many_chunks_takes_several_rounds),
        cmocka_unit_test(lists_come_back_in_ascending_order),
        cmocka_unit_test(sweep_columns_have_64_bits_even_when_empty),
        cmocka_unit_test(a_space_that_is_not_a_box_has_its_positions_written_out),
        cmocka_unit_test(a_graph_comes_back_with_its_weights),
        cmocka_unit_test(a_missing_or_repeated_cell_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
