#include "analysis/guess/sweep.h"

#include "analysis/game_rows.h"
#include "analysis/guess/cases.h"
#include "engine/base/json.h"
#include "engine/base/sort.h"
#include "engine/period/period.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_GAMES = 1 << 22,
    MOST_SEARCHED = 1 << 13, /* the larger games only test what these give */
    FEWEST_GAMES = 6,
    VARIABLE_BITS = 60,
};

typedef struct {
    sg_game_rows rows;
    int results;
    sg_family family;
    int column[SG_GUESS_VARIABLES];
    const char *names[SG_GUESS_VARIABLES];
    sg_point *points; /* the smallest first */
    uint64_t count, undecided;
    const char *obstacle; /* to any search, or NULL */
} sample;

static uint64_t games_of(const sg_result *file)
{
    return file->layout.column[0].shape.extent[0];
}

sg_status sg_guess_sweep_check(const sg_result *file, sg_error *error)
{
    if (games_of(file) <= MOST_GAMES)
        return SG_OK;
    return sg_fail(error, SG_BAD_INPUT,
                   "the sweep has %" PRIu64 " games, and guess takes at most %d; sweep a smaller "
                   "range, and then check the claim on this file",
                   games_of(file), MOST_GAMES);
}

static void choose_columns(sample *s)
{
    const sg_game_rows *rows = &s->rows;
    /* The variable of a list only numbers its games. */
    bool is_list = json_object_get(json_object_get(rows->file->record, "request"), "list") != NULL;
    s->results = (int)sg_min((uint64_t)(rows->variables - (rows->status >= 0)), SG_MOST_RESULTS);
    for (int column = rows->variables + is_list; column < rows->file->layout.columns; column++) {
        if (rows->kind[column] != SG_INTEGER)
            continue;
        if (s->family.variables == SG_GUESS_VARIABLES) {
            s->obstacle = "the sweep has more than 6 integer variables";
            return;
        }
        s->family.least[s->family.variables] = INT64_MAX;
        /* In the order of the alphabet, as a formula has them. */
        int place = s->family.variables++;
        for (; place > 0 &&
               strcmp(rows->names[s->column[place - 1]].name, rows->names[column].name) > 0;
             place--)
            s->column[place] = s->column[place - 1];
        s->column[place] = column;
    }
}

static void add_point(sample *s, const sg_value *values)
{
    sg_point point = {0};
    for (int i = 0; i < s->family.variables; i++) {
        point.variable[i] = values[s->column[i]].integer;
        if (point.variable[i] < s->family.least[i])
            s->family.least[i] = point.variable[i];
        if (sg_magnitude(point.variable[i]) >> VARIABLE_BITS)
            s->obstacle = "a variable reaches 2^60";
    }
    for (int i = 0; i < s->results; i++)
        point.result[i] = values[i].integer;
    if (s->rows.status >= 0 && values[s->rows.status].integer != SG_PERIOD_PROVED)
        s->undecided++;
    else if (values[0].is_nil)
        s->obstacle = "some of the games have no result, since the robber escapes";
    else
        s->points[s->count++] = point;
}

static sg_status read_points(sample *s, sg_arena *arena, sg_error *error)
{
    uint64_t games = games_of(s->rows.file), wanted = (UINT64_C(1) << s->rows.variables) - 1;
    sg_game_row *row;
    SG_NEW(arena, row, 1, error);
    SG_NEW(arena, s->points, games + 1, error);
    for (int i = 0; i < s->family.variables; i++)
        wanted |= UINT64_C(1) << s->column[i];
    for (uint64_t index = 0; index < games; index++) {
        SG_TRY(sg_game_rows_read(&s->rows, index, wanted, 0, row, error));
        add_point(s, row->values);
    }
    return SG_OK;
}

static void drop_constant_variables(sample *s)
{
    int kept = 0;
    for (int v = 0; v < s->family.variables; v++) {
        bool varies = false;
        for (uint64_t i = 0; i < s->count; i++) {
            s->points[i].variable[kept] = s->points[i].variable[v];
            varies = varies || s->points[i].variable[kept] != s->points[0].variable[kept];
        }
        s->family.least[kept] = s->family.least[v];
        s->names[kept] = s->rows.names[s->column[v]].name;
        kept += varies;
    }
    s->family.variables = kept;
}

static int by_value(const void *left, const void *right)
{
    return sg_position_order(left, right, 1);
}

static int by_size(const void *left, const void *right)
{
    const sg_point *a = left, *b = right;
    int order = sg_position_order(&a->size, &b->size, 1);
    if (order == 0)
        order = sg_position_order(a->variable, b->variable, SG_GUESS_VARIABLES);
    return order != 0 ? order : sg_position_order(a->result, b->result, SG_MOST_RESULTS);
}

/* A point that occurs again, as it may beside a subset, is no further evidence. */
static void sort_points(sample *s)
{
    for (sg_point *point = s->points; point < s->points + s->count; point++) {
        point->size = point->variable[0];
        for (int v = 1; v < SG_GUESS_VARIABLES; v++)
            if (v >= s->family.variables)
                point->variable[v] = 0;
            else if (point->variable[v] > point->size)
                point->size = point->variable[v];
    }
    s->count = sg_sort_distinct(s->points, s->count, sizeof *s->points, by_size);
}

/* The largest values of every variable are held back, so that a formula has to extrapolate in each.
 * Exceptions may be among the smallest quarter of the points. */
static sg_status divide_points(sample *s, sg_points *searched, sg_arena *arena, sg_error *error)
{
    uint64_t count = sg_min(s->count, MOST_SEARCHED);
    int64_t *values;
    SG_NEW(arena, values, count, error);
    SG_NEW(arena, searched->at, count, error);
    searched->count = count;
    for (int v = 0; v < s->family.variables; v++) {
        for (uint64_t i = 0; i < count; i++)
            values[i] = s->points[i].variable[v];
        qsort(values, count, sizeof *values, by_value);
        int64_t cut = values[count - sg_divide_up(count, (uint64_t)s->family.variables + 2)];
        for (sg_point *point = s->points; point < s->points + count; point++)
            point->is_held_back |= point->variable[v] >= cut && point->variable[v] > values[0];
    }
    for (uint64_t i = 0; i < s->count; i++) {
        s->points[i].is_held_back |= i >= count;
        s->points[i].may_be_exception = s->points[i].size < s->points[count / 4].size;
        if (i < count)
            searched->at[count - 1 - i] = &s->points[i];
    }
    return SG_OK;
}

/* What is claimed of one result: `formula`, for the points from number `first` on. */
typedef struct {
    sg_buffer *formula;
    uint64_t first;
} statement;

/* Puts the formula to every point. False if it fails at one that may be no exception. */
static bool find_first(const sample *s, const sg_cases *cases, int result, uint64_t *first)
{
    *first = 0;
    for (uint64_t i = 0; i < s->count; i++) {
        if (sg_cases_give(cases, &s->points[i], result))
            continue;
        if (!s->points[i].may_be_exception)
            return false;
        for (*first = i; s->points[*first].size == s->points[i].size;)
            ++*first;
    }
    return true;
}

static void write_size(const sample *s, sg_buffer *text)
{
    for (int v = 0; v < s->family.variables; v++) {
        uint64_t i = 0;
        while (i < s->count && s->points[i].variable[v] == s->points[i].size)
            i++;
        if (i == s->count) {
            sg_buffer_print(text, "%s", s->names[v]);
            return;
        }
    }
    for (int v = 0; v < s->family.variables; v++)
        sg_buffer_print(text, "%s%s", v == 0 ? "max(" : ", ", s->names[v]);
    sg_buffer_print(text, ")");
}

/* Neighbouring statements that begin at the same point share their hypothesis. */
static void write_claim(const sample *s, const statement *statements, int count, sg_buffer *text)
{
    for (int i = 0, end = 0; i < count; i = end) {
        uint64_t first = statements[i].first;
        while (end < count && statements[end].first == first)
            end++;
        bool is_enclosed = first > 0 && end - i<count, is_joined = first> 0 && end - i > 1;
        sg_buffer_print(text, "%s%s", i > 0 ? " and " : "", is_enclosed ? "(" : "");
        if (first > 0) {
            sg_buffer_print(text, "not (");
            write_size(s, text);
            sg_buffer_print(text, " >= %" PRId64 ") or %s", s->points[first].size,
                            is_joined ? "(" : "");
        }
        for (int k = i; k < end; k++)
            sg_buffer_print(text, "%s%s", k > i ? " and " : "",
                            sg_buffer_text(statements[k].formula));
        sg_buffer_print(text, "%s%s", is_joined ? ")" : "", is_enclosed ? ")" : "");
    }
}

/* A saltus that is always 0 goes without saying. */
static bool is_worth_stating(const sample *s, int result)
{
    bool is_worth = strcmp(s->rows.names[result].name, "saltus") != 0;
    for (uint64_t i = 0; i < s->count && !is_worth; i++)
        is_worth = s->points[i].result[result] != 0;
    return is_worth;
}

static void report_evidence(const sample *s, const statement *statements, int count, json_t *result)
{
    uint64_t tested = 0, excluded = 0;
    for (int i = 0; i < count; i++)
        excluded = sg_max(excluded, statements[i].first);
    for (uint64_t i = excluded; i < s->count; i++)
        tested += s->points[i].is_held_back;
    sg_json_set_count(result, "fitted", s->count - excluded - tested);
    sg_json_set_count(result, "tested", tested);
    sg_json_set_count(result, "excluded", excluded);
}

/* Nothing is claimed unless the first result, which is the measure itself, has a formula. */
static sg_status conjecture(sample *s, sg_arena *arena, json_t *result, sg_error *error)
{
    statement statements[SG_MOST_RESULTS];
    int count = 0;
    sg_points searched;
    sg_cases *cases;
    sg_buffer *texts;
    json_t *unexplained = json_array();
    SG_TRY(sg_json_own(unexplained, arena, error));
    SG_TRY(divide_points(s, &searched, arena, error));
    SG_TRY(sg_buffers_new(&texts, SG_MOST_RESULTS + 1, arena, error));
    SG_NEW(arena, cases, 1, error);
    for (int i = 0; i < s->results && (i == 0 || count > 0); i++) {
        const sg_name *name = &s->rows.names[i];
        if (!is_worth_stating(s, i))
            continue;
        searched.result = i;
        s->family.are_codes = name->words != NULL;
        SG_TRY(sg_cases_find(&s->family, searched, cases, error));
        if (cases->count == 0 || !find_first(s, cases, i, &statements[count].first)) {
            json_array_append_new(unexplained, json_string(name->name));
            continue;
        }
        sg_buffer_print(&texts[i], "%s == ", name->name);
        sg_cases_write(cases, s->names, name->words, &texts[i]);
        SG_TRY(sg_buffer_status(&texts[i], error));
        statements[count++].formula = &texts[i];
    }
    if (count == 0) {
        s->obstacle = "no formula fits, or too few games confirm one";
        return SG_OK;
    }
    sg_buffer *claim = &texts[SG_MOST_RESULTS];
    write_claim(s, statements, count, claim);
    SG_TRY(sg_buffer_status(claim, error));
    json_object_set_new(result, "claim", json_string(sg_buffer_text(claim)));
    if (json_array_size(unexplained) > 0)
        json_object_set(result, "unexplained", unexplained);
    report_evidence(s, statements, count, result);
    return SG_OK;
}

sg_status sg_guess_sweep(const sg_result *file, sg_arena *arena, json_t *result, sg_error *error)
{
    sample *s;
    SG_NEW(arena, s, 1, error);
    SG_TRY(sg_game_rows_open(&s->rows, file, arena, error));
    choose_columns(s);
    SG_TRY(read_points(s, arena, error));
    sg_json_set_count(result, "games", games_of(file));
    sg_json_set_count(result, "undecided", s->undecided);
    bool has_variables = s->family.variables > 0;
    drop_constant_variables(s);
    sort_points(s);
    if (!has_variables)
        s->obstacle = "the sweep has no integer variable for a formula to use";
    else if (s->count < FEWEST_GAMES || s->family.variables == 0)
        s->obstacle = "too few values of the variables have a decided game";
    if (!s->obstacle)
        SG_TRY(conjecture(s, arena, result, error));
    if (s->obstacle)
        json_object_set_new(result, "reason", json_string(s->obstacle));
    return SG_OK;
}
