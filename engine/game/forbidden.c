#include "engine/game/forbidden.h"

#include "engine/game/moves.h"

#include <inttypes.h>
#include <string.h>

/* Whether the set has a position, given in the form that it keeps, and where that is or belongs. */
static bool locate(const sg_forbidden *set, const int64_t *normal, uint64_t *place)
{
    int size = set->game->dimensions;
    *place = 0;
    SG_BISECT(*place, set->count, i, sg_position_order(sg_forbidden_at(set, i), normal, size) < 0);
    return *place < set->count &&
           sg_position_order(sg_forbidden_at(set, *place), normal, size) == 0;
}

bool sg_forbidden_has(const sg_forbidden *set, const int64_t *position)
{
    if (set->count == 0)
        return false;
    for (int i = 0; i < set->game->dimensions; i++)
        if (position[i] > set->largest)
            return false;
    int64_t normal[SG_MAX_COORDINATES];
    uint64_t place;
    sg_position_copy(normal, position, set->game->dimensions, set->game->domain.symmetric);
    return locate(set, normal, &place);
}

static sg_status insert(sg_forbidden *set, const int64_t *position, sg_error *error)
{
    int64_t normal[SG_MAX_COORDINATES];
    uint64_t place, size = (uint64_t)set->game->dimensions * sizeof *normal;
    sg_position_copy(normal, position, set->game->dimensions, set->game->domain.symmetric);
    if (locate(set, normal, &place))
        return SG_OK;
    sg_buffer_extend(&set->positions, size);
    SG_TRY(sg_buffer_status(&set->positions, error));
    char *gap = (char *)set->positions.data + place * size;
    memmove(gap + size, gap, (set->count++ - place) * size);
    memcpy(gap, normal, size);
    for (int i = 0; i < set->game->dimensions; i++)
        set->largest = position[i] > set->largest ? position[i] : set->largest;
    return SG_OK;
}

static sg_status add_parsed(sg_forbidden *set, const char *text, sg_buffer *parts, sg_error *error)
{
    const sg_game *game = set->game;
    SG_TRY(sg_game_parse(game, text, parts, error));
    if (parts->size != (uint64_t)game->dimensions * sizeof(int64_t) ||
        !sg_game_has(game, parts->data))
        return sg_fail(error, SG_BAD_INPUT, "'%.60s' is not one position of %.200s", text,
                       game->canonical);
    SG_TRY(insert(set, parts->data, error));
    if (game->domain.start && sg_forbidden_has(set, game->domain.start))
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.60s' is the start of the game; choose another position", text);
    return SG_OK;
}

sg_status sg_forbidden_add(sg_forbidden *set, const char *text, sg_error *error)
{
    SG_SCOPED_BUFFER parts = {0};
    return sg_prefixed(add_parsed(set, text, &parts, error), error, "--forbid: ");
}

static void exchange(int64_t *a, int64_t *b)
{
    int64_t kept = *a;
    *a = *b;
    *b = kept;
}

/* The next arrangement in lexicographic order, or false after the last. */
static bool permute(int64_t *heap, int heaps)
{
    int tail = heaps - 1, larger = heaps - 1;
    while (tail > 0 && heap[tail - 1] >= heap[tail])
        tail--;
    if (tail <= 0)
        return false;
    while (heap[larger] <= heap[tail - 1])
        larger--;
    exchange(&heap[tail - 1], &heap[larger]);
    for (int last = heaps - 1; tail < last; tail++, last--)
        exchange(&heap[tail], &heap[last]);
    return true;
}

void sg_forbidden_declare(const sg_forbidden *set, sg_moves *moves)
{
    bool permutes = set->game->domain.symmetric && !moves->is_sorted;
    for (uint64_t place = 0; place < set->count; place++) {
        int64_t heap[SG_MAX_COORDINATES] = {0};
        sg_position_copy(heap, sg_forbidden_at(set, place), moves->dimensions, false);
        do {
            const char *differs = "";
            for (int i = 0; i < moves->dimensions; i++)
                differs = sg_moves_text(moves, "%s%sh[%d] ~= %" PRId64, differs,
                                        i > 0 ? " or " : "", i + 1, heap[i]);
            sg_moves_require(moves, differs);
        } while (permutes && moves->status == SG_OK && permute(heap, moves->dimensions));
    }
}
