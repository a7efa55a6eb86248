/* Pictures with a dot or a cell for each item of a list: the terms of a sequence, or the games of a
 * sweep. */
#include "analysis/export/export.h"
#include "analysis/plot/kinds.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { PARCEL = 4096, RECURRING = 0, EARLY = 1 };

typedef struct series {
    sg_plot *plot;
    uint64_t first, count;
    sg_status (*add)(const struct series *, uint64_t first, uint64_t count, int thread, sg_error *);
    const sg_selected *terms;
    int variable, result, status; /* a sweep's columns, or -1 */
    const sg_sweep_grid *grid;
} series;

static sg_status add_parcel(void *context, uint64_t index, int thread, sg_error *error)
{
    const series *s = context;
    const sg_team *team = s->plot->team;
    uint64_t start = sg_share_start(s->count, team->rank, team->ranks) + index * PARCEL;
    uint64_t end = sg_share_start(s->count, team->rank + 1, team->ranks);
    return start < end ? s->add(s, s->first + start, sg_min(PARCEL, end - start), thread, error)
                       : SG_OK;
}

static sg_status add_all(void *context, sg_error *error)
{
    const series *s = context;
    const sg_team *team = s->plot->team;
    return sg_team_for(team, s->count / (uint64_t)team->ranks / PARCEL + 1, add_parcel, context,
                       error);
}

/* The range bounds the two axes. Values are shown from 0 unless it says otherwise. */
static sg_status draw_dots(series *s, sg_error *error)
{
    sg_plot *plot = s->plot;
    const sg_range *range = &plot->range;
    sg_axis *axis = plot->figure.axis;
    if (range->count > 2)
        return sg_fail(error, SG_BAD_INPUT, "--range has %d intervals for 2 axes", range->count);
    for (int i = 0; i < 2; i++) {
        axis[i].first = i < range->count ? range->first[i] : INT64_MIN;
        axis[i].last = range->last[i];
    }
    SG_TRY(sg_figure_fit(&plot->figure, add_all, s, plot->team, error));
    axis[1].first = range->count < 2 && axis[1].first < 0 ? axis[1].first : range->first[1];
    return sg_figure_fill(&plot->figure, add_all, s, plot->team, plot->arena, error);
}

static sg_status add_terms(const series *s, uint64_t first, uint64_t count, int thread,
                           sg_error *error)
{
    sg_figure *figure = &s->plot->figure;
    const sg_reader *reader = s->plot->reader;
    int64_t cell[SG_MAX_COORDINATES];
    sg_game_set_outset(s->plot->game, cell);
    for (uint64_t n = first; n < first + count; n++) {
        uint64_t term = SG_ABSENT;
        *cell = (int64_t)n;
        if (s->terms)
            term = sg_selected_term(s->terms, NULL, n);
        else
            SG_TRY(reader->read(reader->state, 0, cell, thread, &term, error));
        if (!s->terms && reader->layout->column[0].role == SG_P_POSITIONS)
            term = sg_game_has(s->plot->game, cell) ? !term : SG_ABSENT;
        if (term == SG_ABSENT)
            continue;
        sg_figure_add(figure, (int64_t)n, (int64_t)(term - figure->zero),
                      n < figure->preperiod ? EARLY : RECURRING);
    }
    return SG_OK;
}

static void label_terms(sg_plot *plot, const sg_selection *selection)
{
    const sg_column *column = plot->reader->layout->column;
    sg_axis *axis = plot->figure.axis;
    const char *term = column->role == SG_GRUNDY ? "Grundy value" : sg_export_column_name(column);
    if (sg_selection_lists_heaps(selection))
        term = plot->space->heaps == 1 ? "heap" : "least second heap";
    else if (sg_export_codes(column)[0])
        axis[1].names = sg_export_codes(column);
    else
        plot->figure.zero = sg_column_zero(column);
    bool by_heap = sg_selection_goes_by_heap(selection, plot->game);
    snprintf(axis[0].label, SG_LABEL_BYTES, "%s", by_heap ? "heap" : "index");
    snprintf(axis[1].label, SG_LABEL_BYTES, "%s", term);
    plot->figure.is_sequence = true;
    plot->figure.points = "terms";
}

static void mark_period(sg_figure *figure, const sg_period *period)
{
    char saltus[40] = "";
    if (period->saltus)
        snprintf(saltus, sizeof saltus, ", saltus %" PRIu64, period->saltus);
    snprintf(figure->note, SG_LABEL_BYTES, "period %" PRIu64 ", preperiod %" PRIu64 "%s (%s)",
             period->period, period->preperiod, saltus, sg_period_status_name(period->status));
    figure->period = period->period;
    figure->preperiod = period->preperiod;
    figure->classes[RECURRING] = period->status == SG_PERIOD_PROVED ? "periodic" : "seems periodic";
    figure->classes[EARLY] = "preperiod";
}

sg_status sg_plot_sequence(sg_plot *plot, const sg_selection *selection, const sg_selected *terms,
                           const sg_period *period, sg_error *error)
{
    uint64_t first = terms ? terms->first : 0;
    uint64_t count = terms ? terms->sequence.length : plot->space->shape.extent[0];
    sg_range *range = &plot->range;
    if (count == 0)
        return sg_fail(error, SG_BAD_INPUT, "the selection has no terms to draw");
    SG_TRY(sg_range_clip(range, 0, (int64_t)first, (int64_t)(first + count - 1), error));
    label_terms(plot, selection);
    if (period->status != SG_PERIOD_NONE)
        mark_period(&plot->figure, period);
    series s = {plot, (uint64_t)range->first[0], (uint64_t)(range->last[0] - range->first[0]) + 1,
                add_terms, .terms = terms};
    return draw_dots(&s, error);
}

static sg_status add_cell(const series *s, uint64_t row, uint64_t value, uint64_t status,
                          int thread, sg_error *error)
{
    sg_figure *figure = &s->plot->figure;
    int64_t at[2];
    SG_TRY(sg_sweep_grid_place(s->grid, row, thread, at, error));
    if (at[0] < 0)
        return SG_OK;
    for (int i = 0; i < 2; i++)
        at[i] = figure->axis[i].numbers ? at[i] : s->grid->side[i].values[at[i]];
    if (status != SG_PERIOD_NONE)
        sg_figure_add(figure, at[0], at[1], value);
    if (figure->has_doubts && status != SG_PERIOD_PROVED)
        sg_figure_add_doubt(figure, at[0], at[1],
                            status == SG_PERIOD_NONE ? SG_UNDECIDED : SG_ONLY_OBSERVED);
    return SG_OK;
}

/* A column at a time, since a reader keeps few chunks. */
static sg_status add_games(const series *s, uint64_t first, uint64_t count, int thread,
                           sg_error *error)
{
    const sg_reader *reader = s->plot->reader;
    sg_figure *figure = &s->plot->figure;
    const int columns[] = {s->variable, s->result, s->status};
    uint64_t cells[SG_COUNT_OF(columns)][PARCEL];
    for (size_t c = 0; c < SG_COUNT_OF(columns); c++)
        for (uint64_t i = 0; i < count; i++) {
            cells[c][i] = c == 0 ? first + i : SG_PERIOD_PROVED;
            if (columns[c] >= 0)
                SG_TRY(reader->read(reader->state, columns[c], &(int64_t){(int64_t)(first + i)},
                                    thread, &cells[c][i], error));
        }
    for (uint64_t i = 0; i < count; i++)
        if (s->grid)
            SG_TRY(add_cell(s, first + i, cells[1][i], cells[2][i], thread, error));
        else if (cells[2][i] != SG_PERIOD_NONE && cells[1][i] <= INT64_MAX)
            sg_figure_add(figure, (int64_t)cells[0][i], (int64_t)(cells[1][i] - figure->zero),
                          cells[2][i] != SG_PERIOD_PROVED);
    return SG_OK;
}

/* From "sweep/p_positions", "P-positions". */
static void label_column(const sg_column *column, char *label)
{
    const char *name = sg_export_column_name(column);
    snprintf(label, SG_LABEL_BYTES, "%s",
             strcmp(name, "grundy") == 0        ? "Grundy value"
             : strcmp(name, "p_positions") == 0 ? "P-positions"
                                                : name);
    for (char *at = label; (at = strchr(at, '_'));)
        *at = ' ';
}

/* A variable with gaps between its values has them side by side. */
static sg_status draw_grid(series *s, sg_error *error)
{
    sg_figure *figure = &s->plot->figure;
    const sg_column *columns = s->plot->reader->layout->column, *result = columns + s->result;
    for (int i = 0; i < 2; i++) {
        const int64_t *values = s->grid->side[i].values;
        int64_t last = (int64_t)s->grid->side[i].count - 1;
        figure->axis[i] = (uint64_t)values[last] - (uint64_t)values[0] == (uint64_t)last
                              ? (sg_axis){.first = values[0], .last = values[last]}
                              : (sg_axis){.numbers = values, .last = last};
        label_column(&columns[s->grid->side[i].column], figure->axis[i].label);
    }
    label_column(result, figure->scale);
    figure->is_map = true;
    figure->blank = s->status >= 0 || result->codes[0] ? "no game" : "no game, or no value";
    figure->style = result->codes[0] ? SG_MIXTURE : SG_SHADES;
    figure->has_doubts = s->status >= 0;
    for (size_t i = 0; i < SG_COUNT_OF(result->codes); i++)
        figure->classes[i] = result->codes[i];
    return sg_figure_fill(figure, add_all, s, s->plot->team, s->plot->arena, error);
}

sg_status sg_plot_sweep(sg_plot *plot, const sg_game_rows *rows, int column,
                        const sg_sweep_grid *grid, sg_error *error)
{
    const sg_layout *layout = plot->reader->layout;
    const sg_column *result = &layout->column[column];
    sg_figure *figure = &plot->figure;
    series s = {plot,
                0,
                result->shape.extent[0],
                add_games,
                .variable = -1,
                column,
                column == rows->status ? -1 : rows->status,
                grid};
    figure->points = "games";
    figure->zero = sg_column_zero(result);
    if (grid)
        return draw_grid(&s, error);
    for (int i = layout->columns - 1; i >= rows->variables; i--)
        s.variable = rows->kind[i] == SG_INTEGER ? i : s.variable;
    snprintf(figure->axis[0].label, SG_LABEL_BYTES, "%s",
             s.variable < 0 ? "game, in the sweep's order" : rows->names[s.variable].name);
    label_column(result, figure->axis[1].label);
    figure->axis[1].names = result->codes[0] ? result->codes : NULL;
    if (figure->axis[1].names && plot->range.last[1] >= (int64_t)SG_COUNT_OF(result->codes))
        plot->range.last[1] = SG_COUNT_OF(result->codes) - 1;
    figure->classes[0] = s.status < 0 ? NULL : "proved";
    figure->classes[1] = s.status < 0 ? NULL : "observed";
    return draw_dots(&s, error);
}
