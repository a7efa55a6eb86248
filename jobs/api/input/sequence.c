#include "jobs/api/input/sequence.h"

#include "engine/base/number.h"
#include "engine/graph/source.h"
#include "engine/solvers/period_search.h"
#include "games/scripted.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/input/supplied.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_TERMS_GIB = 1 };

const sprague_parameter sg_select_parameters[] = {
    {"select", SPRAGUE_TEXT, "WHAT",
     .help = "make a sequence of a table: row=X, column=Y, diagonal, antidiagonals, p-positions or "
             "value=G"},
    {0},
};

sg_status sg_call_selection(const sg_call *call, sg_selection *selection, sg_error *error)
{
    return sg_selection_parse(sg_call_text(call, "select"), sg_call_text(call, "outcomes") != NULL,
                              selection, error);
}

sg_status sg_call_last_heap(const sg_call *call, int64_t first, int64_t *last, sg_error *error)
{
    const char *to = sg_call_text(call, "to");
    *last = INT64_MAX;
    return to ? sg_parse_within("--to", to, first, INT64_MAX, last, error) : SG_OK;
}

static sg_status cut_short(const sg_call *call, bool by_heap, sg_selected *terms, sg_error *error)
{
    int64_t to;
    SG_TRY(sg_call_last_heap(call, (int64_t)terms->first, &to, error));
    if (sg_call_text(call, "to") && !by_heap)
        return sg_fail(error, SG_BAD_INPUT, "that selection takes the whole file; drop --to");
    if ((uint64_t)to - terms->first + 1 < terms->sequence.length) {
        terms->sequence.length = (uint64_t)to - terms->first + 1;
        terms->next_least = 0;
    }
    return SG_OK;
}

sg_status sg_subject_plan_sequence(sg_subject *subject, sg_call *call,
                                   const sg_selection *selection, sg_error *error)
{
    sg_bounds *bounds = &subject->request.bounds;
    if (!subject->game || subject->game->domain.kind == SG_ON_GRAPH)
        return sg_fail(error, SG_BAD_INPUT, "only a game of heaps has a sequence to select");
    if (!subject->file && sg_selection_fixes_heaps(selection) && bounds->count == 1)
        *bounds = sg_selection_bounds(selection, subject->game, bounds->to[0], 0);
    return subject->file ? SG_OK : sg_subject_plan(subject, call, error);
}

sg_status sg_subject_sequence(sg_subject *subject, sg_call *call, const sg_selection *selection,
                              sg_selected *terms, sg_error *error)
{
    if (!subject->plan)
        SG_TRY(sg_subject_plan_sequence(subject, call, selection, error));
    if (!subject->file)
        SG_TRY(sg_subject_solve(subject, call, error));
    SG_TRY(sg_select(selection, subject->game, &subject->space, subject->reader, &call->team,
                     &call->arena, terms, error));
    bool by_heap = sg_selection_goes_by_heap(selection, subject->game);
    return subject->file ? cut_short(call, by_heap, terms, error) : SG_OK;
}

sg_status sg_subject_is_searched(const sg_subject *subject, sg_call *call,
                                 const sg_selection *selection, bool *is_searched, sg_error *error)
{
    *is_searched = !subject->file && selection->kind == SG_SELECT_ALL;
    if (subject->file || selection->fixed != 1)
        return SG_OK;
    sg_status status = sg_period_has_rows(subject->game, &call->arena, is_searched, error);
    return sg_team_agree(&call->team, status, error);
}

sg_status sg_search_plan(sg_search *search, sg_call *call, const sg_request *request,
                         sg_error *error)
{
    call->plan = &search->plan;
    sg_status status =
        sg_period_plan(request, &call->team, &call->arena, &search->period, &search->plan, error);
    return sg_team_agree(&call->team, status, error);
}

/* A proof needs the values in every state, and without a pass too. */
static sg_status read_layers(const sg_subject *subject, sg_arena *arena, sg_sequence *sequence,
                             sg_error *error)
{
    const sg_reader *reader = subject->reader;
    uint64_t count = sg_game_layers(subject->game) * sequence->length;
    uint32_t *table;
    SG_NEW(arena, table, count, error);
    for (uint64_t i = 0, value; i < count; i++) {
        int64_t cell[SG_MAX_AXES];
        sg_shape_cell(&subject->space.shape, i, cell);
        SG_TRY(reader->read(reader->state, 0, cell, 0, &value, error));
        table[i] = (uint32_t)(sg_game_has(subject->game, cell) ? value : SG_ABSENT);
    }
    bool as_outcomes = sequence->as_outcomes;
    *sequence = sg_period_terms(&subject->request, table, sequence->length);
    sequence->as_outcomes = as_outcomes && reader->layout->column[0].role == SG_GRUNDY;
    return SG_OK;
}

/* The proof that a file states for this row, or for its whole plane, made the row's least. */
static bool recall_row_proof(const sg_subject *subject, const sg_selection *selection,
                             const sg_sequence *row, sg_period *period)
{
    if (!subject->file || selection->kind != SG_SELECT_ROW || selection->fixed != 1)
        return false;
    json_t *result = json_object_get(subject->file->record, "result");
    json_t *stated_row = json_object_get(result, "row");
    if (stated_row ? json_integer_value(stated_row) != selection->row[0]
                   : !json_object_get(result, "period_in_x"))
        return false;
    *period = sg_stated_period(subject->file);
    period->computed = subject->space.shape.extent[1];
    if (period->status != SG_PERIOD_PROVED || period->period == 0 ||
        row->length < period->computed ||
        sg_size_add(period->preperiod, period->period) > row->length)
        return false;
    sg_sequence_reduce(row, period);
    return true;
}

sg_status sg_subject_period(sg_subject *subject, sg_call *call, const sg_selection *selection,
                            sg_selected *terms, sg_period *period, sg_error *error)
{
    SG_TRY(sg_subject_sequence(subject, call, selection, terms, error));
    if (recall_row_proof(subject, selection, &terms->sequence, period))
        return SG_OK;
    const sg_game *game = subject->game;
    const sg_theorem *theorem = game->period.theorem;
    bool has_values = subject->reader->layout->column[0].role == SG_GRUNDY;
    if (sg_game_leading_coordinates(game) != 1 || selection->kind != SG_SELECT_ALL ||
        (theorem && !theorem->covers_outcomes && !has_values))
        theorem = NULL;
    sg_sequence sequence = terms->sequence;
    if (theorem && sg_game_layers(game) > 1) {
        sg_status status = read_layers(subject, &call->arena, &sequence, error);
        sg_reader_serve(subject->reader);
        SG_TRY(sg_team_agree(&call->team, status, error));
    }
    *period = sg_sequence_period(&sequence, theorem, game->rules);
    period->preperiod += terms->first;
    return SG_OK;
}

/* A pipe is never a result file, and a look at its start would use that up. */
static bool holds_text(const char *path)
{
    const char *ending = strrchr(path, '.');
    if (strcmp(path, "-") == 0 || (ending && strcmp(ending, ".txt") == 0))
        return true;
    struct stat about;
    if (!sg_names_a_file(path) || (ending && strcmp(ending, ".h5") == 0) || stat(path, &about) != 0)
        return false;
    char start[4];
    FILE *file = S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL;
    bool is_hdf = file && fread(start, sizeof start, 1, file) == 1 &&
                  memcmp(start, "\x89HDF", sizeof start) == 0;
    if (file)
        fclose(file);
    return !is_hdf;
}

bool sg_names_terms(const sg_call *call, const char *operand)
{
    bool is_supplied = sg_call_supplied(call, operand) && sg_script_path_length(operand) == 0;
    return sg_team_any(&call->team, call->team.rank == 0 && (is_supplied || holds_text(operand)));
}

static sg_status read_text(sg_call *call, const char *path, sg_buffer *text, sg_error *error)
{
    uint64_t most = (uint64_t)MOST_TERMS_GIB << 30;
    struct stat about;
    sg_source *source;
    SG_TRY(sg_call_open_source(call, path, &source, error));
    bool fits =
        sg_call_supplied(call, path) || stat(path, &about) != 0 || (uint64_t)about.st_size <= most;
    if (fits)
        SG_TRY(sg_source_read(source, most + 1, text, error));
    if (!fits || text->size > most)
        return sg_fail(error, SG_BAD_INPUT, "%.200s is larger than the limit of %d GiB for terms",
                       sg_source_name(path), MOST_TERMS_GIB);
    return SG_OK;
}

/* Terms that stand in place of a file's name, as in 0,1,2 or P,N,N. */
static bool is_list(const char *text)
{
    return strchr(text, ',') && text[strspn(text, "-0123456789PNLR, ")] == '\0';
}

/* One term a line, so that two are not read as an index and a term. */
static sg_status read_list(const char *list, sg_buffer *text, sg_error *error)
{
    for (; *list; list++)
        sg_buffer_append(text, strchr(", ", *list) ? "\n" : list, 1);
    return sg_buffer_status(text, error);
}

sg_status sg_call_terms(sg_call *call, const char *path, sg_terms *terms, sg_error *error)
{
    const sg_team *team = &call->team;
    SG_SCOPED_BUFFER text = {0};
    sg_status status = is_list(path) ? SG_OK : sg_input_require(call, path, error);
    if (status == SG_OK && team->rank == 0)
        status =
            is_list(path) ? read_list(path, &text, error) : read_text(call, path, &text, error);
    SG_TRY(sg_call_share(call, status, &text, error));
    const char *start = sg_buffer_text(&text);
    status = sg_terms_parse((sg_span){start, start + text.size}, sg_source_name(path), &call->arena,
                            terms, error);
    return sg_team_agree(team, status, error);
}
