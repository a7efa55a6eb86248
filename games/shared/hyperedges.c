/* A case is an edge if each heap either stays or loses a variable of its own, and nothing is asked
 * but that the variables and the heaps stay at least 0, and that the variables sum to at least 1.
 */
#include "games/shared/hyperedges.h"

#include "engine/base/bits.h"
#include "engine/game/moves/cases.h"

#include <string.h>

static bool are_equal(const sg_case *c, const sg_form *a, const sg_form *b)
{
    return a->constant == b->constant &&
           memcmp(a->of, b->of, (size_t)c->terms * sizeof *a->of) == 0;
}

static bool is_evident(const sg_case *c, const sg_form *inequality)
{
    for (int heap = 0; heap < c->dimensions; heap++)
        if (are_equal(c, inequality, &c->target[heap]))
            return true;
    for (int term = 0; term < c->terms; term++)
        if (inequality->of[term] < 0 ||
            (inequality->of[term] > 0 && c->term[term].kind == SG_TERM_ATOM))
            return false;
    return inequality->constant >= 0;
}

static sg_status add_edge(void *context, sg_case *c, sg_error *error)
{
    (void)error;
    sg_hypergraph *hypergraph = context;
    sg_form taken = {.constant = -1}; /* the sum of the variables, less 1 */
    uint64_t edge = 0;
    for (int heap = 0; heap < c->dimensions; heap++) {
        sg_form expected = {0};
        expected.of[heap] = 1;
        for (int term = 0; term < c->terms && !(edge >> heap); term++)
            if (c->target[heap].of[term] == -1 && c->term[term].kind == SG_TERM_VARIABLE &&
                !c->term[term].node && taken.of[term]++ == 0) {
                expected.of[term] = -1;
                edge |= UINT64_C(1) << heap;
            }
        if (c->term[heap].kind != SG_TERM_COORDINATE || !are_equal(c, &c->target[heap], &expected))
            return SG_CUT_SHORT;
    }
    bool takes_some = false;
    for (const sg_form *form = c->inequality; form < c->inequality + c->count; form++) {
        if (are_equal(c, form, &taken))
            takes_some = true;
        else if (!is_evident(c, form))
            return SG_CUT_SHORT;
    }
    if (!takes_some || hypergraph->edges == SG_MOST_HYPEREDGES)
        return SG_CUT_SHORT;
    hypergraph->edge[hypergraph->edges++] = edge;
    return SG_OK;
}

sg_status sg_moves_as_hypergraph(const sg_moves *moves, sg_hypergraph *hypergraph, sg_error *error)
{
    uint64_t heaps = 0;
    *hypergraph = (sg_hypergraph){0};
    for (const sg_move *move = moves->first; move; move = move->next)
        SG_TRY(sg_move_cases(move, moves->dimensions, add_edge, hypergraph, error));
    for (int i = 0; i < hypergraph->edges; i++)
        heaps |= hypergraph->edge[i];
    return heaps == sg_low_bits((uint64_t)moves->dimensions) ? SG_OK : SG_CUT_SHORT;
}
