#include "analysis/sweep/subsets.h"

#include "engine/base/bits.h"
#include "engine/base/integer.h"

/* of[k][n] is n choose k, or SG_TOO_LARGE. */
struct sg_binomials {
    uint64_t of[SG_MOST_MEMBERS + 1][SG_MOST_ELEMENTS + 1];
};

sg_status sg_binomials_open(sg_arena *arena, const sg_binomials **opened, sg_error *error)
{
    sg_binomials *table;
    SG_NEW(arena, table, 1, error);
    for (int n = 0; n <= SG_MOST_ELEMENTS; n++) {
        table->of[0][n] = 1;
        for (int k = 1; k <= SG_MOST_MEMBERS && k <= n; k++)
            table->of[k][n] = sg_size_add(table->of[k - 1][n - 1], table->of[k][n - 1]);
    }
    *opened = table;
    return SG_OK;
}

sg_status sg_subsets_of(const sg_binomials *binomials, int64_t least, int64_t most,
                        const int64_t *size, sg_subsets *subsets, uint64_t *count, sg_error *error)
{
    uint64_t elements = least > most ? 0 : sg_size_add((uint64_t)most - (uint64_t)least, 1);
    if (elements > SG_MOST_ELEMENTS)
        return sg_fail(error, SG_BAD_INPUT, "subsets are taken from at most %d elements",
                       SG_MOST_ELEMENTS);
    *subsets = (sg_subsets){least, (int)elements, SG_ANY_SIZE};
    if (!size) {
        *count = sg_size_add(sg_low_bits(elements), 1);
    } else if (*size < 0 || (uint64_t)*size > elements) {
        *count = 0;
    } else if (*size <= SG_MOST_MEMBERS) {
        subsets->size = (int)*size;
        *count = binomials->of[*size][elements];
    } else {
        return sg_fail(error, SG_BAD_INPUT, "a subset has at most %d members", SG_MOST_MEMBERS);
    }
    if (*count > INT64_MAX)
        return sg_fail(error, SG_BAD_INPUT, "these subsets are 2^63 games or more; narrow them");
    return SG_OK;
}

/* Offsets c1 < ... < ck have the rank (c1 choose 1) + ... + (ck choose k). */
static void list_of_size(const sg_binomials *binomials, const sg_subsets *subsets, uint64_t rank,
                         int64_t *members)
{
    int above = subsets->elements;
    for (int k = subsets->size; k > 0; k--) {
        int offset = k - 1;
        for (int left = above - offset; left > 1; left -= left / 2)
            offset += binomials->of[k][offset + left / 2] <= rank ? left / 2 : 0;
        members[k - 1] = subsets->least + offset;
        rank -= binomials->of[k][offset];
        above = offset;
    }
}

int64_t sg_subset_rank(const sg_binomials *binomials, const sg_subsets *subsets,
                       const int64_t *members, int count)
{
    bool any_size = subsets->size == SG_ANY_SIZE;
    if (!any_size && count != subsets->size)
        return -1;
    uint64_t rank = 0;
    for (int i = 0; i < count; i++) {
        uint64_t offset = (uint64_t)members[i] - (uint64_t)subsets->least;
        if (offset >= (uint64_t)subsets->elements)
            return -1;
        rank += any_size ? UINT64_C(1) << offset : binomials->of[i + 1][offset];
    }
    return (int64_t)rank;
}

int sg_subset_members(const sg_binomials *binomials, const sg_subsets *subsets, uint64_t rank,
                      int64_t *members)
{
    if (subsets->size != SG_ANY_SIZE) {
        list_of_size(binomials, subsets, rank, members);
        return subsets->size;
    }
    int count = 0;
    for (; rank != 0; rank &= rank - 1)
        members[count++] = subsets->least + sg_lowest_bit(rank);
    return count;
}
