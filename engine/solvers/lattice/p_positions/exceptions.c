#include "engine/solvers/lattice/p_positions/exceptions.h"

#include "engine/expression/enclosure.h"
#include "engine/game/modifiers.h"

enum { FEWEST_USUAL_ROWS = 16 };

typedef struct {
    int64_t least[SG_LATTICE_DIMENSIONS], most[SG_LATTICE_DIMENSIONS];
} box;

static void locate(const sg_marks *m, uint64_t y, int64_t *position)
{
    for (int i = 0; i < m->axes; i++)
        position[i] = (int64_t)m->at.x[i];
    position[m->axes] = (int64_t)y;
}

static bool is_uniform(const sg_tree *tree, box *b, int axis, sg_indices part, sg_truth truth)
{
    b->least[axis] = (int64_t)part.first;
    b->most[axis] = (int64_t)part.end - 1;
    return sg_tree_on_box(tree, b->least, b->most) == truth;
}

/* How far along an axis of the box the condition evidently keeps this truth: all the way, or as
 * far as doubling and then halving strides go. */
static uint64_t keeps_until(const sg_tree *tree, box *b, int axis, sg_indices all, sg_truth truth)
{
    if (all.first == all.end || is_uniform(tree, b, axis, all, truth))
        return all.end;
    uint64_t end = all.first;
    bool doubles = true;
    for (uint64_t stride = 1; stride > 0; stride = doubles ? 2 * stride : stride / 2)
        if (stride <= all.end - end &&
            is_uniform(tree, b, axis, (sg_indices){end, end + stride}, truth))
            end += stride;
        else
            doubles = false;
    return end;
}

/* Its y is a coordinate of one of the listed positions, in some order. */
static uint64_t next_forbidden(const sg_marks *m, const sg_forbidden *set)
{
    int64_t position[SG_LATTICE_DIMENSIONS];
    uint64_t next = m->width;
    if (set->count == 0 || m->at.x[0] > (uint64_t)set->largest)
        return next;
    for (uint64_t i = 0; i < set->count * (uint64_t)(m->axes + 1); i++) {
        uint64_t y = (uint64_t)sg_forbidden_at(set, 0)[i];
        if (y < m->at.y || y >= next)
            continue;
        locate(m, y, position);
        next = sg_forbidden_has(set, position) ? y : next;
    }
    return next;
}

sg_status sg_next_stretch(const sg_marks *m, sg_stretch *stretch, sg_error *error)
{
    const sg_modified *rules = m->game->play.modified;
    uint64_t y = m->at.y;
    *stretch =
        (sg_stretch){SG_PLAYED_CELLS, rules ? next_forbidden(m, &rules->forbidden) : m->width};
    if (stretch->end == y) {
        *stretch = (sg_stretch){SG_FORBIDDEN_CELL, y + 1};
        return SG_OK;
    }
    if (!rules || !rules->terminal)
        return SG_OK;
    box row;
    bool is_terminal;
    locate(m, y, row.least);
    locate(m, y, row.most);
    SG_TRY(sg_blamed(sg_terminal_has(rules->terminal, row.least, &is_terminal, error), m->game,
                     row.least, error));
    stretch->kind = is_terminal ? SG_TERMINAL_CELLS : SG_PLAYED_CELLS;
    stretch->end =
        keeps_until(&rules->terminal->tree, &row, m->axes, (sg_indices){y + 1, stretch->end},
                    is_terminal ? SG_EVERYWHERE : SG_NOWHERE);
    return SG_OK;
}

static void stop_listing(sg_options *options, const int64_t *option, int count)
{
    (void)option, (void)count;
    options->status = SG_STOPPED;
}

bool sg_cell_has_move(const sg_marks *m, uint64_t y)
{
    int64_t position[SG_LATTICE_DIMENSIONS];
    sg_error unused;
    sg_options options = {stop_listing, .error = &unused};
    locate(m, y, position);
    m->game->options(m->game, position, &options);
    return options.status == SG_STOPPED;
}

/* The fewest tokens that a move takes from the first heap, while it lowers no other. */
static uint64_t shortest_move_on_first_heap(const sg_lattice *lattice)
{
    uint64_t shortest = SG_TOO_LARGE;
    for (int move = 0; move < lattice->moves; move++) {
        const int64_t *by = sg_first_vector(&lattice->move[move]);
        bool lowers_another = false;
        for (int i = 1; i < lattice->dimensions; i++)
            lowers_another |= by[i] > 0;
        if (!lowers_another)
            shortest = sg_min(shortest, (uint64_t)by[0]);
    }
    return shortest;
}

/* The rows with one first heap, a layer, are taken together. */
uint64_t sg_end_of_usual_rows(const sg_marks *m)
{
    const sg_modified *rules = m->game->play.modified;
    if (!rules)
        return m->rows;
    uint64_t layer = m->rows / m->extent[0];
    uint64_t first = rules->forbidden.count > 0 ? (uint64_t)rules->forbidden.largest + 1 : 0;
    if (rules->misere)
        first = sg_size_add(first, shortest_move_on_first_heap(m->lattice));
    if (m->at.x[0] < first || m->at.row != m->at.x[0] * layer)
        return 0;
    if (!rules->terminal)
        return m->rows;
    box rest = {0};
    for (int i = 1; i <= m->axes; i++)
        rest.most[i] = (int64_t)(i < m->axes ? m->extent[i] : m->width) - 1;
    uint64_t end = layer * keeps_until(&rules->terminal->tree, &rest, 0,
                                       (sg_indices){m->at.x[0], m->extent[0]}, SG_NOWHERE);
    return end - m->at.row < FEWEST_USUAL_ROWS ? 0 : end;
}
