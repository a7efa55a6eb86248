#include "games/declared.h"

#include "engine/game/heap_rules.h"
#include "engine/game/moves/descent.h"
#include "engine/game/moves/plain.h"
#include "engine/game/spaces.h"
#include "games/shared/hyperedges.h"
#include "games/shared/lattice.h"
#include "games/shared/vectors.h"

#include <inttypes.h>

typedef struct {
    const char *script;
    const sg_moves *moves;
    const sg_loops **loops; /* of each move */
    sg_rises rises;
} declared;

static sg_status blame(const declared *d, const sg_move *move, sg_status status, sg_error *error)
{
    if (status == SG_BAD_INPUT)
        sg_error_prefix(error, "%s:%d: to = \"%.60s\": ", d->script, move->line, move->to);
    return status;
}

static inline void list(const sg_game *game, const int64_t *position, bool is_plain,
                        sg_options *options)
{
    const declared *d = game->declaration;
    const sg_loops **loops = d->loops;
    int64_t from[SG_MAX_COORDINATES];
    sg_position_copy(from, position, game->dimensions, d->moves->is_sorted);
    for (const sg_move *move = d->moves->first; move && options->status == SG_OK;
         move = move->next) {
        if (is_plain)
            sg_move_options_plain(move, game->dimensions, from, 0, options);
        else
            sg_loops_options(*loops++, from, UINT64_MAX, options);
        blame(d, move, options->status, options->error);
    }
}

void sg_declared_options(const sg_game *game, const int64_t *position, sg_options *options)
{
    list(game, position, false, options);
}

void sg_declared_options_plain(const sg_game *game, const int64_t *position, sg_options *options)
{
    list(game, position, true, options);
}

static void declare(const sg_game *game, sg_moves *moves)
{
    const sg_moves *own = ((const declared *)game->declaration)->moves;
    for (int i = 0; i < own->parameters && moves->status == SG_OK; i++) {
        sg_moves_parameter(moves, own->parameter[i].name, own->parameter[i].value);
        moves->parameter[i].refusal = own->parameter[i].refusal;
    }
    for (const sg_move *move = own->first; move && moves->status == SG_OK; move = move->next) {
        sg_moves_add(moves, move->to, move->where);
        if (moves->status == SG_OK)
            moves->last->line = move->line;
    }
    sg_moves_weigh_by_level(moves, game);
}

static sg_status open_subtraction(const sg_opening *opening, const sg_lattice_move *step,
                                  uint64_t count, sg_game *game)
{
    SG_SCOPED_BUFFER text = {0};
    for (uint64_t i = 0; i < count; i++) {
        if (step[i].is_ray || step[i].by[0] < 1 || step[i].by[0] > SG_LARGEST_MOVE)
            return SG_CUT_SHORT;
        sg_buffer_print(&text, "%s%" PRId64, i > 0 ? "," : "subtraction:", step[i].by[0]);
    }
    SG_TRY(sg_buffer_status(&text, opening->error));
    return sg_game_open(sg_buffer_text(&text), &(sg_game_input){0}, opening->arena, game,
                        opening->error);
}

static sg_status open_lattice(const sg_opening *opening, const sg_lattice_move *vector,
                              uint64_t count, sg_game *game)
{
    sg_lattice lattice = {.dimensions = game->dimensions};
    for (uint64_t i = 0; i < count; i++) {
        if (sg_lattice_has_move(&lattice, &vector[i]))
            continue;
        if (lattice.moves == SG_LATTICE_MOVES)
            return SG_CUT_SHORT;
        lattice.move[lattice.moves++] = vector[i];
    }
    /* Where the vectors allow endless play, the trial of descent says which move is at fault. */
    sg_status status = sg_lattice_game(opening, &lattice, game);
    game->options = status == SG_OK ? sg_declared_options : game->options;
    return status == SG_BAD_INPUT ? SG_CUT_SHORT : status;
}

static sg_status open_hypergraph(const sg_opening *opening, const sg_moves *moves, sg_game *game)
{
    sg_hypergraph *hypergraph;
    SG_NEW(opening->arena, hypergraph, 1, opening->error);
    SG_TRY(sg_moves_as_hypergraph(moves, hypergraph, opening->error));
    game->fast.methods[0] = game->fast.modifiable[0] =
        (sg_method){&sg_hypergraph_solver, hypergraph};
    return SG_OK;
}

/* SG_CUT_SHORT, and the game as it was, if no fast solver fits. */
static sg_status make_fast(const sg_opening *opening, const sg_moves *moves, sg_game *game)
{
    if (moves->is_sorted || moves->has_own_level || game->domain.exists ||
        !sg_values_of(game)->is_grundy)
        return SG_CUT_SHORT;
    const int64_t *start = game->domain.start;
    SG_SCOPED_BUFFER vectors = {0};
    sg_status status =
        sg_moves_as_vectors(moves, game->dimensions == 1 ? SG_MOST_MOVES : 4 * SG_LATTICE_MOVES,
                            &vectors, opening->error);
    uint64_t count = vectors.size / sizeof(sg_lattice_move);
    bool has_vectors = status == SG_OK && count > 0;
    if (status == SG_OK)
        status = SG_CUT_SHORT;
    if (has_vectors && game->dimensions == 1)
        status = open_subtraction(opening, vectors.data, count, game);
    if (has_vectors && status == SG_CUT_SHORT)
        status = open_lattice(opening, vectors.data, count, game);
    if (status == SG_CUT_SHORT && game->domain.kind == SG_BOX_OF_HEAPS)
        status = open_hypergraph(opening, moves, game);
    /* --forbid means the same whichever solver fits. */
    game->domain.symmetric = false;
    game->domain.start = start;
    return status;
}

/* No move raises the total. A cube needs no margin if none raises the largest heap either. */
static sg_status lay_out_with_margin(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                                     sg_space *space, sg_error *error)
{
    const declared *d = game->declaration;
    SG_TRY(sg_space_bounded_box(space, game->dimensions, bounds, error));
    bool is_closed = !d->rises.raises_largest;
    for (int i = 1; i < game->dimensions; i++)
        is_closed &= space->shape.extent[i] == space->shape.extent[0];
    return is_closed ? SG_OK
                     : sg_space_add_margin(space, d->moves->weight, (unsigned)d->rises.raised,
                                           arena, error);
}

static sg_status try_moves(declared *d, sg_game *game, sg_error *error)
{
    const sg_loops **loops = d->loops;
    for (const sg_move *move = d->moves->first; move; move = move->next)
        SG_TRY(blame(d, move,
                     sg_move_check_descent(game, d->moves, move, *loops++, &d->rises, error),
                     error));
    if (d->rises.raised && !d->moves->is_sorted && !d->moves->has_own_level) {
        game->domain.kind = SG_HEAPS;
        game->domain.lay_out = lay_out_with_margin;
    }
    return SG_OK;
}

sg_status sg_declared_equip(const sg_opening *opening, const sg_moves *moves, bool may_try,
                            sg_game *game)
{
    sg_error *error = opening->error;
    declared *d;
    SG_NEW(opening->arena, d, 1, error);
    *d = (declared){opening->spec->name, .moves = moves};
    SG_NEW(opening->arena, d->loops, (uint64_t)moves->count, error);
    const sg_loops **loops = d->loops;
    for (const sg_move *move = moves->first; move; move = move->next)
        SG_TRY(blame(d, move,
                     sg_loops_build(move, moves->dimensions, opening->arena, loops++, error),
                     error));
    game->options = sg_declared_options;
    sg_status status = make_fast(opening, moves, game);
    game->declaration = d;
    game->plain_options = sg_declared_options_plain;
    game->declare = game->domain.exists ? NULL : declare;
    if (status != SG_CUT_SHORT)
        return status;
    return may_try && !sg_values_of(game)->loops ? try_moves(d, game, error) : SG_OK;
}
