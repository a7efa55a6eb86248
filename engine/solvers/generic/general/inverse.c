#include "engine/solvers/generic/general/inverse.h"

#include "engine/solvers/generic/general/entries.h"

/* Positions a rank between two flushes, which bounds the messages in transit. */
enum { ROUND = 1 << 15 };

/* A message is the source of a move; or, with this bit, a position's own number of moves, and its
 * state from bit 32. */
#define ABOUT_ITSELF (UINT64_C(1) << 63)

typedef struct sg_lister {
    sg_options options; /* first, so that a visit finds its lister */
    const sg_inverse *inverse;
    int thread;
    uint64_t source, moves;
    bool can_end; /* by a move that leaves no position, which `moves` does not count */
} lister;

static bool is_counted(const sg_inverse *inverse)
{
    return inverse->at.counted == inverse->space->count;
}

static void visit(sg_options *options, const int64_t *option, int count)
{
    lister *l = (lister *)options;
    const sg_inverse *inverse = l->inverse;
    l->can_end |= count == 0;
    if (options->status != SG_OK || count == 0)
        return;
    if (count != 1) {
        options->status = sg_fail(options->error, SG_BAD_INPUT,
                                  "an option is a sum, which a game with draws cannot have");
        return;
    }
    uint64_t target = inverse->space->rank(inverse->space, option);
    if (target == SG_OUTSIDE || (!is_counted(inverse) && !sg_game_has(inverse->game, option))) {
        options->status = sg_refuse_option(inverse->game, inverse->space, option, options->error);
        return;
    }
    l->moves++;
    sg_router_send(&inverse->router, l->thread, target, l->source);
}

/* Sends the moves of the lister's source, and gives the message about the position itself. */
static sg_status list_moves(lister *l, uint64_t *word, sg_error *error)
{
    const sg_game *game = l->inverse->game;
    int64_t position[SG_MAX_COORDINATES];
    l->inverse->space->unrank(l->inverse->space, l->source, position);
    *word = (uint64_t)SG_NO_POSITION << 32;
    if (!sg_game_has(game, position))
        return SG_OK;
    l->moves = 0;
    l->can_end = false;
    l->options = (sg_options){visit, l->options.scratch, .error = error};
    game->options(game, position, &l->options);
    SG_TRY(sg_blamed(l->options.status, game, position, error));
    sg_verdict verdict = l->options.verdict;
    unsigned state = sg_game_mover(game, position) ? SG_SECOND_MOVES : 0;
    if (l->can_end && game->play.terminal_value == 0)
        verdict = SG_MOVER_WINS;
    if (verdict != SG_DRAWN && (verdict != SG_UNFINISHED || l->moves == 0))
        state |= sg_outcome_for(state, verdict == SG_MOVER_WINS) |
                 (l->can_end ? SG_DUE_AT_ODD : SG_DUE_AT_EVEN);
    *word = (uint64_t)state << 32 | (verdict == SG_UNFINISHED ? l->moves : 0);
    return sg_check_narrow(l->moves, error);
}

static sg_status list_range(void *context, uint64_t first, uint64_t end, int thread,
                            sg_error *error)
{
    const sg_inverse *inverse = context;
    lister *l = inverse->listers[thread];
    for (l->source = first; l->source < end; l->source++) {
        uint64_t word;
        SG_TRY(sg_ordered(list_moves(l, &word, error), l->source, error));
        if (!is_counted(inverse))
            sg_router_send(&inverse->router, thread, l->source, word | ABOUT_ITSELF);
    }
    return SG_OK;
}

static void count_move(void *context, uint64_t place, uint64_t word)
{
    const sg_inverse *inverse = context;
    if (word & ABOUT_ITSELF) {
        atomic_store_explicit(&inverse->state[place], (uint8_t)(word >> 32), memory_order_relaxed);
        atomic_store_explicit(&inverse->open_moves[place], (uint32_t)word, memory_order_relaxed);
    } else {
        inverse->unstored[place]++;
    }
}

static void store_move(void *context, uint64_t place, uint64_t source)
{
    const sg_inverse *inverse = context;
    uint64_t move = inverse->first[place] + --inverse->unstored[place];
    if (move - inverse->first[place] < inverse->first[place + 1] - inverse->first[place])
        sg_value_set(inverse->sources, inverse->width, move - inverse->first[0], source);
}

/* Collective. A user's game may have listed other moves the second time. */
static sg_status check_stored(const sg_inverse *inverse, sg_error *error)
{
    sg_status status = SG_OK;
    for (uint64_t place = 0; place < inverse->router.count && status == SG_OK; place++)
        if (inverse->unstored[place] != 0)
            status =
                sg_fail(error, SG_BAD_INPUT, "the game's options change from one call to the next");
    return sg_team_agree(inverse->router.team, status, error);
}

static uint64_t moves_owned(const sg_inverse *inverse)
{
    return inverse->first[inverse->router.count] - inverse->first[0];
}

static sg_status make_room(sg_inverse *inverse, sg_error *error)
{
    inverse->sources = sg_arena_take(inverse->arena, moves_owned(inverse), inverse->width, error);
    return inverse->sources ? SG_OK : SG_NO_MEMORY;
}

/* Collective. */
static sg_status number_moves(sg_inverse *inverse, sg_error *error)
{
    const sg_team *team = inverse->router.team;
    uint64_t count = inverse->router.count, own = 0;
    for (uint64_t place = 0; place < count; place++)
        own += inverse->unstored[place];
    inverse->first[0] = sg_team_sum_below(team, own);
    for (uint64_t place = 0; place < count; place++)
        inverse->first[place + 1] = inverse->first[place] + inverse->unstored[place];
    return sg_team_agree(team, make_room(inverse, error), error);
}

sg_status sg_inverse_step(sg_inverse *inverse, uint64_t positions, sg_error *error)
{
    const sg_team *team = inverse->router.team;
    for (uint64_t count; positions > 0 && !sg_inverse_is_ready(inverse); positions -= count) {
        bool storing = is_counted(inverse);
        uint64_t *next = storing ? &inverse->at.stored : &inverse->at.counted;
        count =
            sg_min(sg_min(positions, ROUND * (uint64_t)team->ranks), inverse->space->count - *next);
        inverse->router.receive = storing ? store_move : count_move;
        SG_TRY(sg_team_for_static(team, (sg_loop){list_range, inverse, *next, *next + count}, NULL,
                                  error));
        SG_TRY(sg_router_flush(&inverse->router, error));
        *next += count;
        if (!storing && is_counted(inverse))
            SG_TRY(number_moves(inverse, error));
        if (storing && sg_inverse_is_ready(inverse))
            SG_TRY(check_stored(inverse, error));
    }
    return SG_OK;
}

sg_status sg_inverse_open(sg_inverse *inverse, const sg_plan *plan, const sg_team *team,
                          sg_arena *arena, sg_error *error)
{
    const sg_game *game = plan->request.game;
    *inverse = (sg_inverse){game, &plan->space, arena, .width = sg_index_width(plan->space.count)};
    SG_TRY(sg_router_open(&inverse->router, plan->space.count, inverse, team, arena, error));
    SG_NEW(arena, inverse->state, inverse->router.count, error);
    SG_NEW(arena, inverse->open_moves, inverse->router.count, error);
    SG_NEW(arena, inverse->unstored, inverse->router.count, error);
    SG_NEW(arena, inverse->first, inverse->router.count + 1, error);
    SG_NEW(arena, inverse->listers, (uint64_t)team->threads, error);
    for (int thread = 0; thread < team->threads; thread++) {
        lister *l;
        SG_NEW(arena, l, 1, error);
        *l = (lister){.inverse = inverse, .thread = thread};
        inverse->listers[thread] = l;
        SG_TRY(sg_game_open_scratch(game, arena, &l->options.scratch, error));
    }
    return SG_OK;
}

void sg_inverse_serialize(sg_inverse *inverse, sg_archive *archive)
{
    const sg_router *router = &inverse->router;
    sg_archive_common(archive, "inverse/at", &inverse->at, sizeof inverse->at);
    sg_router_serialize(router, "inverse/state", (void *)inverse->state, sizeof(uint8_t), archive);
    sg_router_serialize(router, "inverse/open", (void *)inverse->open_moves, sizeof(uint32_t),
                        archive);
    if (!sg_inverse_is_ready(inverse))
        sg_router_serialize(router, "inverse/unfiled", (void *)inverse->unstored, sizeof(uint64_t),
                            archive);
    if (!is_counted(inverse))
        return;
    /* A rank's last entry is the next one's first, and is saved there. */
    uint64_t entries =
        router->count + (archive->restoring || router->team->rank + 1 == router->team->ranks);
    if (sg_archive_range(archive, "inverse/first", router->first * sizeof(uint64_t), inverse->first,
                         entries * sizeof(uint64_t)) &&
        archive->restoring)
        SG_ARCHIVE_CALL(archive, make_room, inverse);
    sg_archive_range(archive, "inverse/sources", inverse->first[0] * inverse->width,
                     inverse->sources, moves_owned(inverse) * inverse->width);
}
