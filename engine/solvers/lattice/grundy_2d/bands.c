#include "engine/solvers/lattice/grundy_2d/bands.h"

#include "engine/base/integer.h"

/* Every boundary costs a message, so bands are few and wide. */
enum { MOST_ROUNDS = 4, LEAST_CHUNKS = 2 };

static uint64_t chunks_across(const sg_quadrant *quadrant)
{
    return sg_divide_up((uint64_t)quadrant->width, SG_CHUNK_SIDE);
}

sg_bands sg_bands_deal(const sg_quadrant *quadrant, int ranks)
{
    uint64_t chunks = chunks_across(quadrant), working = sg_min((uint64_t)ranks, chunks);
    uint64_t rounds = sg_min(chunks / (working * LEAST_CHUNKS), MOST_ROUNDS);
    bool several = quadrant->folded && working > 1 && rounds > 0;
    return (sg_bands){quadrant, (int)working, (int)(several ? rounds * working + 1 : working)};
}

static int64_t first_column(const sg_bands *bands, int band)
{
    uint64_t chunks = chunks_across(bands->quadrant);
    if (band == 0 || band == bands->count)
        return band == 0 ? 0 : bands->quadrant->width;
    uint64_t chunk = bands->count == bands->ranks
                         ? sg_share_start(chunks, band, bands->count)
                         : chunks * (uint64_t)(2 * band - 1) / (uint64_t)(2 * bands->count - 2);
    return (int64_t)chunk * SG_CHUNK_SIDE;
}

sg_interval sg_band_columns(const sg_bands *bands, int band)
{
    return (sg_interval){first_column(bands, band), first_column(bands, band + 1)};
}

int64_t sg_band_strips(const sg_bands *bands, int threads)
{
    uint64_t across = sg_divide_up(chunks_across(bands->quadrant), (uint64_t)bands->count);
    return (int64_t)sg_min((uint64_t)threads, across);
}
