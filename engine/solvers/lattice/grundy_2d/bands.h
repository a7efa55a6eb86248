/* How the columns of a quadrant are dealt to ranks, in bands of whole chunks.
 *
 * Band j belongs to rank j % ranks. A rank usually has one. On a folded quadrant the work of a row
 * begins at the diagonal, so each gets several, which keep it busy to the end; the first and the
 * last are then half as wide, which halves the imbalance. */
#pragma once

#include "engine/solvers/lattice/grundy_2d/chunk.h"

typedef struct {
    const sg_quadrant *quadrant;
    int ranks, count; /* the ranks that have a band, and the bands */
} sg_bands;

sg_bands sg_bands_deal(const sg_quadrant *quadrant, int ranks);

sg_interval sg_band_columns(const sg_bands *bands, int band);

/* The strips of chunks that these threads solve together. More than there are chunks across a band
 * would only wait for each other. */
int64_t sg_band_strips(const sg_bands *bands, int threads);
