#include "analysis/select.h"

#include "engine/base/bits.h"
#include "engine/base/number.h"
#include "engine/base/roots.h"
#include "engine/base/sort.h"
#include "engine/game/values/values.h"

#include <string.h>

sg_status sg_selection_parse(const char *text, bool outcomes, sg_selection *selection,
                             sg_error *error)
{
    static const char *const names[] = {
        "", "row=", "column=", "diagonal", "antidiagonals", "p-positions", "value="};
    *selection = (sg_selection){.outcomes = outcomes};
    if (!text)
        return SG_OK;
    size_t length = strcspn(text, "=") + (strchr(text, '=') != NULL);
    for (size_t kind = 1; kind < SG_COUNT_OF(names); kind++)
        if (strlen(names[kind]) == length && strncmp(text, names[kind], length) == 0)
            selection->kind = (sg_selection_kind)kind;
    if (selection->kind == SG_SELECT_ALL)
        return sg_fail(error, SG_BAD_INPUT,
                       "--select takes row=X, column=Y, diagonal, antidiagonals, p-positions or "
                       "value=G, not '%.60s'",
                       text);
    if (selection->kind == SG_SELECT_VALUE)
        return sg_parse_within("--select value", text + length, -INT32_MAX, INT64_MAX,
                               (int64_t *)&selection->value, error);
    if (!sg_selection_fixes_heaps(selection))
        return SG_OK;
    int *count = selection->kind == SG_SELECT_ROW ? &selection->fixed : &selection->fixed_after;
    sg_status status = sg_parse_list(text + length, SG_MAX_AXES - 1, selection->row, count, error);
    for (int i = 0; status == SG_OK && i < *count; i++)
        if (selection->row[i] < 0)
            status = sg_fail(error, SG_BAD_INPUT, "a heap cannot be negative");
    return sg_prefixed(status, error, "--select %.*s: ", (int)length - 1, text);
}

static bool has_one_heap(const sg_game *game)
{
    return sg_game_leading_coordinates(game) == 1;
}

bool sg_selection_goes_by_heap(const sg_selection *selection, const sg_game *game)
{
    return sg_selection_lists_heaps(selection) ? !has_one_heap(game)
                                               : selection->kind != SG_SELECT_ANTIDIAGONALS;
}

sg_bounds sg_selection_bounds(const sg_selection *selection, const sg_game *game, int64_t last,
                              int64_t largest)
{
    sg_bounds each = {0};
    if (selection->kind == SG_SELECT_ANTIDIAGONALS)
        return (sg_bounds){1, {(int64_t)sg_isqrt(2 * (sg_uint128)last) + 1}};
    if (sg_selection_lists_heaps(selection) && has_one_heap(game))
        return (sg_bounds){1, {largest}};
    if (sg_selection_lists_heaps(selection))
        each = (sg_bounds){2, {last, largest}};
    for (; each.count < selection->fixed; each.count++)
        each.to[each.count] = selection->row[each.count];
    if (!sg_selection_lists_heaps(selection))
        each.to[each.count++] = last;
    for (int i = 0; i < selection->fixed_after; i++)
        each.to[each.count++] = selection->row[i];
    /* A game that lays out its own space may have no use for a bound on each heap. */
    if (each.count == game->dimensions && game->domain.kind == SG_BOX_OF_HEAPS)
        return each;
    for (; each.count > 1; each.count--)
        each.to[0] = (int64_t)sg_max((uint64_t)each.to[0], (uint64_t)each.to[each.count - 1]);
    return each;
}

typedef struct {
    const sg_selection *selection;
    const sg_game *game;
    const sg_space *space;
    const sg_reader *reader;
    const sg_column *column;
    int64_t least, most; /* heap in the table; the most is known of multisets alone */
    sg_buffer *found;    /* for each thread, the indices of the cells that have the value */
} selector;

static sg_status check_fit(const selector *p, sg_error *error)
{
    const sg_selection *selection = p->selection;
    int heaps = p->space->heaps;
    if (heaps == 0)
        return sg_fail(error, SG_BAD_INPUT, "only a game of heaps has a sequence to select");
    if (selection->kind == SG_SELECT_ALL && heaps > 1)
        return sg_fail(error, SG_BAD_INPUT,
                       "a table of %d heaps is not a sequence; add --select row=X, column=Y, "
                       "diagonal, antidiagonals, p-positions or value=G",
                       heaps);
    if (selection->kind == SG_SELECT_ROW && selection->fixed != heaps - 1)
        return sg_fail(error, SG_BAD_INPUT,
                       "--select row fixes all heaps but the last, and this game has %d", heaps);
    if (selection->kind == SG_SELECT_COLUMN && selection->fixed_after != heaps - 1)
        return sg_fail(error, SG_BAD_INPUT,
                       "--select column fixes all heaps but the first, and this game has %d",
                       heaps);
    if ((selection->kind == SG_SELECT_ANTIDIAGONALS && heaps != 2) ||
        (sg_selection_lists_heaps(selection) && heaps > 2))
        return sg_fail(error, SG_BAD_INPUT, "that selection makes no sequence of %d heap%s", heaps,
                       heaps == 1 ? "" : "s");
    bool is_signed = sg_column_zero(p->column) > 0;
    if (is_signed && (selection->outcomes || selection->kind == SG_SELECT_P_POSITIONS))
        return sg_fail(error, SG_BAD_INPUT,
                       "a game with scores has no sequence of P and N; ask for the scores, or "
                       "--select value=0");
    if (is_signed)
        return SG_OK;
    if ((int64_t)selection->value < 0)
        return sg_fail(error, SG_BAD_INPUT, "--select value: only a score can be negative");
    if (selection->kind == SG_SELECT_VALUE && (p->column->role != SG_GRUNDY || selection->outcomes))
        return sg_fail(error, SG_BAD_INPUT,
                       "--select value needs Grundy values, and there are only outcomes");
    bool lists_losses = selection->kind == SG_SELECT_P_POSITIONS && p->column->role == SG_OUTCOME &&
                        !p->game->play.players;
    if (p->column->role == SG_OUTCOME &&
        (selection->outcomes || (sg_selection_lists_heaps(selection) && !lists_losses)))
        return sg_fail(error, SG_BAD_INPUT, "a game with draws has no sequence of P and N");
    return SG_OK;
}

static void place(const selector *p, int64_t x, int64_t y, int64_t *position)
{
    sg_game_set_outset(p->game, position);
    for (int i = 0; i < p->space->heaps; i++)
        position[i] = i < p->selection->fixed     ? p->selection->row[i]
                      : i == 0                    ? x
                      : p->selection->fixed_after ? p->selection->row[i - 1]
                                                  : y;
}

/* Whether a point is within the table's bounds. Multisets leave out those that are no positions. */
static bool covers(const selector *p, int64_t x, int64_t y)
{
    int64_t position[SG_MAX_COORDINATES];
    place(p, x, y, position);
    if (!p->space->is_sorted)
        return p->space->rank(p->space, position) != SG_OUTSIDE;
    for (int i = 0; i < p->space->heaps; i++)
        if (position[i] < p->least || position[i] > p->most)
            return false;
    return true;
}

/* Row x and column y of a term, both counted from the least heap. False past the sequence's end. */
static bool place_term(const selector *p, uint64_t term, int64_t *position)
{
    uint64_t x = term, y = term;
    if (p->selection->kind == SG_SELECT_ANTIDIAGONALS) {
        uint64_t total = (sg_isqrt(8 * (sg_uint128)term + 1) - 1) / 2;
        x = term - total * (total + 1) / 2;
        y = total - x;
        int64_t end = p->least + (int64_t)total;
        if (!covers(p, end, p->least) || !covers(p, p->least, end))
            return false;
    }
    place(p, p->least + (int64_t)x, p->least + (int64_t)y, position);
    return covers(p, p->least + (int64_t)x, p->least + (int64_t)y);
}

static uint64_t count_terms(const selector *p)
{
    int64_t position[SG_MAX_COORDINATES];
    uint64_t low = 0, high = sg_size_mul(p->space->count, p->space->is_box ? 1 : 2);
    if (p->space->is_sorted)
        high = sg_size_mul((uint64_t)p->most + 1, (uint64_t)p->most + 1);
    SG_BISECT(low, high, term, place_term(p, term, position));
    return low;
}

static sg_status read_term(const selector *p, uint64_t term, uint64_t *value, sg_error *error)
{
    int64_t position[SG_MAX_COORDINATES], cell[SG_MAX_AXES];
    *value = SG_ABSENT;
    /* A stored list of P-positions does not tell an N-position from a point that is none. */
    if (place_term(p, term, position) && sg_space_cell(p->space, position, cell) &&
        (p->column->role != SG_P_POSITIONS || sg_game_has(p->game, position)))
        SG_TRY(
            p->reader->read(p->reader->state, p->selection->stored_column, cell, 0, value, error));
    if (*value != SG_ABSENT && p->column->role == SG_P_POSITIONS)
        *value = !*value;
    return SG_OK;
}

/* Starts again with wider terms when one does not fit. */
static sg_status read_terms(const selector *p, sg_buffer *terms, sg_selected *selected,
                            sg_error *error)
{
    uint64_t count = count_terms(p), done = 0;
    if (count == 0)
        return sg_fail(error, SG_BAD_INPUT, "the selection lies outside the table");
    bool as_outcomes = (p->selection->outcomes && p->column->role == SG_GRUNDY) ||
                       p->column->role == SG_P_POSITIONS;
    unsigned width = 0;
    while (done < count) {
        width = width ? 2 * width : 1;
        terms->size = 0;
        if (!sg_buffer_extend(terms, sg_size_mul(count, width)))
            return sg_buffer_status(terms, error);
        for (done = 0; done < count; done++) {
            uint64_t value;
            SG_TRY(read_term(p, done, &value, error));
            /* A narrower mark for "no position" would read as a value. */
            if (value == SG_ABSENT ? width < sizeof(uint32_t)
                                   : value >= sg_low_bits(UINT64_C(8) * width))
                break;
            sg_value_set(terms->data, width, done, value);
        }
    }
    *selected = (sg_selected){
        .sequence = {.terms = terms->data,
                     .width = width,
                     .length = count,
                     .as_outcomes = as_outcomes,
                     .are_codes = p->column->codes[0] != NULL},
        .column = p->column,
        .first = p->selection->kind == SG_SELECT_ANTIDIAGONALS ? 0 : (uint64_t)p->least};
    return SG_OK;
}

typedef struct {
    const selector *selector;
    sg_buffer *found;
} finder;

static sg_status find_in_run(void *context, const int64_t *cell, const uint64_t *values,
                             uint64_t count, sg_error *error)
{
    const finder *f = context;
    const sg_column *column = f->selector->column;
    uint64_t wanted = column->role == SG_P_POSITIONS ? 1
                      : column->role == SG_OUTCOME
                          ? SG_SECOND_WINS
                          : f->selector->selection->value + sg_column_zero(column);
    uint64_t first = sg_shape_index(&f->selector->space->shape, cell);
    for (uint64_t i = 0; i < count; i++)
        if (values[i] == wanted)
            sg_buffer_append(f->found, &(uint64_t){first + i}, sizeof first);
    return sg_buffer_status(f->found, error);
}

static sg_status find_in_block(void *state, const sg_block *block, int thread, sg_error *error)
{
    const selector *p = state;
    if (block->column != 0)
        return SG_OK;
    return sg_block_sparse_runs(block, find_in_run, &(finder){p, &p->found[thread]}, error);
}

static sg_status find_cells(selector *p, const sg_team *team, sg_arena *arena, sg_error *error)
{
    SG_TRY(sg_team_agree(team, sg_buffers_new(&p->found, (uint64_t)team->threads, arena, error),
                         error));
    SG_TRY(p->reader->replay(p->reader->state, &(sg_sink){.accept = find_in_block, .state = p},
                             error));
    for (int i = 1; i < team->threads; i++)
        sg_buffer_append(&p->found[0], p->found[i].data, p->found[i].size);
    return SG_OK;
}

static bool position_of(const selector *p, uint64_t index, int64_t *position)
{
    p->space->unrank(p->space, index, position);
    return sg_game_is_at_outset(p->game, position);
}

static int ascending(const void *left, const void *right, void *context)
{
    (void)context;
    return sg_ascending(left, right);
}

static sg_status list_heaps(const selector *p, uint64_t *cells, uint64_t count,
                            sg_selected *selected, sg_error *error)
{
    int64_t position[SG_MAX_COORDINATES];
    uint64_t kept = 0;
    for (uint64_t i = 0; i < count; i++)
        if (position_of(p, cells[i], position))
            cells[kept++] = (uint64_t)position[0];
    *selected = (sg_selected){.sequence = {.terms = cells, .width = sizeof *cells, .length = kept},
                              .next_least = (uint64_t)p->least + count_terms(p)};
    return sg_sort(cells, kept, sizeof *cells, ascending, NULL, error);
}

/* The sequence ends before the first row in which the table does not show the value. */
static sg_status list_partners(const selector *p, const uint64_t *cells, uint64_t count,
                               sg_arena *arena, sg_selected *selected, sg_error *error)
{
    uint64_t *partner, room = 2 * count + 1, rows = 0;
    SG_NEW(arena, partner, room, error);
    memset(partner, 0xff, room * sizeof *partner);
    int64_t position[SG_MAX_COORDINATES];
    for (uint64_t i = 0; i < count; i++)
        for (int side = 0; side <= p->space->is_sorted && position_of(p, cells[i], position);
             side++) {
            uint64_t row = (uint64_t)(position[side] - p->least);
            if (row < room)
                partner[row] = sg_min(partner[row], (uint64_t)position[1 - side]);
        }
    while (partner[rows] != SG_ABSENT)
        rows++;
    int64_t y = p->least;
    while (covers(p, p->least + (int64_t)rows, y))
        y++;
    *selected = (sg_selected){{.terms = partner, .width = sizeof *partner, .length = rows},
                              (uint64_t)p->least,
                              .next_least = (uint64_t)y};
    return SG_OK;
}

static void find_extent(selector *p)
{
    const sg_space *space = p->space;
    int64_t position[SG_MAX_COORDINATES];
    if (!space->is_sorted) {
        p->least = !covers(p, 0, 0);
        return;
    }
    space->unrank(space, 0, position);
    p->least = position[0];
    space->unrank(space, space->count - 1, position);
    p->most = position[space->heaps - 1];
}

static sg_status prepare(selector *p, sg_arena *arena, sg_buffer **terms, sg_error *error)
{
    SG_TRY(check_fit(p, error));
    find_extent(p);
    return sg_buffers_new(terms, 1, arena, error);
}

sg_status sg_select(const sg_selection *selection, const sg_game *game, const sg_space *space,
                    const sg_reader *reader, const sg_team *team, sg_arena *arena,
                    sg_selected *selected, sg_error *error)
{
    selector p = {selection, game, space, reader,
                  .column = &reader->layout->column[selection->stored_column]};
    sg_buffer *terms = NULL;
    SG_TRY(sg_team_agree(team, prepare(&p, arena, &terms, error), error));
    if (!sg_selection_lists_heaps(selection)) {
        sg_status status = read_terms(&p, terms, selected, error);
        sg_reader_serve(reader);
        return sg_team_agree(team, status, error);
    }
    SG_TRY(sg_team_agree(team, find_cells(&p, team, arena, error), error));
    SG_TRY(sg_team_share(team, &p.found[0], terms, error));
    uint64_t count = terms->size / sizeof(uint64_t);
    if (space->heaps == 2)
        return sg_team_agree(team, list_partners(&p, terms->data, count, arena, selected, error),
                             error);
    return sg_team_agree(team, list_heaps(&p, terms->data, count, selected, error), error);
}

static sg_status list_pairs(const selector *p, const sg_buffer *cells, sg_arena *arena,
                            sg_pairs *pairs, sg_error *error)
{
    const sg_space *space = p->space;
    const uint64_t *cell = cells->data;
    uint64_t count = cells->size / sizeof *cell;
    int64_t position[SG_MAX_COORDINATES];
    *pairs = (sg_pairs){0};
    for (int i = 0; i < 2; i++)
        pairs->most[i] = space->is_sorted ? p->most : (int64_t)space->shape.extent[i] - 1;
    SG_NEW(arena, pairs->at, (space->is_sorted ? 2 : 1) * count + 1, error);
    for (uint64_t i = 0; i < count; i++) {
        if (!position_of(p, cell[i], position))
            continue;
        for (int side = 0; side <= (space->is_sorted && position[0] != position[1]); side++) {
            pairs->at[pairs->count][0] = position[side];
            pairs->at[pairs->count++][1] = position[1 - side];
        }
    }
    return SG_OK;
}

sg_status sg_select_p_pairs(const sg_game *game, const sg_space *space, const sg_reader *reader,
                            const sg_team *team, sg_arena *arena, sg_pairs *pairs, sg_error *error)
{
    sg_selection selection = {.kind = SG_SELECT_P_POSITIONS};
    selector p = {&selection, game, space, reader, .column = reader->layout->column};
    SG_SCOPED_BUFFER cells = {0};
    find_extent(&p);
    SG_TRY(sg_team_agree(team, find_cells(&p, team, arena, error), error));
    SG_TRY(sg_team_share(team, &p.found[0], &cells, error));
    return sg_team_agree(team, list_pairs(&p, &cells, arena, pairs, error), error);
}

uint64_t sg_selected_term(const sg_selected *selected, const sg_period *period, uint64_t index)
{
    const sg_sequence *sequence = &selected->sequence;
    uint64_t gain = 0;
    if (period && period->status == SG_PERIOD_PROVED && index >= period->preperiod) {
        uint64_t turns = (index - period->preperiod) / period->period;
        gain = sg_size_mul(turns, period->saltus);
        index -= turns * period->period;
    }
    if (index - selected->first >= sequence->length)
        return SG_ABSENT;
    uint64_t term = sg_value_get(sequence->terms, sequence->width, index - selected->first);
    if (sg_size_add(term, gain) > INT64_MAX)
        return SG_ABSENT;
    return sequence->as_outcomes ? term != 0 : term + gain;
}
