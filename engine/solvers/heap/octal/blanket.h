/* Where no value is frequent, a witness settles few heaps. It is then quicker to find first all the
 * options that a fixed sample of splits into two common heaps gives. They are all rare. */
#pragma once

#include "engine/solvers/heap/octal/heaps.h"

/* The smaller parts are below the span. */
enum { SG_BLANKET_SPAN = 1 << 14, SG_BLANKET_PLANES = 16, SG_BLANKET_MOVES_A_PLANE = 64 };

typedef struct {
    unsigned planes; /* 0 if it is not in use */
    sg_rare_move moves[SG_BLANKET_PLANES * SG_BLANKET_MOVES_A_PLANE];
    uint8_t codes[SG_BLANKET_SPAN + 64 * SG_ROW_WORDS];
    _Alignas(64) uint8_t options[SG_BLANKET_PLANES][SG_CHUNK_HEAPS];
} sg_blanket;

/* Over a chunk of guessed heaps, if that pays. No move reaches back further than `longest`. */
void sg_blanket_lay(sg_blanket *blanket, const sg_heaps *heaps, uint64_t first, uint64_t count,
                    uint64_t longest);

/* Clears the bits of heaps that have this option. It must be rare at all that are open. */
void sg_blanket_close(const sg_blanket *blanket, const sg_heaps *heaps, uint64_t value,
                      uint64_t *open, uint64_t words);
