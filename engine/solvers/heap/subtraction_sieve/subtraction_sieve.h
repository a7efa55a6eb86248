/* Games on one heap whose moves remove a number from an infinite set. */
#pragma once

#include <stdint.h>

/* The parameters. The members ascend from 1 or more. */
typedef struct sg_infinite_set {
    const char *name;
    /* Member number `index`, from 0, given the one before it or 0. SG_TOO_LARGE on overflow. */
    uint64_t (*member)(const struct sg_infinite_set *, uint64_t index, uint64_t previous);
} sg_infinite_set;

/* Grundy values or P-positions, of fewer than 2^32 heaps. */
extern const struct sg_solver sg_subtraction_sieve_solver;
