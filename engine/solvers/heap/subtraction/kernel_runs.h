/* Partizan outcomes and scores. The heaps of a run as long as the least move do not depend on each
 * other, so a vector solves that many at once, and the next one overwrites its other lanes. */
#pragma once

#include "engine/base/integer.h"
#include "engine/base/vector.h"
#include "engine/solvers/heap/subtraction/stream.h"
#include "engine/table/layout.h"

/* A vector waits for the stores that it overlaps, as long as so many single heaps take. */
enum { SHORTEST_RUN = 3 };

/* In the code of an outcome, bit 0 says that Right wins moving first, and the XOR of the two bits
 * that Left does. A player loses if the other wins from all of their options. */
#define SOLVE_PARTIZAN(type, load, ones)            \
    type left_loses = (ones), right_loses = (ones); \
    for (uint32_t i = 0; i < left.count; i++)       \
        left_loses &= load(at - left.move[i]);      \
    for (uint32_t i = 0; i < right.count; i++) {    \
        type option = load(at - right.move[i]);     \
        right_loses &= option ^ option >> 1;        \
    }                                               \
    type outcome = (right_loses ^ (ones)) | (left_loses ^ right_loses) << 1

static void extend_partizan(sg_stream *stream, uint8_t *values, uint64_t count)
{
    const sg_move_set left = stream->rules->left, right = stream->rules->right;
    uint64_t run = sg_min(sg_min(left.move[0], right.move[0]), SG_VECTOR_BYTES);
    for (uint8_t *at = values; run < SHORTEST_RUN && at < values + count; at++) {
        SOLVE_PARTIZAN(unsigned, *, 1U);
        *at = (uint8_t)outcome;
    }
    for (uint8_t *at = values; run >= SHORTEST_RUN && at < values + count; at += run) {
        SOLVE_PARTIZAN(sg_vector, sg_load, (sg_vector){0} + UINT64_C(0x0101010101010101));
        sg_store(at, outcome);
    }
}

/* No score is negative: after the largest move s, the opponent leads by s at most, by induction. So
 * the maximum may begin at 0. Modulo 2^32, s minus a held score is s minus the score, held; and for
 * a heap below 0 it is less than any. */
static void extend_scores(sg_stream *stream, uint8_t *values, uint64_t count)
{
    const sg_move_set set = stream->rules->set;
    uint64_t run = sg_min(set.move[0], SG_VECTOR_BYTES / sizeof(uint32_t));
    uint32_t *at = (uint32_t *)values, *end = at + count;
    for (; run < SHORTEST_RUN && at < end; at++) {
        uint32_t best = SG_SCORE_ZERO;
        for (uint32_t i = set.count; i-- > 0;) {
            uint32_t lead = set.move[i] - *(at - set.move[i]);
            best = lead > best ? lead : best;
        }
        *at = best;
    }
    for (; at < end; at += run) {
        sg_vector32 best = (sg_vector32){0} + (uint32_t)SG_SCORE_ZERO;
        for (uint32_t i = set.count; i-- > 0;) {
            sg_vector32 lead = set.move[i] - (sg_vector32)sg_load(at - set.move[i]);
            best ^= (best ^ lead) & (sg_vector32)(lead > best);
        }
        sg_store(at, (sg_vector)best);
    }
}
