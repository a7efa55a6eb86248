#include "engine/solvers/lattice/grundy_2d/lines.h"

#include "engine/base/quota.h"

#include <string.h>

enum { WORDS_TO_A_CACHE_LINE = 16 };

static sg_interval slabs_for(const sg_quadrant *quadrant, sg_interval rows)
{
    sg_interval values = sg_quadrant_values(quadrant, rows);
    return (sg_interval){values.first / SG_SLAB_VALUES, (values.end - 1) / SG_SLAB_VALUES + 1};
}

/* The window of values is widest in the last rows. It may straddle one slab more than it fills. */
int64_t sg_lines_slabs(const sg_quadrant *quadrant, sg_interval columns, int64_t height)
{
    int64_t end = sg_quadrant_rows(quadrant, (sg_interval){0, quadrant->length}, columns.end).end;
    sg_interval values = sg_quadrant_values(quadrant, (sg_interval){end - height, end});
    return (sg_interval_length(values) - 1) / SG_SLAB_VALUES + 1 + (values.first > 0);
}

static sg_interval layers_of(const sg_heading *move, sg_interval slabs)
{
    return move->is_ray ? (sg_interval){slabs.first * SG_SLAB_LAYERS, slabs.end * SG_SLAB_LAYERS}
                        : (sg_interval){0, 1};
}

/* A band holds the lines within one move of its cells. */
static sg_patch reach(const sg_heading *move, sg_interval rows, sg_interval columns)
{
    return (sg_patch){{rows.first, rows.end + move->a},
                      {columns.first - move->b, columns.end + move->b}};
}

static sg_track measure_track(const sg_quadrant *quadrant, const sg_heading *move,
                              sg_interval columns, int64_t height)
{
    sg_patch patch =
        reach(move, (sg_interval){0, height}, (sg_interval){0, sg_interval_length(columns)});
    int64_t lines = sg_interval_length(sg_lines_across(move, 0, patch)) + 1;
    /* An odd number of cache lines to a layer spreads the layers over the cache. */
    return (sg_track){
        .move = move,
        .capacity = ((lines + 15) / 16 | 1) * 16,
        .layers = layers_of(move, (sg_interval){0, sg_lines_slabs(quadrant, columns, height)}).end,
        .end = INT64_MIN};
}

static uint64_t track_words(const sg_track *track)
{
    return sg_size_mul((uint64_t)track->capacity, (uint64_t)track->layers);
}

uint64_t sg_lines_bytes(const sg_quadrant *quadrant, sg_interval columns, int64_t height)
{
    uint64_t words = 0;
    for (const sg_heading *move = quadrant->move; move < quadrant->move + quadrant->moves; move++) {
        sg_track track = measure_track(quadrant, move, columns, height);
        words = sg_size_add(words, sg_size_mul(track_words(&track), (uint64_t)move->tracks));
    }
    return sg_size_mul(words, sizeof(uint32_t));
}

sg_status sg_lines_open(sg_line_sets *lines, const sg_quadrant *quadrant, sg_interval columns,
                        int64_t height, sg_arena *arena, sg_error *error)
{
    *lines = (sg_line_sets){.quadrant = quadrant, .columns = columns};
    SG_NEW(arena, lines->track, (uint64_t)quadrant->tracks, error);
    uint32_t *words;
    SG_NEW(arena, words, sg_lines_bytes(quadrant, columns, height) / sizeof *words, error);
    for (const sg_heading *move = quadrant->move; move < quadrant->move + quadrant->moves; move++)
        for (int c = 0; c < move->tracks; c++) {
            sg_track *track = &lines->track[move->first_track + c];
            *track = measure_track(quadrant, move, columns, height);
            track->c = c;
            track->words = words;
            words += track_words(track);
        }
    return SG_OK;
}

static int64_t place_of(const sg_track *track, int64_t line)
{
    int64_t place = line % track->capacity;
    return place < 0 ? place + track->capacity : place;
}

static uint32_t *layer_of(const sg_track *track, int64_t layer)
{
    return track->words + layer % track->layers * track->capacity;
}

/* An interval of a layer is in two pieces. The second begins the ring, and is often empty. */
typedef struct {
    uint32_t *at[2];
    size_t count[2];
} pieces;

static pieces locate(const sg_track *track, int64_t layer, sg_interval interval)
{
    int64_t place = place_of(track, interval.first);
    size_t count = (size_t)sg_interval_length(interval);
    size_t first = sg_min(count, (size_t)(track->capacity - place));
    uint32_t *words = layer_of(track, layer);
    return (pieces){{words + place, words}, {first, count - first}};
}

void sg_track_read(const sg_track *track, int64_t layer, sg_interval interval, uint32_t *to)
{
    pieces p = locate(track, layer, interval);
    memcpy(to, p.at[0], p.count[0] * sizeof *to);
    memcpy(to + p.count[0], p.at[1], p.count[1] * sizeof *to);
}

void sg_track_write(const sg_track *track, int64_t layer, sg_interval interval,
                    const uint32_t *from)
{
    pieces p = locate(track, layer, interval);
    memcpy(p.at[0], from, p.count[0] * sizeof *from);
    memcpy(p.at[1], from + p.count[0], p.count[1] * sizeof *from);
}

void sg_track_prefetch(const sg_track *track, int64_t layer, sg_interval interval)
{
    pieces p = locate(track, layer, interval);
    for (int i = 0; i < 2; i++)
        for (size_t k = 0; k < p.count[i]; k += WORDS_TO_A_CACHE_LINE)
            __builtin_prefetch(p.at[i] + k, 1, 2);
}

static void fill(const sg_track *track, int64_t layer, sg_interval interval, int byte)
{
    pieces p = locate(track, layer, interval);
    for (int i = 0; i < 2; i++)
        memset(p.at[i], byte, p.count[i] * sizeof(uint32_t));
}

sg_status sg_lines_advance(sg_line_sets *lines, sg_interval rows, sg_error *error)
{
    enum { LAYERS_TO_A_CHECK = 16 };
    sg_interval slabs = slabs_for(lines->quadrant, rows);
    for (sg_track *track = lines->track; track < lines->track + lines->quadrant->tracks; track++) {
        const sg_heading *move = track->move;
        sg_interval held = sg_lines_across(move, track->c, reach(move, rows, lines->columns));
        sg_interval entering = sg_interval_within(held, (sg_interval){track->end, INT64_MAX});
        sg_interval layers = layers_of(move, slabs);
        int64_t first_new_layer = layers_of(move, lines->slabs).end;
        for (int64_t layer = layers.first; layer < layers.end; layer++) {
            if (layer % LAYERS_TO_A_CHECK == LAYERS_TO_A_CHECK - 1)
                SG_TRY(sg_still_wanted(error));
            fill(track, layer, layer < first_new_layer ? entering : held, 0);
        }
        track->end = held.end;
    }
    lines->slabs = slabs;
    return SG_OK;
}

/* Most layers of a few neighbouring lines are all empty or all full, and travel as one word. */
enum { EMPTY = 0, MIXED = 1, FULL = 0xff };

typedef struct {
    uint32_t in_any, in_all;
} bits;

static bits bits_of(pieces p)
{
    bits b = {0, UINT32_MAX};
    for (int i = 0; i < 2; i++)
        for (size_t k = 0; k < p.count[i]; k++) {
            b.in_any |= p.at[i][k];
            b.in_all &= p.at[i][k];
        }
    return b;
}

static uint32_t kind_of(pieces p)
{
    bits b = bits_of(p);
    return b.in_any == 0 ? EMPTY : b.in_all == UINT32_MAX ? FULL : MIXED;
}

/* The lines whose next cell after one in these rows is in column y or beyond. None of them has had
 * a cell there in an earlier row, so the receiver may overwrite them. */
static sg_interval passing(const sg_track *track, sg_interval rows, int64_t y)
{
    if (track->move->b == 0)
        return (sg_interval){0, 0};
    return sg_lines_across(track->move, track->c, (sg_patch){rows, {y - track->move->b, y}});
}

static void send_layer(pieces p, uint32_t kind, sg_buffer *message)
{
    sg_buffer_append(message, &kind, sizeof kind);
    for (int i = 0; i < 2 && kind == MIXED; i++)
        sg_buffer_append(message, p.at[i], p.count[i] * sizeof(uint32_t));
}

/* Reading a layer costs more than sending it. So the summary tells which words are full, and those
 * above the largest value are known to be empty: no cell has a value above x + y. */
static void send_slab(const sg_track *track, int64_t slab, sg_interval interval, int64_t largest,
                      sg_buffer *message)
{
    pieces summary = locate(track, slab * SG_SLAB_LAYERS + SG_SLAB_WORDS, interval);
    uint32_t full = bits_of(summary).in_all;
    for (int64_t word = 0; word < SG_SLAB_WORDS; word++) {
        pieces p = locate(track, slab * SG_SLAB_LAYERS + word, interval);
        bool is_above = slab * SG_SLAB_VALUES + word * SG_WORD_VALUES > largest;
        send_layer(p, is_above ? EMPTY : full >> word & 1 ? FULL : kind_of(p), message);
    }
    send_layer(summary, kind_of(summary), message);
}

void sg_lines_send(const sg_line_sets *lines, sg_interval rows, sg_buffer *message)
{
    for (sg_track *track = lines->track; track < lines->track + lines->quadrant->tracks; track++) {
        sg_interval interval = passing(track, rows, lines->columns.end);
        if (track->move->is_ray) {
            for (int64_t slab = lines->slabs.first; slab < lines->slabs.end; slab++)
                send_slab(track, slab, interval, rows.end + lines->columns.end, message);
        } else {
            pieces latest = locate(track, 0, interval);
            send_layer(latest, kind_of(latest), message);
        }
    }
}

const uint32_t *sg_lines_receive(const sg_line_sets *lines, sg_interval rows,
                                 const uint32_t *message)
{
    const uint32_t *next = message;
    for (sg_track *track = lines->track; track < lines->track + lines->quadrant->tracks; track++) {
        sg_interval interval = passing(track, rows, lines->columns.first);
        sg_interval layers = layers_of(track->move, slabs_for(lines->quadrant, rows));
        for (int64_t layer = layers.first; layer < layers.end; layer++) {
            uint32_t kind = *next++;
            if (kind == MIXED) {
                sg_track_write(track, layer, interval, next);
                next += sg_interval_length(interval);
            } else if (kind == FULL) {
                fill(track, layer, interval, FULL);
            }
        }
    }
    return next;
}

/* The line through a cell, in the first layer. */
static uint32_t *entry_of(const sg_line_sets *lines, const sg_heading *move, int64_t x, int64_t y)
{
    const sg_track *track = &lines->track[move->first_track + (x + y) % move->tracks];
    return track->words + place_of(track, sg_line_through(move, x, y));
}

/* From there to another layer, on any track of the move. */
static ptrdiff_t layer_shift(const sg_line_sets *lines, const sg_heading *move, int64_t layer)
{
    const sg_track *track = &lines->track[move->first_track];
    return layer_of(track, layer) - track->words;
}

enum { RUN = 256 };

/* Reflects the lines through at most RUN cells of column y. They hold no value above x + y. */
static void reflect_run(const sg_line_sets *lines, const sg_heading *move, sg_interval rows,
                        int64_t y)
{
    const sg_heading *mirror = sg_quadrant_mirror(lines->quadrant, move);
    uint32_t *to[RUN], *from[RUN];
    int64_t count = sg_interval_length(rows);
    for (int64_t i = 0; i < count; i++) {
        to[i] = entry_of(lines, move, rows.first + i, y);
        from[i] = entry_of(lines, mirror, y, rows.first + i);
    }
    sg_interval slabs =
        sg_interval_within(lines->slabs, (sg_interval){0, (rows.end + y) / SG_SLAB_VALUES + 1});
    for (int64_t layer = 0; layer < layers_of(move, slabs).end; layer++) {
        ptrdiff_t to_layer = layer_shift(lines, move, layer);
        ptrdiff_t from_layer = layer_shift(lines, mirror, layer);
        ptrdiff_t to_later = layer_shift(lines, move, layer + 4);
        ptrdiff_t from_later = layer_shift(lines, mirror, layer + 4);
        for (int64_t i = 0; i < count; i += WORDS_TO_A_CACHE_LINE - 1) {
            __builtin_prefetch(to[i] + to_later, 1);
            __builtin_prefetch(from[i] + from_later);
        }
        for (int64_t i = 0; i < count; i++)
            to[i][to_layer] = from[i][from_layer];
    }
}

void sg_lines_reflect(const sg_line_sets *lines, sg_interval side)
{
    const sg_quadrant *quadrant = lines->quadrant;
    for (const sg_heading *move = quadrant->move; move < quadrant->move + quadrant->moves; move++)
        for (int64_t y = side.first; y < side.first + move->b && y < side.end; y++)
            for (int64_t x = side.first + move->a; x < side.end; x += RUN)
                reflect_run(lines, move, sg_interval_within((sg_interval){x, x + RUN}, side), y);
}

typedef struct {
    sg_archive *archive;
    sg_interval slabs, columns; /* that the archive has */
    uint64_t offset;
    uint32_t **entry, *words; /* by column: its line in the first layer, and one layer of them */
} serializer;

/* The archive has, layer by layer, the line through each cell of row x. A band also restores those
 * just past its columns, because it may yet send them. */
static void serialize_row(const sg_line_sets *lines, const sg_heading *move, int64_t x,
                          serializer *t)
{
    bool restoring = t->archive->restoring;
    sg_interval held = {lines->columns.first, lines->columns.end + (restoring ? move->b : 0)};
    sg_interval columns = sg_interval_within(held, t->columns);
    int64_t count = sg_interval_length(columns);
    for (int64_t i = 0; i < count; i++)
        t->entry[i] = entry_of(lines, move, x, columns.first + i);
    sg_interval layers = layers_of(move, t->slabs);
    for (int64_t layer = layers.first; layer < layers.end; layer++) {
        ptrdiff_t shift = layer_shift(lines, move, layer);
        for (int64_t i = 0; i < count && !restoring; i++)
            t->words[i] = t->entry[i][shift];
        sg_archive_range(t->archive, "lattice/lines",
                         t->offset +
                             (uint64_t)(columns.first - t->columns.first) * sizeof(uint32_t),
                         t->words, (uint64_t)count * sizeof(uint32_t));
        for (int64_t i = 0; i < count && restoring; i++)
            t->entry[i][shift] = t->words[i];
        t->offset += (uint64_t)sg_interval_length(t->columns) * sizeof(uint32_t);
    }
}

static sg_status open_serializer(const sg_line_sets *lines, serializer *t, sg_arena *arena,
                                 sg_error *error)
{
    uint64_t columns = (uint64_t)(sg_interval_length(lines->columns) + lines->quadrant->tracks);
    SG_NEW(arena, t->entry, columns, error);
    SG_NEW(arena, t->words, columns, error);
    return SG_OK;
}

void sg_lines_serialize(sg_line_sets *lines, int64_t x, sg_archive *archive)
{
    const sg_quadrant *quadrant = lines->quadrant;
    if (archive->restoring)
        sg_lines_advance(lines, (sg_interval){x, x}, NULL);
    SG_SCOPED_ARENA arena = {0};
    sg_error error;
    serializer t = {.archive = archive,
                    .slabs = slabs_for(quadrant, (sg_interval){x, x}),
                    .columns = {quadrant->folded ? x : 0, quadrant->width}};
    sg_status status = open_serializer(lines, &t, &arena, &error);
    sg_archive_note(archive, status, &error);
    for (int m = 0; m < quadrant->moves && status == SG_OK; m++)
        for (int64_t row = x; row < x + quadrant->move[m].a; row++)
            serialize_row(lines, &quadrant->move[m], row, &t);
}
