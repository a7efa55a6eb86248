/* The entries of a general solver: its finished table as a source of cells, and what it says of an
 * entry that it cannot find or keep. */
#pragma once

#include "engine/game/values/values.h"
#include "engine/solvers/solver.h"

typedef struct {
    const sg_plan *plan;
    /* By index in the region. Without draws, a point that is no position has SG_ABSENT for both. */
    sg_entry (*entry_at)(const void *state, uint64_t index);
    const void *state;
} sg_entries;

/* Of the cell with this index. */
uint64_t sg_index_in_region(const sg_space *table, uint64_t index);

/* Its context is an sg_entries. */
sg_cell_source sg_entry_source;

/* Explains why an option has no value to look up. The space may be NULL. */
sg_status sg_refuse_option(const sg_game *game, const sg_space *space, const int64_t *option,
                           sg_error *error);

/* The solvers keep a value or a depth in 32 bits, of which two codes are reserved. */
static inline sg_status sg_check_narrow(uint64_t number, sg_error *error)
{
    if (number >= UINT32_MAX - 1)
        return sg_fail(error, SG_BAD_INPUT, "a value or depth needs over 32 bits; lower the bound");
    return SG_OK;
}
