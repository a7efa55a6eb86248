#include "analysis/query/query.h"

#include "analysis/generalised.h"
#include "analysis/json.h"
#include "analysis/query/moves.h"
#include "engine/base/json.h"

#include <string.h>

#define MOST_BYTES_OF_MOVES (UINT64_C(1) << 32)

sg_status sg_query_check(const sg_query *query, sg_error *error)
{
    const char *obstacle = query->count > 1 ? sg_why_no_sums(query->game) : NULL;
    bool may_have_quotient = query->game->play.terminal_value != 0 &&
                             sg_values_of(query->game)->is_grundy && query->game->dimensions == 1;
    if (obstacle)
        return sg_fail(
            error, SG_BAD_INPUT,
            "a sum of positions of %.200s cannot be answered, because %s; give one "
            "position%s",
            query->game->canonical, obstacle,
            may_have_quotient
                ? ", or for an octal or subtraction game query the file of 'sprague quotient'"
                : "");
    return SG_OK;
}

static json_t *add_list(json_t *result, const char *key)
{
    json_object_set_new(result, key, json_array());
    return json_object_get(result, key);
}

static void describe_entry(const sg_value_source *source, sg_entry entry, bool with_depth,
                           json_t *object)
{
    json_object_set_new(object, "outcome", json_string(sg_outcome_name(source->game, entry.value)));
    if (sg_value_source_has_numbers(source))
        json_object_set_new(object, sg_values_of(source->game)->field,
                            sg_json_number(source->game, entry.value));
    if (with_depth)
        json_object_set_new(object, "depth", sg_json_value(entry.depth));
}

/* A move wins a sum of value v when it changes its part's value by v, upwards or downwards. */
static sg_status list_winning_moves(const sg_query *query, sg_move_list *moves, uint64_t total,
                                    json_t *result, sg_error *error)
{
    const sg_game *game = query->game;
    const int64_t *part = query->parts;
    json_t *list = add_list(result, "winning_moves");
    bool complete = true, lost = sg_values_of(game)->has_p_positions && total == 0;
    for (int i = 0; i < query->count && !lost; i++, part += game->dimensions) {
        sg_entry own;
        SG_TRY(sg_value_source_sum(moves->source, part, 1, &own, error));
        SG_TRY(sg_find_moves(moves, part, sg_winning_option(game, part) ^ total ^ own.value,
                             query->limit, error));
        complete = complete && moves->complete;
        for (uint64_t m = 0; m < moves->count; m++)
            json_array_append_new(
                list, sg_json_move(game, i, part, moves->move[m].to, moves->move[m].count));
    }
    json_object_set_new(result, "complete", json_boolean(complete));
    return SG_OK;
}

static sg_status list_best_moves(const sg_query *query, sg_move_list *moves, uint64_t value,
                                 json_t *result, sg_error *error)
{
    const sg_game *game = query->game;
    const sg_move_labels *labels = sg_values_of(game)->labels;
    json_t *list = add_list(result, labels->list);
    SG_TRY(sg_find_moves(moves, query->parts, value, query->limit, error));
    for (const sg_listed_move *move = moves->move; move < moves->move + moves->count; move++)
        json_array_append_new(list, json_pack("{si so so so}", "part", 0, labels->field,
                                              labels->json(move->label), "from",
                                              sg_json_position(game, query->parts), "to",
                                              sg_json_positions(game, move->to, move->count)));
    json_object_set_new(result, "complete", json_boolean(moves->complete));
    return SG_OK;
}

static sg_status list_all_moves(const sg_query *query, sg_move_list *moves, json_t *result,
                                sg_error *error)
{
    SG_TRY(sg_find_moves(moves, query->parts, SG_ANY_VALUE, 0, error));
    json_t *list = add_list(result, "moves");
    for (uint64_t i = 0; i < moves->count; i++) {
        const sg_listed_move *move = &moves->move[i];
        json_t *object =
            json_pack("{so}", "to", sg_json_positions(query->game, move->to, move->count));
        describe_entry(moves->source, move->entry, sg_value_source_has_depths(moves->source),
                       object);
        json_array_append_new(list, object);
    }
    return SG_OK;
}

/* A search has valued the options of a canonical form, but perhaps not those of the position. */
static sg_status find_moves_on_line(sg_move_list *moves, const int64_t *at, sg_error *error)
{
    const sg_game *game = moves->source->game;
    int64_t form[SG_MAX_COORDINATES];
    sg_status status = sg_find_moves(moves, at, SG_ANY_VALUE, 0, error);
    if (status != SG_BAD_INPUT || !game->domain.canonical)
        return status;
    SG_TRY(game->domain.canonical(game, at, form, error));
    return sg_find_moves(moves, form, SG_ANY_VALUE, 0, error);
}

/* A won line runs to the end of the game. A drawn one may instead repeat, or reach the limit. */
static sg_status follow_line(const sg_query *query, sg_move_list *moves, sg_entry entry, bool drawn,
                             json_t *met, json_t *line, const char **end, sg_error *error)
{
    const sg_game *game = query->game;
    int64_t at[SG_MAX_COORDINATES];
    size_t bytes = (size_t)game->dimensions * sizeof *at;
    memcpy(at, query->parts, bytes);
    for (uint64_t plies = 0;; plies++) {
        json_array_append_new(line, sg_json_position(game, at));
        SG_TRY(sg_json_charge(json_array_get(line, plies), error));
        const char *name = json_string_value(json_array_get(line, plies));
        bool repeats = drawn && json_object_get(met, name);
        *end = repeats ? "repeats" : "finished";
        if (repeats || (!drawn && entry.depth == 0))
            return SG_OK;
        SG_TRY(find_moves_on_line(moves, at, error));
        if (drawn && moves->count == 0)
            return SG_OK;
        if (drawn && plies == query->limit) {
            *end = "limit";
            return SG_OK;
        }
        const sg_listed_move *move = sg_optimal_move(moves, at, entry);
        if (!move)
            return sg_fail(error, SG_DAMAGED, "the table contradicts itself at position %.200s",
                           name);
        if (move->count == 0)
            return SG_OK;
        if (drawn)
            json_object_set_new(met, name, json_true());
        memcpy(at, move->to, bytes);
        entry = move->entry;
    }
}

static void note_missing(json_t *result, const char *what)
{
    json_object_set_new(result, "missing", json_string(what));
}

static sg_status describe_play(const sg_query *query, sg_move_list *moves, sg_entry entry,
                               sg_arena *arena, json_t *result, sg_error *error)
{
    bool drawn = sg_is_draw(query->game, entry.value);
    SG_TRY(list_all_moves(query, moves, result, error));
    if (!drawn && !sg_value_source_has_depths(moves->source)) {
        note_missing(result, "depths and an optimal line: the file has no depths, and without them "
                             "winning moves may go round in circles; solve with --depth");
        return SG_OK;
    }
    const char *end;
    json_t *met = json_object();
    SG_TRY(sg_json_own(met, arena, error));
    SG_TRY(follow_line(query, moves, entry, drawn, met, add_list(result, "line"), &end, error));
    json_object_set_new(result, "line_end", json_string(end));
    return SG_OK;
}

sg_status sg_query_answer(const sg_query *query, const sg_value_source *source, sg_arena *arena,
                          json_t *result, sg_error *error)
{
    const sg_game *game = query->game;
    bool has_grundy = sg_value_source_has_grundy(source);
    bool has_depth = query->count == 1 && sg_value_source_has_depths(source);
    if (query->count > 1 && sg_values_of(game)->is_generalised)
        return sg_generalised_answer(query, source, arena, result, error);
    if (query->count > 1 && !has_grundy)
        return sg_fail(error, SG_BAD_INPUT,
                       "a sum needs Grundy values, and the file has only P-positions; solve "
                       "without --outcomes, or query the game itself");
    sg_entry entry;
    sg_move_list *moves;
    SG_TRY(sg_value_source_sum(source, query->parts, query->count, &entry, error));
    describe_entry(source, entry, has_depth, result);
    if (query->lacks_rules) {
        note_missing(result, "the winning moves: the game's rules are a program's callbacks, and "
                             "are not in the file");
        return SG_OK;
    }
    if (game->splits && !has_grundy && entry.value != 0) {
        note_missing(result, "the winning moves: they may leave sums, which need Grundy values; "
                             "solve without --outcomes");
        return SG_OK;
    }
    SG_TRY(sg_move_list_open(source, arena, &moves, error));
    moves->memory = sg_min(query->memory, MOST_BYTES_OF_MOVES) / sg_max((uint64_t)query->count, 1);
    if (sg_values_of(game)->labels)
        return list_best_moves(query, moves, entry.value, result, error);
    SG_TRY(sg_values_of(game)->is_generalised
               ? sg_generalised_answer(query, source, arena, result, error)
               : list_winning_moves(query, moves, entry.value, result, error));
    if (has_depth || sg_values_of(game)->loops)
        return describe_play(query, moves, entry, arena, result, error);
    return SG_OK;
}
