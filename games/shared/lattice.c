#include "games/shared/lattice.h"

#include "engine/game/moves.h"
#include "engine/game/spaces.h"
#include "engine/solvers/lattice/grundy_nd/grundy_nd.h"
#include "engine/solvers/lattice/p_positions/p_positions.h"
#include "engine/solvers/lattice/row_period/row_period.h"
#include "games/shared/weights.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    sg_lattice lattice;
    sg_weights weights;
    uint64_t offsets; /* a bit for each move that has one */
} lattice_rules;

/* Subtracts the vector; false if that leaves the board. */
static bool subtract(int64_t *position, const int64_t *vector, int dimensions)
{
    for (int i = 0; i < dimensions; i++)
        if (__builtin_sub_overflow(position[i], vector[i], &position[i]) || position[i] < 0)
            return false;
    return true;
}

/* Goes to the first option along a ray with an offset, if there is one. The offset alone may leave
 * the board, where the ray's direction raises that heap again. */
static bool enter(int64_t *position, const sg_lattice_move *ray, int dimensions)
{
    __extension__ __int128 times = 0, heap;
    for (int i = 0; i < dimensions; i++)
        if (ray->by[i] < 0 && ray->offset[i] > position[i])
            times = sg_max((uint64_t)times, sg_divide_up((uint64_t)(ray->offset[i] - position[i]),
                                                         sg_magnitude(ray->by[i])));
    for (int i = 0; i < dimensions; i++) {
        heap = position[i] - times * ray->by[i] - ray->offset[i];
        if (heap < 0 || heap > INT64_MAX)
            return false;
        position[i] = (int64_t)heap;
    }
    return true;
}

static void lattice_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    const lattice_rules *rules = game->rules;
    for (int i = 0; i < rules->lattice.moves; i++) {
        const sg_lattice_move *m = &rules->lattice.move[i];
        int64_t to[SG_LATTICE_DIMENSIONS];
        memcpy(to, from, (size_t)game->dimensions * sizeof *to);
        for (bool legal = rules->offsets >> i & 1 ? enter(to, m, game->dimensions)
                                                  : subtract(to, m->by, game->dimensions);
             legal && options->status == SG_OK;
             legal = m->is_ray && subtract(to, m->by, game->dimensions))
            sg_option(options, to);
    }
}

int sg_lattice_move_order(const void *left, const void *right)
{
    const sg_lattice_move *a = left, *b = right;
    if (a->is_ray != b->is_ray)
        return a->is_ray ? -1 : 1;
    int order = sg_position_order(a->offset, b->offset, SG_LATTICE_DIMENSIONS);
    return order ? order : sg_position_order(a->by, b->by, SG_LATTICE_DIMENSIONS);
}

bool sg_lattice_has_move(const sg_lattice *lattice, const sg_lattice_move *move)
{
    for (int i = 0; i < lattice->moves; i++)
        if (sg_lattice_move_order(&lattice->move[i], move) == 0)
            return true;
    return false;
}

/* Exchanges of neighbouring coordinates generate every permutation. */
static bool is_symmetric(const sg_lattice *lattice)
{
    for (const sg_lattice_move *m = lattice->move; m < lattice->move + lattice->moves; m++)
        for (int i = 1; i < lattice->dimensions; i++) {
            sg_lattice_move mirrored = *m;
            mirrored.by[i - 1] = m->by[i];
            mirrored.by[i] = m->by[i - 1];
            mirrored.offset[i - 1] = m->offset[i];
            mirrored.offset[i] = m->offset[i - 1];
            if (!sg_lattice_has_move(lattice, &mirrored))
                return false;
        }
    return true;
}

static uint64_t weighted_level(const sg_game *game, const int64_t *position)
{
    const lattice_rules *rules = game->rules;
    uint64_t level = 0;
    for (int i = 0; i < game->dimensions; i++)
        level += rules->weights.falling[i] * (uint64_t)position[i];
    return level;
}

static sg_status lay_out_with_margin(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                                     sg_space *space, sg_error *error)
{
    const sg_weights *weights = &((const lattice_rules *)game->rules)->weights;
    SG_TRY(sg_space_bounded_box(space, game->dimensions, bounds, error));
    return sg_space_add_margin(space, weights->bounding, weights->raised, arena, error);
}

static const char *minus(sg_moves *moves, const char *text, int64_t amount, const char *unit)
{
    if (amount == 0)
        return text;
    return sg_moves_text(moves, "%s %c %" PRIu64 "%s", text, amount < 0 ? '+' : '-',
                         sg_magnitude(amount), unit);
}

static void declare(const sg_game *game, sg_moves *moves)
{
    const sg_lattice *lattice = game->rules;
    for (const sg_lattice_move *m = lattice->move; m < lattice->move + lattice->moves; m++) {
        const char *to = "";
        for (int i = 0; i < game->dimensions; i++) {
            to = sg_moves_text(moves, "%s%sh[%d]", to, i > 0 ? ", " : "", i + 1);
            to = minus(moves, minus(moves, to, m->offset[i], ""), m->by[i], m->is_ray ? "*k" : "");
        }
        sg_moves_add(moves, to, m->is_ray && !sg_has_offset(m) ? "k >= 1" : NULL);
    }
    sg_moves_weigh_by_level(moves, game);
}

static uint64_t longest_take(const sg_game *game, int heap, uint64_t last_row)
{
    const sg_lattice *lattice = game->rules;
    uint64_t longest = 0;
    for (const sg_lattice_move *m = lattice->move; m < lattice->move + lattice->moves; m++) {
        if (m->by[0] < 0 || sg_has_offset(m) ||
            (m->is_ray && (m->by[0] == 0 || last_row == SG_TOO_LARGE)))
            return SG_TOO_LARGE;
        uint64_t times = m->is_ray ? last_row / (uint64_t)m->by[0] : 1;
        if (m->by[heap] > 0)
            longest = sg_max(longest, sg_size_mul(times, (uint64_t)m->by[heap]));
    }
    return longest;
}

static uint64_t reach_between_rows(const sg_game *game, uint64_t last_row)
{
    const sg_lattice *lattice = game->rules;
    uint64_t reach = 1;
    for (const sg_lattice_move *m = lattice->move; m < lattice->move + lattice->moves; m++) {
        uint64_t times = m->by[0] > 0 ? last_row / (uint64_t)m->by[0] : 0;
        reach = sg_max(reach, (m->is_ray ? times : sg_min(times, 1)) * (uint64_t)m->by[1]);
    }
    return reach;
}

sg_status sg_lattice_game(const sg_opening *opening, const sg_lattice *lattice, sg_game *game)
{
    lattice_rules *rules;
    SG_NEW(opening->arena, rules, 1, opening->error);
    rules->lattice = *lattice;
    lattice = &rules->lattice;
    for (int i = 0; i < lattice->moves; i++) {
        sg_lattice_move *m = &rules->lattice.move[i];
        if (memcmp(m->offset, m->by, sizeof m->by) == 0)
            memset(m->offset, 0, sizeof m->offset);
        rules->offsets |= (uint64_t)sg_has_offset(m) << i;
    }
    SG_TRY(sg_weigh_heaps(lattice, &rules->weights, opening->error));
    bool raises = rules->weights.raised != 0;
    *game = (sg_game){.rules = rules,
                      .dimensions = lattice->dimensions,
                      .options = lattice_options,
                      .declare = declare,
                      .domain = {raises ? SG_HEAPS : SG_BOX_OF_HEAPS,
                                 .lay_out = raises ? lay_out_with_margin : NULL,
                                 .level = raises ? weighted_level : sg_level_total,
                                 .symmetric = is_symmetric(lattice)},
                      .fast = {.methods = {{&sg_grundy_2d_solver, &rules->lattice},
                                           {&sg_p_positions_solver, &rules->lattice},
                                           {&sg_grundy_nd_solver, &rules->lattice}},
                               .modifiable = {{&sg_p_positions_solver, &rules->lattice},
                                              {&sg_grundy_nd_solver, &rules->lattice}}}};
    if (lattice->dimensions == 2) {
        game->period.search = (sg_method){&sg_row_period_search, &rules->lattice};
        game->period.longest_take = longest_take;
        game->period.reach_between_rows = reach_between_rows;
    }
    return SG_OK;
}

void sg_lattice_add_equal_take(sg_lattice *lattice, unsigned heaps)
{
    sg_lattice_move *move = &lattice->move[lattice->moves++];
    *move = (sg_lattice_move){.is_ray = true};
    for (int i = 0; i < lattice->dimensions; i++)
        move->by[i] = heaps >> i & 1;
}
