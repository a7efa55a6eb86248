#include "analysis/sweep/sweep.h"

#include "analysis/sweep/worker.h"
#include "engine/game/modifiers.h"
#include "engine/graph/generators.h"

#include <ctype.h>
#include <string.h>

enum { STEP_SECONDS = 2 };

static sg_status specify(const sg_pattern *pattern, const sg_choice *choice, sg_arena *arena,
                         const char **specification, sg_error *error)
{
    sg_buffer *text;
    SG_TRY(sg_buffers_new(&text, 1, arena, error));
    SG_TRY(sg_pattern_write(pattern, choice, text, error));
    *specification = sg_buffer_text(text);
    return SG_OK;
}

sg_status sg_sweep_game(const sg_sweep *sweep, const sg_choice *choice, sg_arena *arena,
                        sg_game *game, sg_error *error)
{
    const char *text;
    sg_game_input *input;
    SG_NEW(arena, input, 1, error);
    *input = (sg_game_input){.graph = sweep->terms.graph,
                             .script = sweep->terms.script,
                             .callbacks = sweep->terms.callbacks};
    if (sweep->terms.generator) {
        sg_graph *graph;
        SG_NEW(arena, graph, 1, error);
        SG_TRY(specify(&sweep->generator, choice, arena, &text, error));
        SG_TRY(sg_graph_generate(text, &sweep->terms.graph_options, arena, graph, error));
        input->graph = graph;
    }
    if (sweep->list)
        text = sweep->list[choice->value[0]];
    else
        SG_TRY(specify(&sweep->pattern, choice, arena, &text, error));
    return sg_game_open(text, input, arena, game, error);
}

sg_status sg_sweep_check_kind(const sg_sweep *sweep, const sg_game *game, sg_error *error)
{
    if (sg_values_of(game)->labels == sweep->kind->labels)
        return SG_OK;
    return sg_fail(error, SG_BAD_INPUT,
                   "%.200s has other kinds of results than the first game; sweep them apart",
                   game->canonical);
}

bool sg_sweep_has_codes(const sg_sweep *sweep, const char *const *codes)
{
    for (size_t i = 0; i < SG_MAX_CODES; i++)
        if (strcmp(codes[i] ? codes[i] : "", sweep->codes[i] ? sweep->codes[i] : "") != 0)
            return false;
    return true;
}

sg_status sg_sweep_request(const sg_sweep *sweep, const sg_choice *choice, sg_request *request,
                           sg_error *error)
{
    if (sweep->terms.row)
        SG_TRY(sg_arithmetic_value(&sweep->row, choice->value, &request->row, error));
    if (!sweep->terms.to)
        return SG_OK;
    request->bounds.count = 1;
    SG_TRY(sg_arithmetic_value(&sweep->to, choice->value, request->bounds.to, error));
    return request->bounds.to[0] < 0 ? sg_fail(error, SG_BAD_INPUT, "--to must not be negative")
                                     : SG_OK;
}

/* A blank between two words is a fault, which must remain to be found. */
static sg_status drop_blanks(const char **text, sg_arena *arena, sg_error *error)
{
    char *compact, *end;
    SG_NEW(arena, compact, strlen(*text) + 1, error);
    end = compact;
    for (const char *at = *text, *modifiers = sg_modifiers_of(at); *at; at++)
        if (!isblank((unsigned char)*at) || at >= modifiers ||
            (end > compact && isalnum((unsigned char)end[-1]) && isalnum((unsigned char)at[1])))
            *end++ = *at;
    *text = compact;
    return SG_OK;
}

static sg_status settle_words(sg_sweep_terms *terms, sg_arena *arena, sg_error *error)
{
    const char **ranges;
    SG_NEW(arena, ranges, (uint64_t)terms->range_count + 1, error);
    for (int i = 0; i < terms->range_count; i++) {
        ranges[i] = terms->ranges[i];
        SG_TRY(drop_blanks(&ranges[i], arena, error));
    }
    terms->ranges = ranges;
    terms->measure = terms->measure ? terms->measure : "period";
    return terms->is_list ? SG_OK : drop_blanks(&terms->game, arena, error);
}

static sg_status read_list(sg_sweep *sweep, sg_arena *arena, sg_error *error)
{
    const sg_sweep_terms *terms = &sweep->terms;
    SG_TRY(sg_ranges_open(terms->ranges, terms->range_count, (sg_digits){0}, arena, &sweep->ranges,
                          error));
    char *rest;
    SG_NEW_TEXT(arena, rest, error, "%s", terms->game);
    SG_NEW(arena, sweep->list, strlen(rest) + 2, error);
    int64_t count = 0;
    while (rest)
        sweep->list[count++] = strsep(&rest, ";");
    const sg_variable *number = sweep->ranges.variable;
    if (sweep->ranges.games > 0 &&
        (terms->range_count == 0 || number->least != 0 || number->most != count - 1))
        return sg_fail(error, SG_BAD_INPUT, "a game in a list cannot contain a semicolon");
    return SG_OK;
}

static sg_status read_pattern(sg_sweep *sweep, sg_arena *arena, sg_error *error)
{
    const sg_sweep_terms *terms = &sweep->terms;
    const sg_family *family;
    SG_TRY(sg_catalogue_find(terms->game, &family, error));
    sg_digits digits = {0, family->radix};
    for (const char *at = terms->game; *at; at++)
        digits.places += *at == '?';
    if (digits.places > 0 && digits.radix == 0)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.*s has no code for a ? to be a digit of; use a variable",
                       (int)strcspn(terms->game, ":"), terms->game);
    SG_TRY(sg_ranges_open(terms->ranges, terms->range_count, digits, arena, &sweep->ranges, error));
    SG_TRY(sg_pattern_parse(terms->game, &sweep->ranges, false, arena, &sweep->pattern, error));
    if (sweep->pattern.numeric && sweep->measure->is_period &&
        terms->request.kernel != SG_KERNEL_PLAIN)
        sweep->bulk = family->bulk;
    return SG_OK;
}

static sg_status read_formula(const sg_sweep *sweep, const char *flag, const char **text,
                              sg_arithmetic *formula, sg_arena *arena, sg_error *error)
{
    SG_TRY(drop_blanks(text, arena, error));
    return sg_prefixed(sg_arithmetic_parse(*text, &sweep->ranges.scope, arena, formula, error),
                       error, "%s: ", flag);
}

/* --row and --to, where they are expressions in the variables. */
static sg_status read_formulas(sg_sweep *sweep, sg_arena *arena, sg_error *error)
{
    sg_sweep_terms *terms = &sweep->terms;
    if (terms->row && !sweep->measure->is_period)
        return sg_fail(error, SG_BAD_INPUT, "--row is for periods; drop it or --measure");
    if (terms->row) {
        terms->request.along = SG_ALONG_ROW;
        SG_TRY(read_formula(sweep, "--row", &terms->row, &sweep->row, arena, error));
    }
    if (terms->to && sweep->measure->is_period)
        return sg_fail(error, SG_BAD_INPUT, "a sweep of periods takes one number for --to");
    return terms->to ? read_formula(sweep, "--to", &terms->to, &sweep->to, arena, error) : SG_OK;
}

static sg_status open_totals(sg_sweep *sweep, sg_arena *arena, sg_error *error)
{
    const sg_sweep_terms *terms = &sweep->terms;
    const char *name = terms->group_by;
    sweep->group_by = name ? sg_vocabulary_find(&sweep->ranges.scope, name, strlen(name)) : -1;
    if (name && (sweep->group_by < 0 || sweep->ranges.variable[sweep->group_by].kind != SG_INTEGER))
        return sg_fail(error, SG_BAD_INPUT,
                       "--group-by needs a variable with a range of integers, not '%.60s'", name);
    uint64_t groups = name ? sg_variable_span(&sweep->ranges.variable[sweep->group_by]) : 0;
    if (groups > SG_MOST_GROUPS)
        return sg_fail(error, SG_BAD_INPUT,
                       "--group-by: the values of %s must lie within %d integers", name,
                       SG_MOST_GROUPS);
    if (terms->accepts_observed && !sweep->measure->is_period)
        return sg_fail(error, SG_BAD_INPUT, "only a period can be observed; drop --accept");
    return sg_sweep_totals_open(&sweep->totals, groups, terms->accepts_observed, terms->failures,
                                arena, error);
}

static sg_status compile_statements(sg_sweep *sweep, sg_arena *arena, sg_condition **where,
                                    sg_error *error)
{
    const sg_sweep_terms *terms = &sweep->terms;
    sg_condition *narrowing, *claim;
    for (int i = 0; i < sweep->measure->results; i++) {
        const char *name = sweep->measure->result[i];
        if (sg_vocabulary_find(&sweep->ranges.scope, name, strlen(name)) >= 0)
            return sg_fail(error, SG_BAD_INPUT,
                           "%s is the name of a result; give the variable another", name);
    }
    sweep->where =
        (sg_statement){"--where", terms->where, &sweep->ranges, sweep->measure, sweep->codes};
    sweep->claim =
        (sg_statement){"--claim", terms->claim, &sweep->ranges, sweep->measure, sweep->codes};
    SG_TRY(sg_condition_open(&sweep->where, arena, where, error));
    sweep->narrowing = sweep->where;
    sweep->narrowing.text = terms->narrowing;
    SG_TRY(sg_condition_open(&sweep->narrowing, arena, &narrowing, error));
    return sg_condition_open(&sweep->claim, arena, &claim, error);
}

/* A condition on results cannot keep a game from being solved, so it does not choose the rows. The
 * first game depends on the rows, and so cannot yet say whether periods are classified. */
static sg_status read_statements(sg_sweep *sweep, sg_arena *arena, sg_error *error)
{
    const sg_sweep_terms *terms = &sweep->terms;
    const char *const texts[] = {terms->where, terms->narrowing, terms->claim};
    for (size_t i = 0; i < SG_COUNT_OF(texts); i++)
        if (texts[i] && strstr(texts[i], SG_PERIOD_OUTCOMES))
            sweep->measure = sg_measure_classified(sweep->measure, true);
    sg_condition *where = NULL;
    SG_TRY(compile_statements(sweep, arena, &where, error));
    sweep->selection = (sg_sweep_selection){
        .ranges = &sweep->ranges, .shard = terms->shard, .shards = terms->shards};
    if (where && !sg_condition_needs_results(where))
        sweep->selection.filter = &sweep->where;
    return SG_OK;
}

static sg_status read_terms(sg_sweep *sweep, sg_arena *arena, sg_error *error)
{
    SG_TRY(settle_words(&sweep->terms, arena, error));
    SG_TRY(sg_measure_find(sweep->terms.measure, &sweep->measure, error));
    SG_TRY((sweep->terms.is_list ? read_list : read_pattern)(sweep, arena, error));
    if (sweep->terms.generator)
        SG_TRY(sg_pattern_parse(sweep->terms.generator, &sweep->ranges, true, arena,
                                &sweep->generator, error));
    SG_TRY(read_formulas(sweep, arena, error));
    SG_TRY(open_totals(sweep, arena, error));
    return read_statements(sweep, arena, error);
}

/* Opens a game, and lets the measure settle the request for it. The codes may be the game's own. */
static sg_status prepare_game(sg_sweep *sweep, const sg_choice *choice, sg_arena *arena,
                              sg_request *request, const char **codes, sg_error *error)
{
    sg_game *game;
    SG_NEW(arena, game, 1, error);
    sg_status status = sg_sweep_game(sweep, choice, arena, game, error);
    if (status == SG_OK && sweep->terms.to)
        status = sg_sweep_request(sweep, choice, request, error);
    if (status != SG_OK) {
        sg_ranges_blame(&sweep->ranges, choice, sweep->ranges.scope.count, error);
        return status;
    }
    sweep->kind = sweep->kind ? sweep->kind : sg_values_of(game);
    SG_TRY(sg_sweep_check_kind(sweep, game, error));
    request->game = game;
    status = sweep->measure->prepare(request, codes, error);
    request->game = NULL;
    return status;
}

/* The games of a list must be measured alike, and the least of their default bounds is taken. */
static sg_status compare_listed(sg_sweep *sweep, const sg_choice *choice, sg_request own,
                                sg_arena *arena, sg_error *error)
{
    sg_request *shared = &sweep->terms.request;
    const char *codes[SG_COUNT_OF(sweep->codes)] = {0};
    SG_TRY(prepare_game(sweep, choice, arena, &own, codes, error));
    if (own.outcomes != shared->outcomes || !sg_sweep_has_codes(sweep, codes))
        return sg_fail(error, SG_BAD_INPUT,
                       "%.200s has other kinds of results than the first game; sweep them apart",
                       sweep->list[choice->value[0]]);
    if (sweep->measure->is_period && own.bounds.to[0] < shared->bounds.to[0])
        shared->bounds = own.bounds;
    return SG_OK;
}

/* The first game of the whole sweep, not of the shard, shows a faulty request before any work, and
 * gives the defaults. */
static sg_status prepare_measure(sg_sweep *sweep, sg_arena *arena, sg_error *error)
{
    sg_request *request = &sweep->terms.request;
    const sg_request asked = *request;
    if (sweep->selection.passed == 0)
        return sweep->measure->prepare(request, sweep->codes, error);
    sg_row_cursor row_cursor;
    SG_TRY(sg_row_cursor_open(&row_cursor, &sweep->selection, arena, error));
    SG_TRY(sg_row_cursor_find(&row_cursor, 0, error));
    sg_choice choice = row_cursor.cursor.at;
    SG_TRY(prepare_game(sweep, &choice, arena, request, sweep->codes, error));
    sweep->measure =
        sg_measure_classified(sweep->measure, sweep->kind->format->outcome_sets != NULL);
    SG_TRY(compile_statements(sweep, arena, &(sg_condition *){NULL}, error));
    while (sweep->list && sweep->list[++choice.value[0]]) {
        SG_SCOPED_ARENA scratch = {0};
        SG_TRY(compare_listed(sweep, &choice, asked, &scratch, error));
    }
    return SG_OK;
}

/* `width` is 0 for a column of one number a row. */
static sg_status add_column(sg_sweep *sweep, const char *group, const char *name, uint64_t width,
                            sg_arena *arena, sg_error *error)
{
    sg_layout *layout = &sweep->plan.layout;
    sg_column *column = &layout->column[layout->columns++];
    *column = (sg_column){.name = sg_arena_print(arena, error, "%s/%s", group, name),
                          .role = SG_OTHER,
                          .shape = {width > 0 ? 2 : 1, {sweep->selection.rows, width}}};
    if (sg_shape_cells(&column->shape) > INT64_MAX)
        return sg_fail(error, SG_BAD_INPUT,
                       "the table would have 2^63 cells or more; narrow the ranges");
    return column->name ? SG_OK : SG_NO_MEMORY;
}

static sg_status lay_out(sg_sweep *sweep, sg_arena *arena, sg_error *error)
{
    const sg_ranges *ranges = &sweep->ranges;
    sg_column *columns = sweep->plan.layout.column;
    for (int i = 0; i < sweep->measure->results; i++)
        SG_TRY(add_column(sweep, "sweep", sweep->measure->result[i], 0, arena, error));
    columns->role = sweep->measure->zero > 0 ? SG_SCORE : SG_OTHER;
    if (sg_measure_coded(sweep->measure) >= 0)
        memcpy((void *)columns[sg_measure_coded(sweep->measure)].codes, (const void *)sweep->codes,
               sizeof sweep->codes);
    if (sweep->measure->is_period) {
        SG_TRY(add_column(sweep, "sweep", "status", 0, arena, error));
        for (int code = SG_PERIOD_NONE; code <= SG_PERIOD_PROVED; code++)
            columns[sweep->measure->results].codes[code] =
                sg_period_status_name((sg_period_status)code);
    }
    sweep->first_variable = sweep->plan.layout.columns;
    for (int i = 0; i < ranges->scope.count; i++) {
        const sg_variable *variable = &ranges->variable[i];
        uint64_t width = variable->kind == SG_DIGITS ? (uint64_t)ranges->digits.places : 0;
        if (variable->kind == SG_SUBSET)
            width = sg_max(sg_variable_span(variable), 1);
        SG_TRY(add_column(sweep, "sweep/variables", ranges->scope.name[i], width, arena, error));
        columns[sweep->first_variable + i].least_member =
            variable->kind == SG_SUBSET ? variable->least : 0;
    }
    return SG_OK;
}

bool sg_sweep_fits(const sg_sweep *sweep, const sg_layout *stored, uint64_t rows)
{
    bool fits = stored->columns == sweep->plan.layout.columns;
    for (int i = 0; fits && i < stored->columns; i++) {
        const sg_column *found = &stored->column[i], *wanted = &sweep->plan.layout.column[i];
        fits = strcmp(found->name, wanted->name) == 0 && found->role == wanted->role &&
               found->shape.axes == wanted->shape.axes && found->shape.extent[0] == rows &&
               found->shape.extent[1] == wanted->shape.extent[1];
    }
    return fits;
}

static void commit(void *context, const void *note, uint64_t size)
{
    sg_sweep_totals_take(&((sg_sweep *)context)->totals, note, size);
}

static void serialize(void *context, sg_archive *archive)
{
    sg_sweep_totals_serialize(&((sg_sweep *)context)->totals, archive);
}

static sg_status plan(sg_sweep *sweep, const sg_team *team, sg_arena *arena, sg_error *error)
{
    SG_TRY(prepare_measure(sweep, arena, error));
    SG_TRY(lay_out(sweep, arena, error));
    if (sweep->measure->is_classified)
        SG_TRY(sg_sweep_totals_classify(&sweep->totals, arena, error));
    sweep->plan.request = sweep->terms.request;
    sweep->batch = (sg_batch){.items = sweep->selection.rows,
                              .unit = "games",
                              .bytes_per_worker = sg_sweep_worker_bytes(sweep),
                              .context = sweep,
                              .open_worker = sg_sweep_worker_open,
                              .work = sg_sweep_work,
                              .commit = commit,
                              .serialize = serialize,
                              .step_seconds = STEP_SECONDS};
    sg_batch_plan(&sweep->batch, team, &sweep->plan);
    sweep->plan.bytes_per_rank += sg_sweep_totals_bytes(&sweep->totals);
    return SG_OK;
}

sg_status sg_sweep_open(sg_sweep *sweep, const sg_sweep_terms *terms, const sg_team *team,
                        sg_arena *arena, sg_error *error)
{
    *sweep = (sg_sweep){.terms = *terms};
    SG_TRY(sg_team_agree(team, read_terms(sweep, arena, error), error));
    SG_TRY(sg_sweep_select(&sweep->selection, team, arena, error));
    return sg_team_agree(team, plan(sweep, team, arena, error), error);
}

/* Neighbouring rows are solved and compressed together, so a sample has some in a run. */
sg_status sg_sweep_open_sample(sg_sweep *sample, const sg_sweep *whole, uint64_t rows,
                               sg_arena *arena, sg_error *error)
{
    enum { RUNS = 128 };
    *sample = *whole;
    sg_sweep_selection *selection = &sample->selection;
    if (rows < selection->rows) {
        uint64_t runs = sg_min(rows, RUNS);
        selection->run = rows / runs;
        selection->stretch = selection->rows / runs;
        selection->rows = runs * selection->run;
    }
    for (int i = 0; i < sample->plan.layout.columns; i++)
        sample->plan.layout.column[i].shape.extent[0] = selection->rows;
    sample->batch.items = selection->rows;
    sample->batch.context = sample;
    sample->plan.parameters = &sample->batch;
    SG_TRY(sg_sweep_totals_open(&sample->totals, whole->totals.groups,
                                whole->terms.accepts_observed, whole->terms.failures, arena,
                                error));
    return whole->totals.classes ? sg_sweep_totals_classify(&sample->totals, arena, error) : SG_OK;
}

const char *sg_sweep_idle_variable(const sg_sweep *sweep)
{
    const sg_ranges *ranges = &sweep->ranges;
    uint32_t uses = (sweep->list ? 1 : sg_pattern_uses(&sweep->pattern)) |
                    sg_pattern_uses(&sweep->generator) | sweep->row.uses | sweep->to.uses;
    for (int i = 0; i < ranges->scope.count; i++)
        for (int end = 0; end < ranges->variable[i].bounds; end++)
            uses |= ranges->variable[i].bound[end].uses;
    for (int i = 0; i < ranges->scope.count; i++)
        if (!(uses >> i & 1) && ranges->variable[i].kind != SG_DIGITS)
            return ranges->scope.name[i];
    return NULL;
}
