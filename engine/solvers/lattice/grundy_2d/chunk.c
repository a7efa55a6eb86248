#include "engine/solvers/lattice/grundy_2d/chunk.h"

#include "engine/base/bits.h"

#include <string.h>

enum { LEVELS = 2 * SG_CHUNK_SIDE, VALUES = (SG_CHUNK_SIDE + 1) * SG_CHUNK_PITCH };

static int ray_tracks(const sg_quadrant *quadrant)
{
    return quadrant->rays < quadrant->moves ? quadrant->move[quadrant->rays].first_track
                                            : quadrant->tracks;
}

/* Every word may be live, though in the usual games a hundred are. */
uint64_t sg_chunk_bytes(const sg_quadrant *quadrant, int64_t slabs)
{
    int64_t words = (slabs * SG_SLAB_WORDS + 1) * sg_chunk_track_start(ray_tracks(quadrant)) +
                    sg_chunk_track_start(quadrant->tracks) + LEVELS * quadrant->moves + 2 * VALUES;
    return (uint64_t)words * sizeof(uint32_t);
}

sg_status sg_chunk_open(sg_chunk *chunk, const sg_quadrant *quadrant, int64_t slabs,
                        sg_arena *arena, sg_error *error)
{
    *chunk = (sg_chunk){.sheet_size = sg_chunk_track_start(ray_tracks(quadrant))};
    uint64_t words = (uint64_t)slabs * SG_SLAB_WORDS;
    SG_NEW(arena, chunk->crossing, (uint64_t)quadrant->tracks, error);
    SG_NEW(arena, chunk->tiled, (uint64_t)quadrant->tracks, error);
    SG_NEW(arena, chunk->place, LEVELS * (uint64_t)quadrant->moves, error);
    SG_NEW(arena, chunk->latest, (uint64_t)sg_chunk_track_start(quadrant->tracks), error);
    SG_NEW(arena, chunk->sheets, words * (uint64_t)chunk->sheet_size, error);
    SG_NEW(arena, chunk->summary, (uint64_t)chunk->sheet_size, error);
    SG_NEW(arena, chunk->word, words, error);
    SG_NEW(arena, chunk->live, words, error);
    SG_NEW(arena, chunk->by_rows, VALUES, error);
    chunk->by_rows += SG_CHUNK_PITCH;
    if (quadrant->turned || quadrant->folded)
        SG_NEW(arena, chunk->by_columns, VALUES, error);
    return SG_OK;
}

static void read_tracks(const sg_chunk *chunk, int first, int end, int64_t layer, uint32_t *sheet)
{
    for (int t = first; t < end; t++)
        sg_track_read(&chunk->lines->track[t], layer, chunk->crossing[t],
                      sheet + sg_chunk_track_start(t));
}

static void write_tracks(const sg_chunk *chunk, int first, int end, int64_t layer,
                         const uint32_t *sheet)
{
    for (int t = first; t < end; t++)
        sg_track_write(&chunk->lines->track[t], layer, chunk->crossing[t],
                       sheet + sg_chunk_track_start(t));
}

static void place_lines(sg_chunk *chunk, int m)
{
    const sg_quadrant *quadrant = chunk->lines->quadrant;
    const sg_heading *move = &quadrant->move[m];
    sg_patch patch = chunk->patch;
    int64_t levels = sg_interval_length(patch.x) + sg_interval_length(patch.y);
    for (int first = 0; first < move->tracks; first++) {
        int64_t x = patch.x.first, y = patch.y.first + first;
        int c = (int)((x + y) % move->tracks), t = move->first_track + c;
        chunk->crossing[t] = sg_lines_across(move, c, patch);
        int64_t place =
            sg_chunk_track_start(t) + sg_line_through(move, x, y) - chunk->crossing[t].first;
        for (int64_t level = first; level < levels; level += move->tracks, place -= move->a)
            chunk->place[level * quadrant->moves + m] = (int32_t)place;
    }
}

void sg_chunk_begin(sg_chunk *chunk, const sg_line_sets *lines, sg_patch patch)
{
    const sg_quadrant *quadrant = lines->quadrant;
    chunk->lines = lines;
    chunk->patch = patch;
    chunk->sheet_count = 0;
    chunk->next_slab = chunk->lines->slabs.first;
    chunk->untaken = 0;
    for (int m = 0; m < quadrant->moves; m++)
        place_lines(chunk, m);
    read_tracks(chunk, ray_tracks(quadrant), quadrant->tracks, 0, chunk->latest);
}

void sg_chunk_mark_tile(sg_chunk *chunk, sg_interval rows, sg_interval levels)
{
    const sg_quadrant *quadrant = chunk->lines->quadrant;
    int64_t corner = chunk->patch.x.first + chunk->patch.y.first;
    for (int m = 0; m < quadrant->rays; m++) {
        const sg_heading *ray = &quadrant->move[m];
        for (int64_t level = levels.first; level < levels.first + ray->tracks; level++) {
            int t = ray->first_track + (int)((corner + level) % ray->tracks);
            chunk->tiled[t] = (sg_interval){0, 0};
            if (level >= levels.end)
                continue;
            int64_t place = chunk->place[level * quadrant->moves + m],
                    start = sg_chunk_track_start(t);
            int64_t drift = ray->a * ((levels.end - 1 - level) / ray->tracks);
            chunk->tiled[t] = sg_interval_within(
                (sg_interval){place + rows.first - drift, place + rows.end},
                (sg_interval){start, start + sg_interval_length(chunk->crossing[t])});
        }
    }
}

static int64_t summary_layer(int64_t slab)
{
    return slab * SG_SLAB_LAYERS + SG_SLAB_WORDS;
}

static int64_t word_layer(int64_t word)
{
    return word + word / SG_SLAB_WORDS;
}

static uint32_t dead_words(const sg_chunk *chunk, int64_t slab)
{
    const sg_quadrant *quadrant = chunk->lines->quadrant;
    uint32_t dead = 0;
    for (int m = 0; m < quadrant->rays && dead != UINT32_MAX; m++) {
        const sg_heading *ray = &quadrant->move[m];
        uint32_t full = UINT32_MAX;
        for (int t = ray->first_track; t < ray->first_track + ray->tracks && full; t++) {
            sg_track_read(&chunk->lines->track[t], summary_layer(slab), chunk->crossing[t],
                          chunk->summary);
            for (int64_t i = 0; i < sg_interval_length(chunk->crossing[t]); i++)
                full &= chunk->summary[i];
        }
        dead |= full;
    }
    return dead;
}

void sg_chunk_add_sheet(sg_chunk *chunk)
{
    while (chunk->untaken == 0)
        chunk->untaken = ~dead_words(chunk, chunk->next_slab++);
    int64_t word = (chunk->next_slab - 1) * SG_SLAB_WORDS + sg_lowest_bit(chunk->untaken);
    chunk->untaken &= chunk->untaken - 1;

    for (int t = 0; chunk->untaken && t < ray_tracks(chunk->lines->quadrant); t++)
        sg_track_prefetch(&chunk->lines->track[t],
                          word_layer((word & -SG_SLAB_WORDS) + sg_lowest_bit(chunk->untaken)),
                          chunk->crossing[t]);
    uint32_t *sheet = chunk->sheets + chunk->sheet_count * chunk->sheet_size;
    chunk->word[chunk->sheet_count++] = word;
    memset(sheet, 0xff, (size_t)chunk->sheet_size * sizeof *sheet);
    read_tracks(chunk, 0, ray_tracks(chunk->lines->quadrant), word_layer(word), sheet);
}

void sg_chunk_end(sg_chunk *chunk)
{
    const sg_quadrant *quadrant = chunk->lines->quadrant;
    int tracks = ray_tracks(quadrant);
    write_tracks(chunk, tracks, quadrant->tracks, 0, chunk->latest);
    for (int64_t n = 0; n < chunk->sheet_count;) {
        int64_t slab = chunk->word[n] / SG_SLAB_WORDS;
        read_tracks(chunk, 0, tracks, summary_layer(slab), chunk->summary);
        for (; n < chunk->sheet_count && chunk->word[n] / SG_SLAB_WORDS == slab; n++) {
            const uint32_t *sheet = chunk->sheets + n * chunk->sheet_size;
            uint32_t bit = UINT32_C(1) << chunk->word[n] % SG_SLAB_WORDS;
            for (int64_t i = 0; i < chunk->sheet_size; i++)
                chunk->summary[i] |= sheet[i] == UINT32_MAX ? bit : 0;
            write_tracks(chunk, 0, tracks, word_layer(chunk->word[n]), sheet);
        }
        write_tracks(chunk, 0, tracks, summary_layer(slab), chunk->summary);
    }
}
