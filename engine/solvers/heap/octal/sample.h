/* Where no value is frequent, a witness settles few heaps. It is then quicker to find first all the
 * options that a fixed sample of splits into two common heaps gives. They are all rare. */
#pragma once

#include "engine/solvers/heap/octal/heaps.h"

/* The smaller parts are below the span. */
enum { SG_SAMPLE_SPAN = 1 << 14, SG_SAMPLE_PLANES = 16, SG_SAMPLE_MOVES_A_PLANE = 64 };

typedef struct {
    unsigned planes; /* 0 if it is not in use */
    sg_rare_move moves[SG_SAMPLE_PLANES * SG_SAMPLE_MOVES_A_PLANE];
    uint8_t codes[SG_SAMPLE_SPAN + 64 * SG_ROW_WORDS];
    _Alignas(64) uint8_t options[SG_SAMPLE_PLANES][SG_CHUNK_HEAPS];
} sg_sample;

/* Over a chunk of guessed heaps, if that pays. No move reaches back further than `longest`. */
void sg_sample_take(sg_sample *sample, const sg_heaps *heaps, uint64_t first, uint64_t count,
                    uint64_t longest);

/* Clears the bits of heaps that have this option. It must be rare at all that are open. */
void sg_sample_close(const sg_sample *sample, const sg_heaps *heaps, uint64_t value, uint64_t *open,
                     uint64_t words);
