#include "engine/solvers/heap/octal/mask.h"

#include "engine/solvers/heap/octal/octal.h"

sg_exchange sg_code_exchange(const sg_code *code)
{
    bool splits_at[2] = {false, false};
    for (unsigned place = 0; place <= code->last; place++)
        splits_at[place % 2] |= (code->digit[place] & SG_LEAVES_TWO) != 0;
    if (splits_at[0] == splits_at[1])
        return SG_EXCHANGE_NONE;
    return splits_at[0] ? SG_EXCHANGE_ODD : SG_EXCHANGE_EVEN;
}

void sg_walsh_transform(int64_t *entries, uint64_t count)
{
    for (uint64_t bit = 1; bit < count; bit *= 2)
        for (uint64_t i = 0; i < count; i = (i + bit + 1) & ~bit) {
            int64_t low = entries[i], high = entries[i + bit];
            entries[i] = low + high;
            entries[i + bit] = low - high;
        }
}

sg_status sg_best_mask(const uint64_t *counts, uint64_t limit, sg_exchange allowed, sg_mask *mask,
                       uint64_t *rare_heaps, sg_error *error)
{
    int64_t *excess; /* of rare heaps over common ones */
    SG_SCOPED_ARENA arena = {0};
    SG_NEW(&arena, excess, 2 * limit, error);
    for (uint64_t i = 0; i < 2 * limit; i++)
        excess[i] = (int64_t)counts[i];
    sg_walsh_transform(excess, 2 * limit);

    int64_t least = INT64_MAX;
    for (uint64_t exchanges = 0; exchanges <= (allowed != SG_EXCHANGE_NONE); exchanges++)
        for (uint64_t bits = 1; bits < limit; bits++) {
            int64_t sum = excess[2 * bits + exchanges];
            sum = exchanges && allowed == SG_EXCHANGE_EVEN ? -sum : sum;
            if (sum < least) {
                least = sum;
                *mask = (sg_mask){bits, exchanges ? allowed : SG_EXCHANGE_NONE};
            }
        }
    *rare_heaps = ((uint64_t)excess[0] + (uint64_t)least) / 2;
    return SG_OK;
}
