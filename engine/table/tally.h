/* What the values of a column add up to, whatever the order and encoding in which they come. */
#pragma once

#include "engine/table/block.h"

typedef struct {
    sg_uint128 sum;    /* of the values that are not absent */
    uint64_t weighted; /* the checksum's sum of value x product of keys, modulo 2^64 */
    uint64_t cells, absent;
    uint64_t largest;
    uint64_t count[4]; /* cells with value 0; in a column of codes, with each code */
} sg_tally;

/* The checksum's key for a coordinate. It is odd, so that no product of keys hides a value. */
static inline uint64_t sg_checksum_key(int axis, int64_t coordinate)
{
    return sg_mix(((uint64_t)coordinate + 1) * SG_GOLDEN + (uint64_t)axis) | 1;
}

/* The checksum of a table, from a tally for each column. */
uint64_t sg_checksum(const sg_layout *layout, const sg_tally *tallies);

void sg_tally_merge(sg_tally *tally, const sg_tally *other);

/* Adds a block, one cell at a time as the definition reads. */
void sg_tally_block_plain(sg_tally *tally, const sg_column *column, const sg_block *block);

/* The same, faster. */
void sg_tally_block(sg_tally *tally, const sg_column *column, const sg_block *block);

/* sg_tally_block for an SG_PLANES block. It is fastest on blocks of some hundreds of rows. */
void sg_tally_planes(sg_tally *tally, const sg_column *column, const sg_block *block);
