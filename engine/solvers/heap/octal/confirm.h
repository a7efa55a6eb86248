/* Confirming shows that guessed heaps have every rare value below their guess among their options.
 */
#pragma once

#include "engine/solvers/heap/octal/heaps.h"

/* One thread's. */
typedef struct sg_confirmer sg_confirmer;

sg_status sg_confirmer_open(const sg_heaps *heaps, sg_arena *arena, sg_confirmer **confirmer,
                            sg_error *error);

/* Of up to SG_CHUNK_HEAPS guessed heaps from `first`, the number before the first that fails. They
 * are certain once all earlier heaps are. */
uint64_t sg_confirm(sg_confirmer *confirmer, uint64_t first, uint64_t count);
