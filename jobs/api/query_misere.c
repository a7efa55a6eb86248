#include "jobs/api/query_misere.h"

#include "analysis/query/moves.h"
#include "engine/base/json.h"
#include "engine/solvers/generic/misere/misere.h"
#include "jobs/api/compute/compute.h"

/* As moves.h counts them: some 800,000 moves from a part, which no search could follow. */
enum { MOST_BYTES_OF_MOVES = 1 << 30 };

typedef struct {
    uint64_t part, first,
        count; /* it leaves `count` positions, from coordinate `first` of `left` */
} move;

/* Sum 0 of the task is the query's, and sum i is what move i - 1 leaves. */
struct sg_misere_query {
    const sg_query *query;
    sg_buffer moves, left;
    sg_plan plan;
};

static const int64_t *left_by(const sg_misere_query *misere, const move *made)
{
    return made->count > 0 ? (const int64_t *)misere->left.data + made->first : NULL;
}

static void sum_at(const void *context, uint64_t index, sg_buffer *parts)
{
    const sg_misere_query *misere = context;
    const sg_query *query = misere->query;
    const move *made = index > 0 ? (const move *)misere->moves.data + index - 1 : NULL;
    uint64_t size = (uint64_t)query->game->dimensions, bytes = size * sizeof(int64_t);
    for (uint64_t i = 0; i < (uint64_t)query->count; i++)
        if (made && i == made->part)
            sg_buffer_append(parts, left_by(misere, made), made->count * bytes);
        else
            sg_buffer_append(parts, query->parts + i * size, bytes);
}

static sg_status list_moves(sg_misere_query *misere, sg_error *error)
{
    const sg_game *game = misere->query->game;
    uint64_t size = (uint64_t)game->dimensions;
    sg_value_source no_values = {.game = game};
    sg_move_list *moves;
    SG_SCOPED_ARENA arena = {0};
    SG_TRY(sg_move_list_open(&no_values, &arena, &moves, error));
    moves->memory = MOST_BYTES_OF_MOVES;
    for (uint64_t part = 0; part < (uint64_t)misere->query->count; part++) {
        const int64_t *from = misere->query->parts + part * size;
        sg_status status = sg_find_moves(moves, from, SG_ANY_VALUE, 0, error);
        if (moves->bytes > moves->memory)
            status = sg_fail(error, SG_BAD_INPUT,
                             "it has too many moves for a search of misère play; for an octal "
                             "game, store a quotient with 'sprague quotient' and query that");
        SG_TRY(status == SG_BAD_INPUT ? sg_blamed(status, game, from, error) : status);
        for (uint64_t i = 0; i < moves->count; i++) {
            const sg_listed_move *found = &moves->move[i];
            move made = {part, misere->left.size / sizeof *from, (uint64_t)found->count};
            sg_buffer_append(&misere->moves, &made, sizeof made);
            SG_TRY(
                sg_buffer_put(&misere->left, found->to, made.count * size * sizeof *from, error));
        }
    }
    return sg_buffer_status(&misere->moves, error);
}

static sg_status open_query(sg_call *call, const sg_query *query, sg_misere_query **opened,
                            sg_error *error)
{
    SG_NEW(&call->arena, *opened, 1, error);
    sg_misere_query *misere = *opened;
    misere->query = query;
    call->plan = &misere->plan;
    SG_TRY(sg_buffers_own(&call->arena, error, &misere->moves, &misere->left));
    SG_TRY(list_moves(misere, error));
    sg_misere_task task = {query->game, 1 + misere->moves.size / sizeof(move), sum_at, misere,
                           .wants_genus = true};
    return sg_misere_open(task, call->kernel, &call->arena, &misere->plan, error);
}

sg_status sg_misere_query_plan(sg_call *call, const sg_query *query, sg_misere_query **misere,
                               sg_error *error)
{
    if (!sg_is_misere_with_splits(query->game) || query->lacks_rules)
        return SG_OK;
    if (sg_call_text(call, "depth"))
        return sg_fail(error, SG_BAD_INPUT, "a game that splits has no depths; drop --depth");
    if (sg_call_text(call, "to"))
        return sg_fail(error, SG_BAD_INPUT,
                       "no table gives the misère values of sums, so they are searched; drop --to");
    return sg_team_agree(&call->team, open_query(call, query, misere, error), error);
}

static sg_status report(const sg_misere_query *misere, json_t *result, sg_error *error)
{
    const sg_game *game = misere->query->game;
    uint64_t value = sg_misere_value(&misere->plan, 0);
    SG_SCOPED_BUFFER genus = {0};
    sg_misere_print_genus(&misere->plan, &genus);
    SG_TRY(sg_buffer_status(&genus, error));
    json_object_update_new(
        result, json_pack("{ss so ss s[] sb ss}", "outcome", sg_outcome_name(game, value), "grundy",
                          sg_json_count(value), "genus", sg_buffer_text(&genus), "winning_moves",
                          "complete", true, "source", "search"));
    for (uint64_t index = 1; index < sg_misere_valued(&misere->plan); index++) {
        if (sg_misere_value(&misere->plan, index) != 0)
            continue;
        const move *made = (const move *)misere->moves.data + index - 1;
        const int64_t *from = misere->query->parts + made->part * (uint64_t)game->dimensions;
        json_t *winning =
            sg_json_move(game, (int)made->part, from, left_by(misere, made), (int)made->count);
        json_array_append_new(json_object_get(result, "winning_moves"), winning);
        SG_TRY(sg_json_charge(winning, error));
    }
    return SG_OK;
}

sg_status sg_misere_query_answer(sg_call *call, const sg_misere_query *misere, sg_error *error)
{
    SG_TRY(sg_compute(call, &misere->plan, NULL, NULL, error));
    return sg_team_agree(&call->team, report(misere, call->result, error), error);
}
