/* What the general solvers say of rules that they cannot follow. */
#pragma once

#include "engine/game/values/values.h"

/* Explains why an option has no value to look up. */
sg_status sg_refuse_option(const sg_game *game, const sg_space *space, const int64_t *option,
                           sg_error *error);

/* They keep a value or a depth in 32 bits, of which two codes are reserved. */
static inline sg_status sg_check_narrow(uint64_t number, sg_error *error)
{
    if (number >= UINT32_MAX - 1)
        return sg_fail(error, SG_BAD_INPUT, "a value or depth needs over 32 bits; lower the bound");
    return SG_OK;
}
