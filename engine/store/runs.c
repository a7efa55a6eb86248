/* The block has the fixed Huffman codes. A run is a match at distance 1. */
#include "engine/store/runs.h"

#include "engine/base/bits.h"
#include "engine/base/integer.h"

#include <endian.h>
#include <string.h>

enum { SHORTEST_MATCH = 3, LONGEST_MATCH = 258, END_OF_BLOCK = 256, DISTANCE_BITS = 5 };

typedef struct {
    uint8_t *next, *end;
    uint64_t bits, count; /* that wait for a whole byte */
} bit_writer;

/* Once there is no room for a word, nothing more is written. */
static inline void put_bits(bit_writer *w, uint64_t bits, uint64_t count)
{
    if (w->end - w->next < 8)
        return;
    w->bits |= bits << w->count;
    w->count += count;
    memcpy(w->next, &(uint64_t){htole64(w->bits)}, 8);
    w->next += w->count / 8;
    w->bits >>= w->count / 8 * 8;
    w->count %= 8;
}

/* Codes go with their highest bit first. */
static inline void put_symbol(bit_writer *w, unsigned symbol)
{
    unsigned length = symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8;
    unsigned code = symbol < 144   ? symbol + 48
                    : symbol < 256 ? symbol + 256
                    : symbol < 280 ? symbol - 256
                                   : symbol - 88;
    code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
    code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
    code = (code & 0x0f0f) << 4 | (code >> 4 & 0x0f0f);
    put_bits(w, (unsigned)__builtin_bswap16((uint16_t)code) >> (16 - length), length);
}

static void put_run(bit_writer *w, uint8_t byte, uint64_t length)
{
    for (; length >= LONGEST_MATCH; length -= LONGEST_MATCH) {
        put_symbol(w, 285);
        put_bits(w, 0, DISTANCE_BITS);
    }
    if (length < SHORTEST_MATCH) {
        while (length-- > 0)
            put_symbol(w, byte);
        return;
    }
    /* Four symbols to each power of two, and then the remaining bits. */
    unsigned excess = (unsigned)length - SHORTEST_MATCH, extra = sg_highest_bit(excess | 4) - 2;
    put_symbol(w, 257 + 4 * extra + (excess >> extra));
    put_bits(w, excess & sg_low_bits(extra), extra + DISTANCE_BITS);
}

static const uint8_t *end_of_run(const uint8_t *next, const uint8_t *end)
{
    uint64_t copies = next[-1] * UINT64_C(0x0101010101010101), word;
    for (; end - next >= 8; next += 8) {
        memcpy(&word, next, 8);
        if (word != copies)
            return next + sg_lowest_bit(le64toh(word ^ copies)) / 8;
    }
    while (next < end && *next == next[-1])
        next++;
    return next;
}

uint64_t sg_deflate_runs(const uint8_t *bytes, uint64_t size, uint8_t *out, uint64_t room)
{
    bit_writer w = {out, out + room, 0, 0};
    put_bits(&w, 3, 3);
    for (const uint8_t *end = bytes + size; bytes < end && w.end - w.next >= 8;) {
        const uint8_t *after = end_of_run(bytes + 1, end);
        put_symbol(&w, *bytes);
        put_run(&w, *bytes, (uint64_t)(after - bytes) - 1);
        bytes = after;
    }
    put_symbol(&w, END_OF_BLOCK);
    put_bits(&w, 0, 7);
    return w.end - w.next >= 8 ? (uint64_t)(w.next - out) : 0;
}
