/* The inner loops. Values are unsigned integers of `width` bytes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Guessing numbers the common values in ascending order, and holds a set of these codes as one bit
 * in each of several bytes, which lie in separate planes. */
enum { SG_CODES = 256, SG_CODE_PLANES = SG_CODES / 8 };

/* Long moves are applied to a block of heaps at a time, and shorter ones to a tile. */
enum { SG_TILE = 64, SG_GUESS_BLOCK = 256 };

/* A tile and the longest code: no near move reaches back further. */
enum { SG_RECENT = SG_TILE + 256 };

/* Confirming takes a bit for each heap of a chunk. Shifting them needs one word more. */
enum { SG_ROW_WORDS = 256, SG_CHUNK_HEAPS = 64 * (SG_ROW_WORDS - 1) };

/* A move that leaves a small heap with this code, or none, beside the heap `offset` lower. */
typedef struct {
    uint64_t offset;
    uint8_t code;
} sg_rare_move;

/* Moves whose codes lie in one plane. The lowest three bits of their codes run through the Gray
 * code, with count[i] moves at its step i. */
typedef struct {
    uint32_t plane, first, count[8];
} sg_move_group;

typedef struct {
    const int32_t *offsets; /* negative */
    sg_move_group group[SG_CODE_PLANES];
    unsigned groups;
} sg_move_groups;

/* For each heap of a block, the codes of the options found so far. */
typedef struct {
    _Alignas(64) uint8_t plane[SG_CODE_PLANES][SG_GUESS_BLOCK];
} sg_block_options;

typedef struct {
    unsigned planes;
    uint64_t stride; /* from one plane to the next */
    /* A heap enters the planes once for each digit that splits, so that one move stands for all of
     * them: as many places later as the digit stands after the first. */
    uint8_t echo[SG_RECENT - SG_TILE];
    unsigned echoes;
    /* The moves that the planes do not serve. The first `near_splits` have echoes too. */
    const sg_rare_move *near;
    uint64_t nears, near_splits;
    _Alignas(64) uint64_t single[SG_CODES][SG_CODES / 64]; /* the set of each one code */
} sg_sieve;

/* Filtering is for values below SG_FILTERED_VALUES, and a shuffle serves SG_SHUFFLED_VALUES of
 * them. It takes splits in multiples of SG_FILTERED_SPLITS. */
enum { SG_FILTERED_VALUES = 1 << 14, SG_SHUFFLED_VALUES = 128, SG_FILTERED_SPLITS = 256 };

/* So many rests are marked at once, each in a row of bytes. The rows fall in different cache sets.
 */
enum { SG_MARKED_RESTS = 8, SG_SEEN_STRIDE = SG_FILTERED_VALUES + 576 };

typedef struct {
    uint32_t heap, value;
} sg_part;

/* Values whole, and in two bytes of 7 bits: bits 3 to 9 in the high one, and the rest in the low.
 */
typedef struct {
    uint16_t *whole;
    uint8_t *high, *low;
} sg_value_forms;

static inline void sg_set_forms(sg_value_forms forms, uint64_t i, uint64_t value)
{
    uint16_t whole = forms.whole[i] = (uint16_t)value;
    forms.high[i] = whole >> 3 & 127;
    forms.low[i] = (uint8_t)((whole & 7) | (whole >> 7 & 0x78));
}

typedef struct {
    unsigned vector_bytes;
    /* seen[up[i] ^ down[-i]] = 1, for i below `count`. */
    void (*mark)(const void *up, const void *down, unsigned width, uint64_t count, uint8_t *seen);
    /* The least i with x[-i] ^ y[-i] = value, or `count` if it is not below that. */
    uint64_t (*match)(const void *x, const void *y, unsigned width, uint64_t count, uint32_t value);
    /* Adds the options that these moves give to the block that begins at `planes`, or to its tile
     * that begins `at` heaps in. */
    void (*gather_block)(const sg_sieve *, const sg_move_groups *, const uint8_t *planes,
                         sg_block_options *);
    void (*gather_tile)(const sg_sieve *, const sg_move_groups *, const uint8_t *planes, size_t at,
                        sg_block_options *);
    /* Adds to planes `stride` apart the options that these moves give to a multiple of 64
     * heaps. It reads only the codes of earlier heaps, and so takes no notice of their classes. */
    void (*combine)(const sg_rare_move *, uint64_t moves, const uint8_t *codes, uint64_t heaps,
                    unsigned planes, uint8_t *options, uint64_t stride);
    /* Adds the near moves, finds the least code that is no option for each heap of the tile in
     * turn, and enters it in the codes. Stops at a code past the last plane, and gives the number
     * done. */
    unsigned (*sieve)(const sg_sieve *, const sg_block_options *, size_t at, uint8_t *codes);
    /* Enters these codes in the planes. It may read up to 64 bytes past the end of each. */
    void (*enter)(const sg_sieve *, const uint8_t *codes, uint64_t count, uint8_t *planes);
    /* A bit for each of 64 * words values of 1 or 2 bytes: whether it equals, or exceeds, this. */
    void (*equal)(const void *values, unsigned width, uint32_t value, uint64_t *bits,
                  uint64_t words);
    void (*exceed)(const void *values, unsigned width, uint32_t value, uint64_t *bits,
                   uint64_t words);
    /* Clears bit i of `open` if byte i of the plane has this bit. */
    void (*close)(const uint8_t *plane, unsigned bit, uint64_t *open, uint64_t words);
    /* Clears bit i of `open` if, for some start, bit i + shift from that byte of `rows` is set. */
    void (*close_shifted)(const uint8_t *rows, const int32_t *starts, uint64_t count,
                          unsigned shift, uint64_t *open, uint64_t words);
    /* Marks the splits with these parts, for the rest whose value is at `rest` and the next few. */
    void (*mark_rests)(const sg_part *, uint64_t count, const void *rest, unsigned width,
                       uint8_t *seen);
    void (*copy_forms)(const void *values, unsigned width, uint64_t count, bool backwards,
                       sg_value_forms to);
    /* Marks those of small[-a] ^ large[-a] that are below `wanted`, and perhaps others, for a from
     * `from`, which is not 0, to before `to`. */
    void (*filter)(sg_value_forms small, sg_value_forms large, uint64_t from, uint64_t to,
                   uint64_t wanted, uint8_t *seen);
} sg_octal_kernel;

extern const sg_octal_kernel sg_octal_kernel_portable, sg_octal_kernel_avx2, sg_octal_kernel_avx512;
