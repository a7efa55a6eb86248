#include "analysis/census/table.h"

#include "analysis/census/extremal.h"
#include "analysis/json.h"
#include "engine/game/placement.h"
#include "engine/game/values/values.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { ROWS_AT_ONCE = 1 << 12 };

static const sg_game *game_of(const sg_census *c)
{
    return c->plan.request.game;
}

/* The name of the answer if that is a number, and NULL if it is an outcome. */
static const char *name_of_number(const sg_census *c)
{
    const sg_placement *placement = sg_game_placement(game_of(c));
    if (placement)
        return placement->series ? placement->least_name : NULL;
    const sg_value_kind *kind = sg_values_of(game_of(c));
    return kind->is_grundy && !c->plan.request.outcomes ? kind->field : NULL;
}

static sg_status add_column(sg_census *c, const char *name, sg_arena *arena, sg_error *error)
{
    sg_column *column = &c->plan.layout.column[c->plan.layout.columns++];
    *column = (sg_column){
        .name = sg_arena_print(arena, error, "census/%s", name), .role = SG_OTHER, .shape.axes = 1};
    return column->name ? SG_OK : SG_NO_MEMORY;
}

sg_status sg_census_name_columns(sg_census *c, sg_arena *arena, sg_error *error)
{
    const sg_game *game = game_of(c);
    const sg_placement *placement = sg_game_placement(game);
    const sg_value_kind *kind = sg_values_of(game);
    if (!placement && !game->domain.start)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.200s has several graphs, and %.100s has no start to solve on each; pick "
                       "a line, or set game.start",
                       c->name, game->canonical);
    if (!placement && !kind->loops && !kind->has_p_positions)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.200s has several graphs, and %.100s takes one; pick a line, or use sweep",
                       c->name, game->canonical);
    if (c->plan.request.bounds.count > 0)
        return sg_fail(error, SG_BAD_INPUT, "a census solves whole graphs; drop --to");
    SG_TRY(add_column(c, name_of_number(c) ? name_of_number(c) : "outcome", arena, error));
    for (int code = 0; !name_of_number(c) && code < (kind->loops ? SG_NO_POSITION : 2); code++)
        c->plan.layout.column[0].codes[code] = sg_outcome_name(game, (uint64_t)code);
    if (placement)
        c->plan.request.depth = false;
    if (placement || c->plan.request.depth)
        SG_TRY(add_column(c, placement ? placement->time_name : "depth", arena, error));
    return SG_OK;
}

/* One column of `count` rows of `answers`. The caller sets the origin. */
static sg_block block_of(const sg_census *c, int column, uint64_t first, uint64_t count,
                         uint32_t *values)
{
    for (uint64_t i = 0; i < count; i++)
        values[i] = ((const sg_census_row *)c->answers.data)[first + i].cell[column];
    return (sg_block){.column = column,
                      .shape = {1, {count}},
                      .stride = {1},
                      .values = values,
                      .width = sizeof *values};
}

sg_status sg_census_make_classes(sg_census *c, uint64_t count, sg_error *error)
{
    sg_status status = sg_buffer_pad(&c->classes, count * sizeof(sg_census_class), error);
    c->at.classes = c->classes.size / sizeof(sg_census_class);
    return status;
}

static sg_status spool_failure(sg_error *error)
{
    return sg_fail(error, SG_SYSTEM, "cannot keep the results beside the output: %s",
                   strerror(errno));
}

sg_status sg_census_add_up(sg_census *c, uint64_t count, sg_error *error)
{
    const sg_census_row *rows = c->answers.data;
    for (const sg_census_row *r = rows; r < rows + count; r++) {
        if (r->cell[0] >= c->at.classes)
            SG_TRY(sg_census_make_classes(c, r->cell[0] + UINT64_C(1), error));
        sg_census_class *class = (sg_census_class *)c->classes.data + r->cell[0];
        class->graphs++;
        class->longest = sg_max(class->longest, (uint32_t)(r->cell[1] + 1));
    }
    for (uint64_t first = 0; first < count; first += ROWS_AT_ONCE)
        for (int column = 0; column < c->plan.layout.columns; column++) {
            uint32_t values[ROWS_AT_ONCE];
            sg_block block =
                block_of(c, column, first, sg_min(ROWS_AT_ONCE, count - first), values);
            block.origin[0] = (int64_t)(c->at.graphs - count + first);
            sg_tally_block(&c->at.tally[column], &c->plan.layout.column[column], &block);
        }
    if (c->spool && fwrite(rows, sizeof *rows, count, c->spool) != count)
        return spool_failure(error);
    return SG_OK;
}

sg_status sg_census_clear_answers(sg_census *c, uint64_t count, sg_error *error)
{
    c->answers.size = 0;
    return sg_buffer_pad(&c->answers, count * sizeof(sg_census_row), error);
}

/* Reads the next rows of the spool into `answers`. */
static sg_status unspool(sg_census *c, uint64_t count, sg_error *error)
{
    SG_TRY(sg_census_clear_answers(c, count, error));
    return fread(c->answers.data, sizeof(sg_census_row), count, c->spool) == count
               ? SG_OK
               : spool_failure(error);
}

sg_status sg_census_serialize_spool(sg_census *c, sg_archive *archive, sg_error *error)
{
    if (fseek(c->spool, 0, SEEK_SET) != 0)
        return spool_failure(error);
    for (uint64_t first = 0, most = 1 << 20; first < c->at.graphs; first += most) {
        uint64_t count = sg_min(most, c->at.graphs - first);
        SG_TRY((archive->restoring ? sg_census_clear_answers : unspool)(c, count, error));
        sg_archive_range(archive, "census/rows", first * sizeof(sg_census_row), c->answers.data,
                         count * sizeof(sg_census_row));
        if (archive->restoring &&
            fwrite(c->answers.data, sizeof(sg_census_row), count, c->spool) != count)
            return spool_failure(error);
    }
    return fseek(c->spool, 0, SEEK_END) == 0 ? SG_OK : spool_failure(error);
}

static void report_class(const sg_census *c, uint64_t value, const char *key, json_t *counts,
                         json_t *longest)
{
    const sg_census_class *class = (const sg_census_class *)c->classes.data + value;
    sg_json_set_count(counts, key, class->graphs);
    if (class->longest > 0)
        sg_json_set_count(longest, key, class->longest - 1);
}

void sg_census_report(sg_census *c, json_t *result)
{
    static const uint64_t outcomes[] = {SG_FIRST_WINS, SG_SECOND_WINS, SG_DRAW};
    sg_layout *layout = &c->plan.layout;
    json_t *counts = json_object(), *longest = json_object();
    for (uint64_t value = 0; name_of_number(c) && value < c->at.classes; value++) {
        char key[24];
        snprintf(key, sizeof key, "%" PRIu64, value);
        if (((const sg_census_class *)c->classes.data)[value].graphs > 0)
            report_class(c, value, key, counts, longest);
    }
    bool loops = sg_values_of(game_of(c))->loops;
    for (uint64_t value = 0; !name_of_number(c) && !loops && value < 2; value++)
        report_class(c, value, layout->column[0].codes[value], counts, longest);
    /* Where draws bear the second player's name, they come last and are all of that player's. */
    for (size_t i = 0; !name_of_number(c) && loops && i < SG_COUNT_OF(outcomes); i++)
        report_class(c, outcomes[i], layout->column[0].codes[outcomes[i]], counts, longest);
    sg_json_set_count(result, "graphs", c->at.graphs);
    json_object_set_new(result, "counts", counts);
    if (layout->columns > 1)
        json_object_set(result, "longest", longest);
    json_decref(longest);
    if (c->extremal)
        json_object_set_new(result, "extremal", sg_extremal_list(c));
    for (int i = 0; i < layout->columns; i++)
        layout->column[i].shape.extent[0] = c->at.graphs;
    json_object_set_new(result, "checksum", sg_json_checksum(sg_checksum(layout, c->at.tally)));
}

sg_status sg_census_replay(sg_census *c, const sg_sink *chain, sg_error *error)
{
    if (fseek(c->spool, 0, SEEK_SET) != 0)
        return spool_failure(error);
    for (uint64_t first = 0; first < c->at.graphs; first += ROWS_AT_ONCE) {
        uint64_t count = sg_min(ROWS_AT_ONCE, c->at.graphs - first);
        SG_TRY(unspool(c, count, error));
        for (int column = 0; column < c->plan.layout.columns; column++) {
            uint32_t values[ROWS_AT_ONCE];
            sg_block block = block_of(c, column, 0, count, values);
            block.origin[0] = (int64_t)first;
            SG_TRY(sg_sink_push(chain, &block, 0, error));
        }
    }
    return SG_OK;
}
