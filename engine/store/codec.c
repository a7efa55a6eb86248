#include "engine/store/codec.h"

#include "engine/store/deflate.h"

#include <endian.h>
#include <libdeflate.h>
#include <string.h>

enum { SUM_BYTES = 4, SAMPLE = 4096, LONGEST_STORED_BLOCK = 65535 };

/* Bytes whose runs alone shrink them so many times are not searched for other matches. Those pay
 * far more in sequences, which repeat, than in the outcomes on a graph. */
enum { RUNS_SUFFICE = 64, RUNS_SUFFICE_IN_PLANES = 8 };

static void release_codec(void *object)
{
    sg_codec *codec = object;
    libdeflate_free_compressor(codec->compressor);
    libdeflate_free_decompressor(codec->decompressor);
    sg_buffer_release(&codec->filtered);
    sg_buffer_release(&codec->values);
    sg_buffer_release(&codec->bytes);
}

sg_status sg_codecs_open(sg_codec **codecs, int count, sg_arena *arena, sg_error *error)
{
    SG_NEW(arena, *codecs, (uint64_t)count, error);
    for (sg_codec *codec = *codecs; codec < *codecs + count; codec++) {
        SG_TRY(sg_arena_defer(arena, release_codec, codec, error));
        codec->compressor = libdeflate_alloc_compressor(SG_DEFLATE_LEVEL);
        codec->decompressor = libdeflate_alloc_decompressor();
        if (!codec->compressor || !codec->decompressor)
            return sg_no_memory(error);
    }
    return SG_OK;
}

/* Over big-endian 16-bit words, with both sums in ones' complement: 65535 where others write 0.
 * Modulo 65535, exchanging a word's bytes multiplies it by 256, so that is done to the sums alone.
 * Each of LANES neighbouring words goes to sums of its own, which needs no multiplication. */
static uint32_t fletcher32(const uint8_t *bytes, uint64_t size)
{
    enum { LANES = 16, ROWS = 32 };
    uint64_t sum = 0, sum_of_sums = 0;
    for (uint64_t done = 0; done < size; done += 2 * ROWS * LANES) {
        uint16_t words[ROWS * LANES];
        uint64_t taken = sg_min(sizeof words, size - done), count = sg_divide_up(taken, 2);
        uint64_t rows = sg_divide_up(count, LANES), padding = rows * LANES - count;
        memset(words + (rows - 1) * LANES, 0, LANES * sizeof *words);
        memcpy(words, bytes + done, taken);
        uint32_t plain[LANES] = {0}, running[LANES] = {0};
        for (uint64_t row = 0; row < rows; row++)
            for (uint64_t lane = 0; lane < LANES; lane++)
                running[lane] += plain[lane] += le16toh(words[row * LANES + lane]);
        sum_of_sums += count * sum;
        for (uint64_t lane = 0; lane < LANES; lane++) {
            sum += plain[lane];
            sum_of_sums += (uint64_t)LANES * running[lane] - (lane + padding) * plain[lane];
        }
        if (sum != 0) {
            sum = (sum - 1) % 65535 + 1;
            sum_of_sums = (sum_of_sums - 1) % 65535 + 1;
        }
    }
    return (uint32_t)__builtin_bswap16((uint16_t)sum_of_sums) << 16 |
           __builtin_bswap16((uint16_t)sum);
}

/* The loops below are written for each type, so that the compiler vectorises them. Adding 1 turns
 * an absent value into 0. */
#define BY_WIDTH(width, LOOP) \
    if ((width) == 1)         \
        LOOP(uint8_t)         \
    else if ((width) == 2)    \
        LOOP(uint16_t)        \
    else if ((width) == 4)    \
        LOOP(uint32_t)        \
    else                      \
        LOOP(uint64_t)

void sg_convert_signed(void *values, unsigned width, uint64_t count, uint64_t zero)
{
    for (uint64_t i = 0; zero > 0 && i < count; i++)
        sg_value_set(values, width, i, sg_integer_at(values, width, i) ^ zero);
}

unsigned sg_bits_needed(const void *values, unsigned width, uint64_t count)
{
    uint64_t all;
#define UNITE(type)                                        \
    {                                                      \
        type bits = 0;                                     \
        for (uint64_t i = 0; i < count; i++)               \
            bits |= (type)(((const type *)values)[i] + 1); \
        all = bits;                                        \
    }
    BY_WIDTH(width, UNITE)
    return all >> 32 ? 64 : all >> 16 ? 32 : all >> 8 ? 16 : 8;
}

/* Byte number `byte` of every value, as if the values were wide enough to have one. */
static void take_bytes(const void *values, unsigned width, uint64_t count, unsigned byte,
                       uint8_t *restrict out)
{
#define TAKE(type)                                                 \
    {                                                              \
        const type *in = values;                                   \
        for (uint64_t i = 0; i < count && byte < sizeof *in; i++)  \
            out[i] = (uint8_t)(in[i] >> 8 * byte);                 \
        for (uint64_t i = 0; i < count && byte >= sizeof *in; i++) \
            out[i] = (type)(in[i] + 1) == 0 ? UINT8_MAX : 0;       \
    }
    BY_WIDTH(width, TAKE)
}

static void unshuffle(const uint8_t *restrict in, unsigned width, uint64_t count, void *values)
{
#define JOIN(type)                                               \
    for (uint64_t i = 0; i < count; i++) {                       \
        uint64_t value = 0;                                      \
        for (unsigned byte = 0; byte < sizeof(type); byte++)     \
            value |= (uint64_t)in[byte * count + i] << 8 * byte; \
        ((type *)values)[i] = (type)value;                       \
    }
    BY_WIDTH(width, JOIN)
}

/* The N-bit filter puts the first of four values in the high bits. */
static void pack(const void *values, unsigned width, uint64_t count, uint8_t *restrict out)
{
    const uint8_t *in = values;
    uint64_t whole = width == 1 ? count / 4 : 0;
    for (uint64_t i = 0; i < whole; i++)
        out[i] =
            (uint8_t)(in[4 * i] << 6 | in[4 * i + 1] << 4 | in[4 * i + 2] << 2 | in[4 * i + 3]);
    memset(out + whole, 0, count / 4 + 1 - whole);
    for (uint64_t i = 4 * whole; i < count; i++)
        out[i / 4] |= (uint8_t)(sg_value_get(values, width, i) << (6 - 2 * (i % 4)));
}

static void unpack(const uint8_t *in, uint64_t count, uint8_t *restrict values)
{
    for (uint64_t i = 0; i < count; i++)
        values[i] = in[i / 4] >> (6 - 2 * (i % 4)) & 3;
}

/* The N-bit filter always ends with a byte that is not full. */
static uint8_t *room_to_filter(sg_codec *codec, uint64_t count, unsigned bits)
{
    codec->filtered.size = 0;
    return sg_buffer_extend(&codec->filtered, count * bits / 8 + (bits == 2));
}

/* The size that a search for matches gives a sample of a plane, or 0 if it saves under a tenth. */
static uint64_t deflated_sample(const sg_codec *codec, const uint8_t *plane, uint64_t count)
{
    uint8_t trial[SAMPLE * 9 / 10];
    return libdeflate_deflate_compress(codec->compressor, plane + count / 2, SAMPLE, trial,
                                       sizeof trial);
}

static void store(const uint8_t *bytes, uint64_t size, sg_buffer *out)
{
    for (uint64_t done = 0; done < size; done += LONGEST_STORED_BLOCK) {
        uint16_t length = (uint16_t)sg_min(LONGEST_STORED_BLOCK, size - done);
        sg_buffer_append(out, (uint8_t[]){0}, 1);
        sg_buffer_append(out, (uint16_t[]){htole16(length), htole16((uint16_t)~length)}, 4);
        sg_buffer_append(out, bytes + done, length);
    }
}

/* The low bytes of large values are often noise, on which deflate is slowest and gains nothing, so
 * they are stored. The next byte is then partly noise. It is coded without matches, unless they
 * would save a quarter of a plane. Gives the number of filtered bytes that are dealt with. */
static uint64_t deflate_noise(const sg_codec *codec, uint64_t count, unsigned planes,
                              sg_buffer *out)
{
    const uint8_t *filtered = codec->filtered.data;
    uint64_t done = 0, sample = 0;
    while (count / 4 >= SAMPLE && done + count < planes * count &&
           (sample = deflated_sample(codec, filtered + done, count)) == 0)
        done += count;
    store(filtered, done, out);
    if (done > 0 && sample == 0)
        sample = deflated_sample(codec, filtered + done, count);
    if (done == 0 || sample < SAMPLE / 32)
        return done;
    uint64_t room = sample * count / SAMPLE + count / 4;
    uint8_t *coded = sg_buffer_extend(out, room);
    uint64_t written = coded ? sg_deflate_literals(filtered + done, count, coded, room) : 0;
    out->size -= coded ? room - written : 0;
    return written > 0 ? done + count : done;
}

/* A zlib stream (RFC 1950) of the filtered bytes, which may be so many planes of `count`, and then
 * its Fletcher-32 sum. */
static sg_status encode_filtered(const sg_codec *codec, uint64_t count, unsigned planes,
                                 uint64_t suffice, sg_buffer *out, sg_error *error)
{
    const uint8_t *filtered = codec->filtered.data;
    uint64_t start = out->size;
    sg_buffer_append(out, (uint8_t[]){0x78, 0x01}, 2);
    uint64_t size = codec->filtered.size, noisy = deflate_noise(codec, count, planes, out);
    uint64_t room = libdeflate_deflate_compress_bound(codec->compressor, size - noisy);
    void *rest = sg_buffer_extend(out, room);
    if (!rest)
        return sg_buffer_status(out, error);
    uint64_t written =
        sg_deflate_runs(filtered + noisy, size - noisy, rest, (size - noisy) / suffice);
    if (written == 0)
        written = libdeflate_deflate_compress(codec->compressor, filtered + noisy, size - noisy,
                                              rest, room);
    out->size -= room - written;
    SG_TRY(
        sg_buffer_put(out, &(uint32_t){htobe32(libdeflate_adler32(1, filtered, size))}, 4, error));
    uint32_t sum = htole32(fletcher32((const uint8_t *)out->data + start, out->size - start));
    return sg_buffer_put(out, &sum, SUM_BYTES, error);
}

sg_status sg_encode(sg_codec *codec, const void *values, unsigned width, uint64_t count,
                    unsigned bits, sg_buffer *out, sg_error *error)
{
    uint8_t *filtered = room_to_filter(codec, count, bits);
    if (!filtered)
        return sg_no_memory(error);
    if (bits == 2)
        pack(values, width, count, filtered);
    for (unsigned byte = 0; byte < bits / 8; byte++)
        take_bytes(values, width, count, byte, filtered + byte * count);
    return encode_filtered(codec, count, bits / 8, RUNS_SUFFICE, out, error);
}

/* Bit 4j + i becomes bit 6 - 2i of byte j. */
static uint64_t spread_bits(uint32_t bits)
{
    uint64_t x = bits;
    x = (x | x << 16) & UINT64_C(0x0000ffff0000ffff);
    x = (x | x << 8) & UINT64_C(0x00ff00ff00ff00ff);
    x = (x | x << 4) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    x = (x << 4 | x >> 2) & UINT64_C(0x3333333333333333);
    return (x << 2 | x >> 1) & UINT64_C(0x5555555555555555);
}

sg_status sg_encode_planes(sg_codec *codec, const uint64_t *low, const uint64_t *high,
                           uint64_t count, sg_buffer *out, sg_error *error)
{
    const uint64_t ones = UINT64_C(0x5555555555555555);
    uint64_t *packed = (void *)room_to_filter(codec, count + 64, 2);
    if (!packed)
        return sg_no_memory(error);
    for (uint64_t w = 0; w <= count / 64; w++, packed += 2) {
        uint64_t kept = sg_low_bits(count - 64 * w);
        uint64_t a = kept ? low[w] & kept : 0, b = kept ? high[w] & kept : 0;
        bool is_uniform = a + 1 <= 1 && b + 1 <= 1;
        for (int half = 0; half < 2; half++)
            packed[half] = is_uniform ? (a & ones) | (b & ~ones)
                                      : htole64(spread_bits((uint32_t)(a >> 32 * half)) |
                                                spread_bits((uint32_t)(b >> 32 * half)) << 1);
    }
    codec->filtered.size = count / 4 + 1;
    return encode_filtered(codec, count, 0, RUNS_SUFFICE_IN_PLANES, out, error);
}

sg_status sg_check_encoded(const void *bytes, uint64_t size, sg_error *error)
{
    if (size > SUM_BYTES) {
        uint32_t sum = htole32(fletcher32(bytes, size - SUM_BYTES));
        if (memcmp((const char *)bytes + size - SUM_BYTES, &sum, SUM_BYTES) == 0)
            return SG_OK;
    }
    return sg_fail(error, SG_DAMAGED, "a chunk does not match its checksum");
}

sg_status sg_decode(sg_codec *codec, const void *bytes, uint64_t size, uint64_t count,
                    unsigned bits, sg_buffer *values, sg_error *error)
{
    SG_TRY(sg_check_encoded(bytes, size, error));
    uint8_t *filtered = room_to_filter(codec, count, bits);
    values->size = 0;
    if (!filtered || !sg_buffer_extend(values, count * sg_width_of(bits)))
        return sg_no_memory(error);
    if (libdeflate_zlib_decompress(codec->decompressor, bytes, size - SUM_BYTES, filtered,
                                   codec->filtered.size, NULL) != LIBDEFLATE_SUCCESS)
        return sg_fail(error, SG_DAMAGED, "a chunk cannot be decompressed");
    if (bits == 2)
        unpack(filtered, count, values->data);
    else
        unshuffle(filtered, bits / 8, count, values->data);
    return SG_OK;
}
