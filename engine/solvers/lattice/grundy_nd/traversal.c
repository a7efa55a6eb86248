/* A margin is rounded up to a box, and moves out of that box are ignored. That falsifies only cells
 * beyond the margin, which no play from the table reaches. */
#include "engine/solvers/lattice/grundy_nd/traversal.h"

#include "engine/base/bits.h"
#include "engine/game/modifiers.h"

#include <string.h>

#define MOST_CELLS (UINT64_C(1) << 60)

static int64_t extent_with_margin(const sg_space *box, int heap)
{
    const sg_space *region = sg_space_region(box);
    int64_t position[SG_TRAVERSAL_AXES] = {0}, last = 0;
    for (int bit = 62; bit >= 0; bit--) {
        position[heap] = last | INT64_C(1) << bit;
        if (region->rank(region, position) != SG_OUTSIDE)
            last = position[heap];
    }
    return last + 1;
}

/* The moves that can be made within these extents, as a mask. */
static uint64_t playable(const sg_lattice *lattice, const int64_t *extent)
{
    uint64_t moves = sg_low_bits((uint64_t)lattice->moves);
    for (int m = 0; m < lattice->moves; m++)
        for (int i = 0; i < lattice->dimensions; i++)
            if (sg_max(sg_magnitude(lattice->move[m].by[i]),
                       sg_magnitude(lattice->move[m].offset[i])) >= (uint64_t)extent[i])
                sg_bit_clear(&moves, (uint64_t)m);
    return moves;
}

static uint64_t moves_with_sign(const sg_lattice *lattice, int heap, int sign)
{
    uint64_t moves = 0;
    for (int m = 0; m < lattice->moves; m++)
        if (sign > 0 ? lattice->move[m].by[heap] > 0 : lattice->move[m].by[heap] < 0)
            sg_bit_set(&moves, (uint64_t)m);
    return moves;
}

/* A heap may come next if every move that raises it lowers an earlier one. For Grundy values the
 * longest is taken, so that layers are small and have many rows. */
static bool order_axes(sg_traversal *traversal, const sg_lattice *lattice, uint64_t moves,
                       const int64_t *extent)
{
    uint64_t heaps = sg_low_bits((uint64_t)lattice->dimensions);
    for (int axis = 0; heaps != 0; axis++) {
        int next = -1;
        SG_FOR_BITS (heap, heaps)
            if (!(moves & moves_with_sign(lattice, (int)heap, -1)) &&
                (next < 0 || (!traversal->outcomes && extent[heap] > extent[next])))
                next = (int)heap;
        if (next < 0 || (traversal->outcomes && next != axis))
            return false;
        traversal->heap[axis] = next;
        sg_bit_clear(&heaps, (uint64_t)next);
        moves &= ~moves_with_sign(lattice, next, 1);
    }
    return true;
}

typedef enum { PLAIN_RAY, OFFSET_RAY, STEP } move_kind;

static move_kind kind_of(const sg_lattice_move *move)
{
    return !move->is_ray ? STEP : sg_has_offset(move) ? OFFSET_RAY : PLAIN_RAY;
}

static void add_moves(sg_traversal *traversal, const sg_lattice *lattice, uint64_t moves,
                      move_kind kind)
{
    int steps = 0;
    SG_FOR_BITS (m, moves) {
        steps += !lattice->move[m].is_ray;
        if (kind_of(&lattice->move[m]) != kind)
            continue;
        traversal->move[traversal->moves].feeder = steps;
        int64_t *by = traversal->move[traversal->moves++].by;
        for (int axis = 0; axis < lattice->dimensions; axis++)
            by[axis] = lattice->move[m].by[traversal->heap[axis]];
        if (by[1] < 0 && traversal->shear * by[0] < -by[1])
            traversal->shear = (int64_t)sg_divide_up((uint64_t)-by[1], (uint64_t)by[0]);
    }
}

static bool number_rows(sg_traversal *traversal)
{
    uint64_t row_cells = 1, layers = (uint64_t)traversal->extent[0];
    for (int axis = 2; axis < traversal->axes; axis++)
        row_cells = sg_size_mul(row_cells, (uint64_t)traversal->extent[axis]);
    uint64_t rows = sg_size_add((uint64_t)traversal->wanted[1],
                                sg_size_mul((uint64_t)traversal->shear, layers - 1));
    uint64_t widest = sg_max(rows, (uint64_t)traversal->extent[1]);
    if (sg_size_mul(sg_size_mul(layers, widest), row_cells) > MOST_CELLS)
        return false;
    traversal->rows = (int64_t)rows;
    traversal->row_cells = (int64_t)row_cells;
    for (sg_traversal_move *m = traversal->move; m < traversal->move + traversal->moves; m++) {
        m->cells = m->rows = m->by[1] + traversal->shear * m->by[0];
        for (int axis = 2; axis < traversal->axes; axis++)
            m->cells = m->cells * traversal->extent[axis] + m->by[axis];
    }
    return true;
}

/* A value is at most the number of options, and at most the sum of the heaps if none is raised.
 * Misère play may add 1. */
static uint64_t largest_value(const sg_traversal *traversal)
{
    uint64_t options = (uint64_t)(traversal->moves - traversal->rays), total = 0;
    for (int axis = 0; axis < traversal->axes; axis++)
        total = sg_size_add(total, (uint64_t)traversal->extent[axis] - 1);
    for (int m = 0; m < traversal->moves; m++) {
        uint64_t times = SG_TOO_LARGE;
        for (int axis = 0; axis < traversal->axes; axis++) {
            int64_t by = traversal->move[m].by[axis];
            if (by > 0)
                times = sg_min(times, (uint64_t)((traversal->extent[axis] - 1) / by));
            total = by < 0 ? SG_TOO_LARGE : total;
        }
        options = sg_size_add(options, m < traversal->rays ? times : 0);
    }
    return traversal->outcomes
               ? 1
               : sg_size_add(sg_min(options, total), traversal->game->play.terminal_value);
}

/* The options of p along a ray o + kv are p - o and those of p - v. So the ray is followed by the
 * step o, which feeds its lines. */
static bool add_feeders(const sg_lattice *given, sg_lattice *lattice)
{
    *lattice = (sg_lattice){.dimensions = given->dimensions};
    for (const sg_lattice_move *m = given->move; m < given->move + given->moves; m++) {
        if (lattice->moves + sg_has_offset(m) >= SG_LATTICE_MOVES)
            return false;
        for (int i = 0; i < given->dimensions; i++)
            if (sg_turns_back(m, i))
                return false;
        lattice->move[lattice->moves++] = *m;
        if (sg_has_offset(m))
            memcpy(lattice->move[lattice->moves++].by, m->offset, sizeof m->offset);
    }
    return true;
}

/* A pass is a step on one more heap, of one token. */
static bool add_pass(sg_lattice *lattice)
{
    if (lattice->dimensions == SG_LATTICE_DIMENSIONS || lattice->moves == SG_LATTICE_MOVES)
        return false;
    lattice->move[lattice->moves] = (sg_lattice_move){0};
    lattice->move[lattice->moves++].by[lattice->dimensions++] = 1;
    return true;
}

bool sg_traversal_lay_out(sg_traversal *traversal, const sg_plan *plan)
{
    const sg_space *box = &plan->space;
    sg_lattice rules, *lattice = &rules;
    if (plan->layout.columns != 1 || plan->request.game->play.blocking > 0 ||
        !add_feeders(plan->parameters, lattice) ||
        (sg_game_has_pass(plan->request.game) && !add_pass(lattice)))
        return false;
    int heaps = lattice->dimensions;
    *traversal = (sg_traversal){.game = plan->request.game,
                                .terminal = sg_game_terminal(plan->request.game),
                                .outcomes = plan->request.outcomes,
                                .heaps = heaps,
                                .axes = heaps > 1 ? heaps : 2,
                                .heap = {0, 1},
                                .wanted = {1, 1},
                                .extent = {1, 1}};
    int64_t extent[SG_TRAVERSAL_AXES] = {0};
    for (int heap = 0; heap < heaps; heap++)
        extent[heap] = extent_with_margin(box, heap);
    if (!order_axes(traversal, lattice, playable(lattice, extent), extent))
        return false;
    extent[traversal->heap[0]] = (int64_t)box->shape.extent[traversal->heap[0]];
    uint64_t moves = playable(lattice, extent);
    for (int axis = 0; axis < heaps; axis++) {
        traversal->wanted[axis] = (int64_t)box->shape.extent[traversal->heap[axis]];
        traversal->extent[axis] = extent[traversal->heap[axis]];
    }
    add_moves(traversal, lattice, moves, PLAIN_RAY);
    traversal->plain_rays = traversal->moves;
    add_moves(traversal, lattice, moves, OFFSET_RAY);
    traversal->rays = traversal->moves;
    add_moves(traversal, lattice, moves, STEP);
    traversal->largest = largest_value(traversal);
    return traversal->largest < UINT32_MAX - 1 && number_rows(traversal);
}
