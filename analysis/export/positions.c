#include "analysis/export/export.h"

#include "analysis/check/scope.h"
#include "analysis/pursuit.h"
#include "engine/store/file_table.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const sg_export *job;
    int end_column;
    int pieces; /* that have a column each: one token on a graph, or those of a pursuit */
    /* The cells to visit, and where the space is not a box, the heaps to keep. */
    int64_t first[SG_MAX_AXES], last[SG_MAX_AXES];
    bool keeps_heaps;
    sg_scope *scope; /* NULL without formulas */
} listing;

/* Several cops share one cell, unless the layout is by pieces. */
static int count_pieces(const sg_export *job)
{
    const sg_game *game = job->game;
    const sg_space *space = job->space;
    if (sg_is_pursuit(game, space)) {
        int count = sg_pursuit_pieces(game, (int64_t[3]){0}, (uint32_t[SG_MOST_PIECES]){0});
        return count == 2 || job->layout == SG_AS_PIECES ? count : 0;
    }
    return game->domain.kind == SG_ON_GRAPH && !game->play.players && space->is_box &&
           space->dimensions == 1 && space->count == game->graph->vertices;
}

/* A range is of the heaps or the vertices, never of a turn or a pass; failing those, of indices. */
static sg_status apply_range(listing *list, sg_error *error)
{
    const sg_export *job = list->job;
    const sg_space *space = job->space;
    int turns = space->is_box && job->game->domain.kind == SG_ON_GRAPH && job->game->play.players;
    list->keeps_heaps = !space->is_box && space->heaps > 0 && sg_game_prints_coordinates(job->game);
    int ranged = space->is_box || list->keeps_heaps ? space->heaps - turns : 1;
    if (job->range.count > 1 && job->range.count != ranged)
        return sg_fail(error, SG_BAD_INPUT, "--range has %d parts, and this table takes %s%d",
                       job->range.count, ranged > 1 ? "1 or " : "", ranged);
    for (int axis = 0; axis < space->shape.axes; axis++) {
        list->last[axis] = (int64_t)space->shape.extent[axis] - 1;
        if (!list->keeps_heaps && axis >= turns && axis - turns < ranged)
            SG_TRY(sg_export_interval(job, axis - turns, 0, list->last[axis], &list->first[axis],
                                      &list->last[axis], error));
    }
    return SG_OK;
}

static bool is_wanted(const listing *list, const int64_t *cell, const int64_t *position)
{
    const sg_range *range = &list->job->range;
    const sg_space *space = list->job->space;
    for (int axis = 0; axis < space->shape.axes; axis++)
        if (cell[axis] < list->first[axis] || cell[axis] > list->last[axis])
            return false;
    for (int heap = 0; list->keeps_heaps && range->count > 0 && heap < space->heaps; heap++) {
        int place = range->count == 1 ? 0 : heap;
        if (position[heap] < range->first[place] || position[heap] > range->last[place])
            return false;
    }
    return sg_game_has(list->job->game, position);
}

static void head_position(const listing *list)
{
    const sg_game *game = list->job->game;
    sg_sheet *sheet = list->job->sheet;
    int coordinates = game->dimensions - sg_game_has_pass(game);
    if (list->pieces >= 2) {
        const char *name = game->play.players->names[0];
        sg_sheet_heading(sheet, false, "turn");
        if (list->job->layout == SG_AS_PIECES && sg_game_placement(game)) /* from "cops" */
            for (int i = 1; i < list->pieces; i++)
                sg_sheet_heading(sheet, false, "%.*s_%d", (int)strlen(name) - 1, name, i);
        else
            sg_sheet_heading(sheet, false, "%s", name);
        sg_sheet_heading(sheet, false, "%s", game->play.players->names[1]);
    } else if (!sg_game_prints_coordinates(game)) {
        sg_sheet_heading(sheet, false, list->pieces ? "vertex" : "position");
    } else {
        for (int i = 0; i < coordinates; i++)
            if (coordinates > 3)
                sg_sheet_heading(sheet, true, "h%d", i + 1);
            else
                sg_sheet_heading(sheet, true, "%c", coordinates == 1 ? 'n' : 'x' + i);
        if (sg_game_has_pass(game))
            sg_sheet_heading(sheet, true, "pass");
    }
}

static void write_position(listing *list, const int64_t *position)
{
    const sg_game *game = list->job->game;
    sg_sheet *sheet = list->job->sheet;
    uint32_t vertices[SG_MOST_PIECES];
    vertices[0] = (uint32_t)position[0];
    if (list->pieces >= 2) {
        sg_sheet_cell(sheet, SG_TEXT_CELL,
                      game->play.players->names[sg_game_mover(game, position)]);
        sg_pursuit_pieces(game, position, vertices);
    }
    for (int i = 0; i < list->pieces; i++)
        sg_sheet_cell(sheet, SG_TEXT_CELL, game->graph->labels[vertices[i]]);
    for (int i = 0; sg_game_prints_coordinates(game) && i < game->dimensions; i++)
        sg_sheet_integer(sheet, position[i]);
    if (!sg_game_prints_coordinates(game) && !list->pieces) {
        sheet->cell.size = 0;
        sg_game_print(game, position, &sheet->cell);
        sg_sheet_cell(sheet, SG_TEXT_CELL, sg_buffer_text(&sheet->cell));
    }
}

static sg_status write_value(const sg_export *job, int column, const int64_t *cell, sg_error *error)
{
    uint64_t value;
    SG_TRY(sg_export_read(job, column, cell, &value, error));
    sg_export_value(job, &job->file->layout.column[column], value);
    return SG_OK;
}

static sg_status open_scope(listing *list, sg_error *error)
{
    const sg_export *job = list->job;
    sg_claim *claim;
    sg_name names[SG_SCOPE_NAMES];
    SG_NEW(job->arena, claim, 1, error);
    SG_NEW(job->arena, list->scope, 1, error);
    *claim = (sg_claim){.game = job->game,
                        .values = job->file->layout.column,
                        .space = job->space,
                        .reader = &job->file->reader};
    SG_TRY(sg_scope_open(list->scope, claim, 0, job->arena, error));
    sg_scope_list_names(list->scope, names);
    SG_TRY(sg_formulas_compile(job->formulas, names, SG_SCOPE_NAMES, job->arena, error));
    list->scope->used = (unsigned)job->formulas->uses;
    return SG_OK;
}

static sg_status evaluate(const listing *list, const int64_t *cell, const int64_t *position,
                          bool *kept, sg_error *error)
{
    const sg_reader *reader = &list->job->file->reader;
    uint64_t value;
    sg_truth truth;
    SG_TRY(reader->read(reader->state, 0, cell, 0, &value, error));
    SG_TRY(sg_scope_try(list->scope, cell, value, &truth, error));
    uint64_t unknown = truth == SG_NOT_COVERED ? UINT64_MAX : 0;
    return sg_blamed(
        sg_formulas_evaluate(list->job->formulas, list->scope->names, unknown, kept, error),
        list->job->game, position, error);
}

static sg_status write_line(listing *list, const int64_t *cell, sg_error *error)
{
    int64_t position[SG_MAX_COORDINATES];
    sg_space_position(list->job->space, cell, position);
    bool kept = is_wanted(list, cell, position);
    if (kept && list->scope)
        SG_TRY(evaluate(list, cell, position, &kept, error));
    if (!kept)
        return SG_OK;
    write_position(list, position);
    SG_TRY(sg_buffer_status(&list->job->sheet->cell, error));
    for (int column = list->job->column; column < list->end_column; column++)
        SG_TRY(write_value(list->job, column, cell, error));
    return sg_export_end_row(list->job, error);
}

static sg_status write_every_cell(listing *list, sg_error *error)
{
    int axes = list->job->space->shape.axes;
    int64_t cell[SG_MAX_AXES];
    for (int axis = 0; axis < axes; axis++)
        cell[axis] = list->first[axis];
    /* Chunks of two axes are squares, which every row of a band comes back to. */
    if (axes != 2 && !(list->scope && sg_scope_looks_up(list->scope)))
        sg_file_table_read_in_order(&list->job->file->reader);
    for (int axis = 0; axis >= 0;) {
        SG_TRY(write_line(list, cell, error));
        for (axis = axes - 1; axis >= 0 && cell[axis]++ == list->last[axis]; axis--)
            cell[axis] = list->first[axis];
    }
    return SG_OK;
}

static sg_status write_listed(void *state, const sg_block *block, int thread, sg_error *error)
{
    (void)thread;
    for (uint64_t i = 0; i < block->listed; i++)
        SG_TRY(write_line(state, block->list + i * (uint64_t)block->shape.axes, error));
    return SG_OK;
}

static sg_status write_list(listing *list, bool p_only, sg_error *error)
{
    const sg_reader *reader = &list->job->file->reader;
    sg_sheet *sheet = list->job->sheet;
    if (p_only) {
        list->end_column = 0;
        sg_buffer_print(&sheet->note, "The P-positions%s.",
                        list->job->formulas->where ? " that meet the condition" : "");
    }
    head_position(list);
    sheet->keys = sheet->alignment.size;
    sheet->may_fold = sheet->is_mathematical;
    for (int place = list->job->column; place < list->end_column; place++) {
        const sg_column *column = &reader->layout->column[place];
        sg_sheet_heading(sheet, !sg_export_codes(column)[0], "%s", sg_export_column_name(column));
    }
    SG_TRY(sg_export_end_heading(list->job, error));
    if (!p_only)
        return write_every_cell(list, error);
    return reader->replay(reader->state, &(sg_sink){.accept = write_listed, .state = list}, error);
}

static sg_status write_grid(const listing *list, sg_error *error)
{
    sg_sheet *sheet = list->job->sheet;
    if (sheet->format == SG_LATEX && list->job->layout != SG_AS_GRID &&
        list->last[1] - list->first[1] >= SG_MOST_ACROSS)
        return sg_fail(error, SG_BAD_INPUT,
                       "that is over %d columns; add a range, such as --range 0..15, or --layout "
                       "grid to have them all",
                       SG_MOST_ACROSS);
    sg_sheet_heading(sheet, true, "x \\ y");
    for (int64_t y = list->first[1]; y <= list->last[1]; y++)
        sg_sheet_heading(sheet, true, "%" PRId64, y);
    SG_TRY(sg_sheet_end_row(sheet, error));
    for (int64_t x = list->first[0]; x <= list->last[0]; x++) {
        sg_sheet_integer(sheet, x);
        for (int64_t y = list->first[1]; y <= list->last[1]; y++)
            SG_TRY(write_value(list->job, list->job->column, (int64_t[]){x, y}, error));
        SG_TRY(sg_sheet_end_row(sheet, error));
    }
    return SG_OK;
}

sg_status sg_export_positions(const sg_export *job, sg_error *error)
{
    const sg_layout *layout = &job->file->layout;
    const sg_space *space = job->space;
    listing list = {.job = job,
                    .end_column = job->is_one_column ? job->column + 1 : layout->columns,
                    .pieces = count_pieces(job)};
    SG_TRY(apply_range(&list, error));
    if (sg_formulas_are_given(job->formulas))
        SG_TRY(open_scope(&list, error));
    bool p_only = job->layout != SG_AS_GRID && !job->is_one_column && layout->columns == 1 &&
                  layout->column[0].role == SG_P_POSITIONS;
    bool is_grid = sg_export_spreads(job) && !p_only && !list.scope &&
                   sg_game_prints_coordinates(job->game) && space->is_box &&
                   space->dimensions == 2 && space->heaps == 2 &&
                   list.end_column - job->column == 1;
    if (job->layout == SG_AS_GRID && !is_grid)
        return sg_fail(error, SG_BAD_INPUT,
                       "--layout grid takes one column of a box of one or two heaps, without "
                       "--where or --expr, or a sweep");
    if (job->layout == SG_AS_PIECES && list.pieces == 0)
        return sg_fail(error, SG_BAD_INPUT, "--layout pieces is for tokens or cops on a graph");
    return is_grid ? write_grid(&list, error) : write_list(&list, p_only, error);
}
