#include "engine/solvers/generic/general/schedule.h"

#include <string.h>

enum { OFFSET_BITS = 14, OFFSET = (1 << OFFSET_BITS) - 1, DIGIT_BITS = 11 };

/* A turn is a position's offset in its block, and above that what follows it there. A block without
 * positions has one turn, for a point that is none. */
enum { SAME_LEVEL, NEXT_LEVEL, HIGHER_LEVEL, END_OF_BLOCK };

typedef struct sg_sorter {
    uint64_t *levels; /* by offset */
    uint16_t *offsets[2];
} sorter;

typedef struct sg_cursor {
    uint64_t level, turn;
} cursor;

unsigned sg_schedule_block_shift(uint64_t count)
{
    return (unsigned)sg_min(sg_highest_bit(count / 16 | 4), OFFSET_BITS);
}

sg_status sg_schedule_open(sg_schedule *s, const sg_known *known, const sg_cyclic *cyclic,
                           const sg_team *team, sg_arena *arena, sg_error *error)
{
    *s = (sg_schedule){known, cyclic, team, sg_cyclic_places(cyclic),
                       .block = UINT64_C(1) << sg_schedule_block_shift(cyclic->count)};
    s->blocks = sg_divide_up(s->places, s->block);
    SG_NEW(arena, s->order, s->blocks * s->block, error);
    SG_NEW(arena, s->heap, s->blocks, error);
    SG_NEW(arena, s->sorters, (uint64_t)team->threads, error);
    for (sorter *own = s->sorters; own < s->sorters + team->threads; own++) {
        SG_NEW(arena, own->levels, s->block, error);
        SG_NEW(arena, own->offsets[0], 2 * s->block, error);
        own->offsets[1] = own->offsets[0] + s->block;
    }
    return SG_OK;
}

static uint64_t level_of(const sg_game *game, const int64_t *position)
{
    return sg_game_has(game, position) ? sg_min(game->domain.level(game, position), SG_NO_LEVEL - 1)
                                       : SG_NO_LEVEL;
}

/* Two turns cannot both be 0. */
static bool is_sorted(const sg_schedule *s, uint64_t block)
{
    return s->order[block * s->block] != 0 || s->order[block * s->block + 1] != 0;
}

/* Lists the block's positions in the first array of offsets, and returns their number. */
static uint64_t find_levels(const sg_schedule *s, uint64_t block, const sorter *own)
{
    const sg_space *space = s->known->space;
    uint64_t first = sg_cyclic_index(s->cyclic, s->cyclic->rank, block * s->block), count = 0;
    int64_t position[SG_MAX_COORDINATES];
    for (uint64_t offset = 0; offset < sg_min(s->block, space->count - first); offset++) {
        if (space->is_box && offset > 0)
            sg_shape_advance(&space->shape, position);
        else
            space->unrank(space, first + offset, position);
        own->levels[offset] = level_of(s->known->game, position);
        if (own->levels[offset] != SG_NO_LEVEL)
            own->offsets[0][count++] = (uint16_t)offset;
    }
    return count;
}

/* A radix sort, on only as many digits as the levels differ in. */
static const uint16_t *sort_offsets(const sorter *own, uint64_t count)
{
    enum { DIGIT = (1 << DIGIT_BITS) - 1 };
    const uint64_t *levels = own->levels;
    uint16_t *from = own->offsets[0], *to = own->offsets[1], start[DIGIT + 2];
    uint64_t least = SG_NO_LEVEL, most = 0;
    for (uint64_t i = 0; i < count; i++) {
        least = sg_min(least, levels[from[i]]);
        most = sg_max(most, levels[from[i]]);
    }
    for (unsigned bit = 0; count > 0 && bit < 64 && (most - least) >> bit; bit += DIGIT_BITS) {
        uint64_t digits = sg_min((most - least) >> bit, DIGIT) + 1;
        memset(start, 0, (digits + 1) * sizeof *start);
        for (uint64_t i = 0; i < count; i++)
            start[((levels[from[i]] - least) >> bit & DIGIT) + 1]++;
        for (uint64_t digit = 1; digit < digits; digit++)
            start[digit] += start[digit - 1];
        for (uint64_t i = 0; i < count; i++)
            to[start[(levels[from[i]] - least) >> bit & DIGIT]++] = from[i];
        uint16_t *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

static sg_status sort_blocks(void *context, uint64_t first, uint64_t end, int thread,
                             sg_error *error)
{
    (void)error;
    const sg_schedule *s = context;
    const sorter *own = &s->sorters[thread];
    for (uint64_t block = first; block < end; block++) {
        if (is_sorted(s, block))
            continue;
        uint64_t count = find_levels(s, block, own);
        const uint16_t *offset = sort_offsets(own, count);
        uint16_t *turn = s->order + block * s->block;
        *turn = END_OF_BLOCK << OFFSET_BITS;
        for (uint64_t i = 0; i < count; i++) {
            uint64_t follows =
                i + 1 < count
                    ? sg_min(own->levels[offset[i + 1]] - own->levels[offset[i]], HIGHER_LEVEL)
                    : END_OF_BLOCK;
            turn[i] = (uint16_t)(follows << OFFSET_BITS | offset[i]);
        }
    }
    return SG_OK;
}

static uint64_t place_at(const sg_schedule *s, uint64_t turn)
{
    return (turn & -s->block) + (s->order[turn] & OFFSET);
}

static uint64_t level_at(const sg_schedule *s, uint64_t turn)
{
    int64_t position[SG_MAX_COORDINATES];
    const sg_space *space = s->known->space;
    space->unrank(space, sg_cyclic_index(s->cyclic, s->cyclic->rank, place_at(s, turn)), position);
    return level_of(s->known->game, position);
}

static bool comes_before(cursor a, cursor b)
{
    return a.level < b.level || (a.level == b.level && a.turn < b.turn);
}

static void replace_top(sg_schedule *s, cursor moved)
{
    uint64_t at = 0;
    for (uint64_t child; (child = 2 * at + 1) < s->waiting; at = child) {
        child += child + 1 < s->waiting && comes_before(s->heap[child + 1], s->heap[child]);
        if (!comes_before(s->heap[child], moved))
            break;
        s->heap[at] = s->heap[child];
    }
    s->heap[at] = moved;
}

/* Enters the next block, at the first of its positions that has no value. */
static void queue_block(sg_schedule *s)
{
    uint64_t turn = s->queued++ * s->block, last = turn;
    s->passed += sg_min(s->block, s->places - turn);
    while (s->order[last] >> OFFSET_BITS != END_OF_BLOCK)
        last++;
    while (turn <= last && sg_narrow_at(&s->known->value, place_at(s, turn)) != SG_ABSENT)
        turn++;
    cursor entered = {turn <= last ? level_at(s, turn) : SG_NO_LEVEL, turn};
    if (entered.level == SG_NO_LEVEL && turn >= last)
        return;
    /* A position that has ceased to be one is a fault, which the next turn on level 0 reports. */
    s->is_faulty |= entered.level == SG_NO_LEVEL;
    entered.level = entered.level == SG_NO_LEVEL ? 0 : entered.level;
    s->passed -= last + 1 - turn;
    uint64_t at = s->waiting++;
    for (; at > 0 && comes_before(entered, s->heap[(at - 1) / 2]); at = (at - 1) / 2)
        s->heap[at] = s->heap[(at - 1) / 2];
    s->heap[at] = entered;
}

static void queue_sorted_blocks(sg_schedule *s)
{
    while (s->queued < s->blocks && is_sorted(s, s->queued))
        queue_block(s);
    s->is_ready = !sg_team_any(s->team, s->queued != s->blocks);
}

void sg_schedule_step(sg_schedule *s, uint64_t positions)
{
    /* Ranks that have the same places split the work, and unite the results. */
    sg_team team = s->cyclic->ranks > 1 ? sg_team_alone(s->team) : *s->team;
    uint64_t count =
        sg_min(sg_divide_up(positions, s->block) * (uint64_t)team.ranks, s->blocks - s->queued);
    sg_team_for_static(&team, (sg_loop){sort_blocks, s, s->queued, s->queued + count}, NULL,
                       &(sg_error){0});
    sg_team_reduce(&team, SG_OR, (void *)(s->order + s->queued * s->block),
                   count * s->block * sizeof *s->order / sizeof(uint64_t));
    queue_sorted_blocks(s);
}

uint64_t sg_schedule_level(const sg_schedule *s)
{
    return s->waiting > 0 ? s->heap->level : SG_NO_LEVEL;
}

sg_status sg_schedule_take(sg_schedule *s, uint64_t level, uint64_t most, sg_buffer *places,
                           sg_error *error)
{
    while (most > 0 && sg_schedule_level(s) == level && !s->is_faulty) {
        cursor top = *s->heap;
        uint64_t count = 1;
        while (count < most && s->order[top.turn + count - 1] >> OFFSET_BITS == SAME_LEVEL)
            count++;
        uint64_t *place = sg_buffer_extend(places, count * sizeof *place);
        if (!place)
            return sg_buffer_status(places, error);
        for (uint64_t i = 0; i < count; i++)
            place[i] = place_at(s, top.turn++);
        most -= count;
        s->passed += count;
        unsigned follows = s->order[top.turn - 1] >> OFFSET_BITS;
        top.level = follows == HIGHER_LEVEL ? level_at(s, top.turn) : level + follows;
        s->is_faulty = follows == HIGHER_LEVEL && (top.level <= level || top.level == SG_NO_LEVEL);
        replace_top(s, follows == END_OF_BLOCK ? s->heap[--s->waiting] : top);
    }
    return s->is_faulty ? sg_fail(error, SG_BAD_INPUT,
                                  "the game's levels or positions change from one call to the next")
                        : SG_OK;
}

/* Checkpoints of the first release have their order in another form, so it is made again. */
void sg_schedule_serialize(sg_schedule *s, sg_archive *archive)
{
    sg_archive optional = *archive;
    uint64_t block = s->block;
    if (sg_archive_common(archive->restoring ? &optional : archive, "schedule/block", &block,
                          sizeof block))
        sg_cyclic_serialize(s->cyclic, "schedule/turns", s->order, sizeof *s->order, archive);
    if (archive->restoring)
        queue_sorted_blocks(s);
}
