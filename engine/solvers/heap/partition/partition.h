/* Take-and-break games whose moves may leave three heaps or more. */
#pragma once

#include <stdint.h>

enum { SG_MOST_PARTS = 64 };

/* A move removes `taken` tokens and leaves exactly `parts` non-empty heaps, of any sizes. One that
 * removes nothing leaves at least two. */
typedef struct {
    uint32_t taken, parts;
} sg_break;

/* The parameters. */
typedef struct {
    const sg_break *move;
    uint32_t count;
} sg_break_set;

/* Grundy values or P-positions. */
extern const struct sg_solver sg_partition_solver;
