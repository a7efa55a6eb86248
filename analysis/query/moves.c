#include "analysis/query/moves.h"

#include "analysis/query/periodic.h"
#include "engine/base/quota.h"
#include "engine/base/sort.h"
#include "engine/game/formula.h"

#include <string.h>

/* The options tried from a heap past the table, where the game does not describe them. */
enum { MOST_TRIES = 1 << 24 };

/* What a move takes as JSON, and as text. */
enum { BYTES_OF_MOVE = 1024, BYTES_OF_PART = 128, BYTES_OF_COORDINATE = 48 };

/* The orders of a multiset are one position, and so one move. */
static void record_part(sg_move_list *moves, const int64_t *position)
{
    const sg_value_source *source = moves->source;
    int64_t own[SG_MAX_COORDINATES];
    size_t bytes = (size_t)source->game->dimensions * sizeof *own;
    memcpy(own, position, bytes);
    if (sg_value_source_holds(source, own) && source->space->is_sorted)
        source->space->unrank(source->space, source->space->rank(source->space, position), own);
    else if (source->game->domain.kind == SG_MULTISETS)
        sg_position_copy(own, position, sg_game_without_pass(source->game)->dimensions, true);
    sg_buffer_append(&moves->coordinates, own, bytes);
}

static bool has_values(const sg_value_source *source)
{
    return source->reader || source->game->fast.formula;
}

static bool is_wanted(const sg_move_list *moves, sg_listed_move *move)
{
    const sg_move_labels *labels = sg_values_of(moves->source->game)->labels;
    return moves->wanted == SG_ANY_VALUE ||
           (labels ? labels->is_best(moves->wanted, &move->label, move->entry.value)
                   : move->entry.value == moves->wanted);
}

static void visit(sg_options *options, const int64_t *parts, int count)
{
    sg_move_list *moves = (sg_move_list *)options;
    sg_listed_move move = {
        .count = count, .dimensions = moves->source->game->dimensions, .label = options->label};
    if (options->status == SG_OK)
        options->status = moves->tries == moves->most_tries
                              ? SG_CUT_SHORT
                              : sg_tick(moves->tries++, 0, "moves tried", options->error);
    if (options->status == SG_OK && has_values(moves->source))
        options->status =
            sg_value_source_sum(moves->source, parts, count, &move.entry, options->error);
    if (options->status != SG_OK || !is_wanted(moves, &move))
        return;
    moves->bytes +=
        BYTES_OF_MOVE +
        (uint64_t)count * (BYTES_OF_PART + BYTES_OF_COORDINATE * (uint64_t)move.dimensions);
    if (moves->count++ == moves->most || moves->bytes > moves->memory) {
        options->status = SG_CUT_SHORT;
        return;
    }
    sg_buffer_append(&moves->list, &move, sizeof move);
    for (int i = 0; i < count; i++, parts += move.dimensions)
        record_part(moves, parts);
}

sg_status sg_move_list_open(const sg_value_source *source, sg_arena *arena, sg_move_list **moves,
                            sg_error *error)
{
    const sg_game *game = source->game;
    SG_NEW(arena, *moves, 1, error);
    **moves = (sg_move_list){.options.visit = visit, .source = source, .memory = sg_quota_left()};
    SG_TRY(sg_game_open_scratch(game, arena, &(*moves)->options.scratch, error));
    return sg_buffers_own(arena, error, &(*moves)->list, &(*moves)->coordinates);
}

static int compare_moves(const void *left, const void *right)
{
    const sg_listed_move *a = left, *b = right;
    if (a->label != b->label)
        return a->label < b->label ? -1 : 1;
    if (a->count != b->count)
        return a->count < b->count ? -1 : 1;
    for (int i = 0; i < a->count * a->dimensions; i++)
        if (a->to[i] != b->to[i])
            return a->to[i] < b->to[i] ? -1 : 1;
    return 0;
}

/* A game may list one option in several ways. */
static void put_in_order(sg_move_list *moves)
{
    sg_listed_move *move = moves->list.data;
    uint64_t listed = moves->list.size / sizeof *move, used = 0;
    for (uint64_t i = 0; i < listed; i++) {
        move[i].to = move[i].count > 0 ? (const int64_t *)moves->coordinates.data + used : NULL;
        used += (uint64_t)move[i].count * (uint64_t)move[i].dimensions;
    }
    moves->move = move;
    moves->count = sg_sort_distinct(move, listed, sizeof *move, compare_moves);
}

sg_status sg_find_moves(sg_move_list *moves, const int64_t *from, uint64_t wanted, uint64_t most,
                        sg_error *error)
{
    const sg_value_source *source = moves->source;
    const sg_game *game = source->game;
    sg_options *options = &moves->options;
    bool past_table = source->reader && !sg_value_source_holds(source, from);
    *options = (sg_options){.visit = visit, .scratch = options->scratch, .error = error};
    moves->wanted = wanted;
    moves->most = past_table ? most : UINT64_MAX;
    moves->most_tries = past_table && !game->period.leaves ? MOST_TRIES : UINT64_MAX;
    moves->tries = moves->bytes = moves->count = moves->list.size = moves->coordinates.size = 0;
    moves->complete = true;

    if (!source->reader && has_values(source))
        game->fast.formula->options_of_value(game, from, wanted, options);
    else if (past_table && game->period.leaves)
        moves->complete = sg_periodic_options(source, (uint64_t)*from, wanted, options);
    else
        game->options(game, from, options);

    if (options->status == SG_CUT_SHORT)
        moves->complete = false;
    else
        SG_TRY(options->status);
    SG_TRY(sg_buffer_status(&moves->list, error));
    SG_TRY(sg_buffer_status(&moves->coordinates, error));
    put_in_order(moves);
    if (moves->bytes <= moves->memory)
        return SG_OK;
    moves->count = sg_min(moves->count, most);
    return wanted != SG_ANY_VALUE
               ? SG_OK
               : sg_fail(error, SG_NO_MEMORY, "the list of moves does not fit; raise --memory");
}

const sg_listed_move *sg_optimal_move(const sg_move_list *moves, const int64_t *from,
                                      sg_entry entry)
{
    const sg_game *game = moves->source->game;
    bool drawn = sg_is_draw(game, entry.value), can_win = false;
    uint64_t good = sg_winning_option(game, from);
    for (uint64_t i = 0; i < moves->count; i++)
        can_win = can_win || moves->move[i].entry.value == good;
    for (uint64_t i = 0; i < moves->count; i++) {
        sg_entry next = moves->move[i].entry;
        if (drawn ? next.value == SG_DRAW
                  : (next.value == good) == can_win && next.depth + 1 == entry.depth)
            return &moves->move[i];
    }
    return NULL;
}
