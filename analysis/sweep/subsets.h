/* The subsets of a range of integers, all of them or those of one size. They are numbered in
 * colexicographic order, that of the binary numbers with a bit for each element. */
#pragma once

#include "engine/base/arena.h"

enum { SG_MOST_MEMBERS = 64, SG_MOST_ELEMENTS = 1024, SG_ANY_SIZE = -1 };

typedef struct {
    int64_t least;
    int elements, size;
} sg_subsets;

/* Needed only for subsets of one size. */
typedef struct sg_binomials sg_binomials;

sg_status sg_binomials_open(sg_arena *arena, const sg_binomials **opened, sg_error *error);

/* The subsets of least..most, and their number. `size` may be NULL. */
sg_status sg_subsets_of(const sg_binomials *binomials, int64_t least, int64_t most,
                        const int64_t *size, sg_subsets *subsets, uint64_t *count, sg_error *error);

/* The rank of the set with these members, ascending, or -1 if it is none of the subsets. */
int64_t sg_subset_rank(const sg_binomials *binomials, const sg_subsets *subsets,
                       const int64_t *members, int count);

/* Lists the members of a subset, ascending, and returns their number. */
int sg_subset_members(const sg_binomials *binomials, const sg_subsets *subsets, uint64_t rank,
                      int64_t *members);
