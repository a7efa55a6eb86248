/* The two moves of a round, on whole rows.
 *
 * The cops move one at a time (Petr, Portier and Versteegen, arXiv:2112.07449), so a round costs
 * the sum of their degrees and not the product. Given where the cops yet to move stand, the wins
 * are a matrix over the multisets of those that have moved. Fixing the largest member first, and
 * then the next, needs one such matrix of each size at a time, and meets the multisets in order. */
#include "engine/base/bits.h"
#include "engine/base/vector.h"
#include "engine/solvers/graph/cops_robber/state.h"

typedef struct {
    const sg_cops_robber *s;
    const sg_cops_band *band;
    int side;
    uint64_t row; /* in the band */
    uint64_t mark;
} cursor;

/* Adds wins to the cursor's row, and goes to the next. */
static void add_wins(cursor *at, const uint64_t *wins)
{
    const sg_cops_robber *s = at->s;
    uint64_t words = s->words, row = at->row++, gained = 0, missing = 0;
    uint64_t *won = sg_band_wins(s, at->band, at->side) + row * words;
    for (uint64_t digits = s->at.round & sg_low_bits(s->at.digits); digits; digits &= digits - 1) {
        uint64_t *digit = s->digit[sg_lowest_bit(digits)][at->side];
        for (uint64_t w = 0; w < words; w++)
            digit[(at->band->own_first + row) * words + w] |= wins[w] & ~won[w];
    }
    for (uint64_t w = 0; w < words; w++) {
        gained |= wins[w] & ~won[w];
        won[w] |= wins[w];
        missing |= won[w] ^ sg_low_bits(s->vertices - 64 * w);
    }
    if (gained && at->mark < SG_WINS_EVERYWHERE)
        at->mark = missing ? SG_GAINED : SG_WINS_EVERYWHERE + at->band->first + row;
}

SG_INLINE void unite(uint64_t *restrict to, const uint64_t *restrict from, uint64_t words)
{
    for (uint64_t w = 0; w < words; w++)
        to[w] |= from[w];
}

/* Rows of one or two words are common, and too short for a loop to pay. */
SG_INLINE void unite_row(uint64_t *to, const uint64_t *from, uint64_t words)
{
    if (words == 1)
        unite(to, from, 1);
    else if (words == 2)
        unite(to, from, 2);
    else
        unite(to, from, words);
}

/* For each multiset M of `size` vertices below `end`, adds row M + {vertex} of `from` to row M of
 * `to`. Those with no member above the vertex make one run in both. */
// NOLINTNEXTLINE(misc-no-recursion): one call deep for each cop
static void gather(const sg_cops_robber *s, uint64_t *to, const uint64_t *from, int size,
                   uint64_t end, uint64_t vertex)
{
    const sg_multisets *multisets = s->multisets;
    uint64_t words = s->words;
    unite(to, from + sg_multisets_below(multisets, size + 1, vertex) * words,
          sg_multisets_below(multisets, size, vertex + 1) * words);
    for (uint64_t top = vertex + 1; size == 1 && top < end; top++)
        unite_row(to + top * words, from + (top * (top + 1) / 2 + vertex) * words, words);
    for (uint64_t top = vertex + 1; size > 1 && top < end; top++)
        gather(s, to + sg_multisets_below(multisets, size, top) * words,
               from + sg_multisets_below(multisets, size + 1, top) * words, size - 1, top + 1,
               vertex);
}

/* `after` has the wins once `size` cops have moved. The last of them stood on least..end-1. */
// NOLINTNEXTLINE(misc-no-recursion): one call deep for each cop
static void move_cops(cursor *at, const uint64_t *after, int size, uint64_t least, uint64_t end,
                      uint64_t *before)
{
    const sg_cops_robber *s = at->s;
    const sg_graph *graph = s->multisets->graph;
    uint64_t words = sg_multisets_below(s->multisets, size - 1, s->vertices) * s->words;
    for (uint64_t vertex = least; vertex < end; vertex++) {
        memset(before, 0, words * sizeof *before);
        gather(s, before, after, size - 1, s->vertices, vertex);
        for (uint64_t arc = graph->first[vertex]; arc < graph->first[vertex + 1]; arc++)
            if (size == 1)
                unite_row(before, after + graph->to[arc] * words, words);
            else
                gather(s, before, after, size - 1, s->vertices, graph->to[arc]);
        if (size == 1)
            add_wins(at, before);
        else
            move_cops(at, before, size - 1, 0, vertex + 1, before + words);
    }
}

/* Round 0: the robber stands with a cop. */
static void add_meetings(cursor *at, uint64_t *row)
{
    const sg_multisets *multisets = at->s->multisets;
    uint32_t members[SG_MOST_COPS];
    sg_multiset_members(multisets, multisets->size, at->band->first, members);
    while (at->row < at->band->rows) {
        memset(row, 0, at->s->words * sizeof *row);
        for (int i = 0; i < multisets->size; i++)
            sg_bit_set(row, members[i]);
        add_wins(at, row);
        int raised = 0;
        while (raised + 1 < multisets->size && members[raised] == members[raised + 1])
            members[raised++] = 0;
        members[raised]++;
    }
}

uint64_t sg_move_cops(const sg_cops_robber *s, const sg_cops_band *band,
                      const sg_cops_scratch *scratch)
{
    cursor at = {s, band, SG_COPS_MOVE, 0, SG_UNCHANGED};
    if (s->at.round == 0)
        add_meetings(&at, scratch->partial);
    else
        move_cops(&at, s->won[SG_ROBBER_MOVES], s->multisets->size, band->least, band->end,
                  scratch->partial);
    return at.mark;
}

/* The multisets among the lines' columns that win wherever the robber goes from this vertex. */
static sg_line cornered(const sg_graph *graph, const sg_line *lines, uint64_t vertex)
{
    if (vertex >= graph->vertices)
        return (sg_line){0};
    sg_line all = lines[vertex];
    for (uint64_t arc = graph->first[vertex]; arc < graph->first[vertex + 1]; arc++)
        for (int w = 0; w < SG_LINE_WORDS; w++)
            all.word[w] &= lines[graph->to[arc]].word[w];
    return all;
}

/* The robber's move is an operation on columns, so up to SG_PANEL rows are transposed for it. */
static void corner_panel(cursor *at, uint64_t rows, sg_line *lines, uint64_t *wins)
{
    const sg_cops_robber *s = at->s;
    uint64_t words = s->words;
    const uint64_t *after = sg_band_wins(s, at->band, SG_COPS_MOVE) + at->row * words;
    _Alignas(sizeof(sg_line)) sg_line tile[SG_TILE] = {0}, turned[SG_TILE], wanted = {0};
    memset(&wanted, 0xff, sg_words_for(rows) * sizeof(uint64_t));
    for (uint64_t w = 0; w < words; w++) {
        for (uint64_t row = 0; row < rows; row++)
            tile[row % 64].word[row / 64] = after[row * words + w];
        s->kernel->transpose(tile, &wanted, lines + 64 * w);
    }
    for (uint64_t w = 0; w < words; w++) {
        for (uint64_t column = 0; column < 64; column++)
            tile[column] = cornered(s->multisets->graph, lines, 64 * w + column);
        s->kernel->transpose(tile, &wanted, turned);
        for (uint64_t row = 0; row < rows; row++)
            wins[row * words + w] = turned[row % 64].word[row / 64];
    }
    for (uint64_t row = 0; row < rows; row++)
        add_wins(at, wins + row * words);
}

uint64_t sg_move_robber(const sg_cops_robber *s, const sg_cops_band *band,
                        const sg_cops_scratch *scratch)
{
    cursor at = {s, band, SG_ROBBER_MOVES, 0, SG_UNCHANGED};
    if (s->at.round == 0)
        add_meetings(&at, scratch->partial);
    while (at.row < band->rows)
        corner_panel(&at, sg_min(SG_PANEL, band->rows - at.row), scratch->lines, scratch->partial);
    return at.mark;
}
