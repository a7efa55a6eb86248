/* A word of a plane adds its row's key times the sum of the keys of its set bits. Going down a
 * column of words, the 64 keys stay the same, so those sums come from a table for each byte. */
#include "engine/table/tally.h"

#include "engine/base/bits.h"

enum { BATCH = 512, LINE = 8, ROWS_WORTH_TABLES = 16 };

typedef struct {
    uint64_t count, start[BATCH], key[BATCH];
} row_batch;

typedef struct {
    uint64_t mask, width; /* the bits that are cells, and their number */
    uint64_t key[64], key_sum;
    uint64_t mixed; /* the words so far that had both zeros and ones */
    uint64_t table[8][256];
} word_column;

typedef struct {
    uint64_t weighted, low, high, both;
} plane_sums;

static inline uint64_t last_key(const sg_block *block, uint64_t cell)
{
    int last = block->shape.axes - 1;
    return sg_checksum_key(last, sg_block_coordinate(block, last, cell));
}

static void begin_column(word_column *column, const sg_block *block, uint64_t word)
{
    column->width = sg_min(64, block->shape.extent[block->shape.axes - 1] - 64 * word);
    column->mask = sg_low_bits(column->width);
    column->key_sum = column->mixed = 0;
    for (uint64_t bit = 0; bit < 64; bit++) {
        column->key[bit] = bit < column->width ? last_key(block, 64 * word + bit) : 0;
        column->key_sum += column->key[bit];
    }
}

static void fill_tables(word_column *column)
{
    for (int byte = 0; byte < 8; byte++) {
        uint64_t *table = column->table[byte];
        table[0] = 0;
        for (int bit = 0; bit < 8; bit++)
            for (uint64_t below = 0, key = column->key[8 * byte + bit]; below < 1U << bit; below++)
                table[(1U << bit) + below] = table[below] + key;
    }
}

static inline uint64_t sum_of_keys(word_column *column, uint64_t bits, uint64_t *ones)
{
    if (bits == 0)
        return 0;
    if (bits == column->mask) {
        *ones += column->width;
        return column->key_sum;
    }
    *ones += sg_popcount(bits);
    uint64_t sum = 0;
    if (++column->mixed < ROWS_WORTH_TABLES) {
        for (; bits; bits &= bits - 1)
            sum += column->key[sg_lowest_bit(bits)];
        return sum;
    }
    if (column->mixed == ROWS_WORTH_TABLES)
        fill_tables(column);
#pragma GCC unroll 8
    for (int byte = 0; byte < 8; byte++)
        sum += column->table[byte][bits >> 8 * byte & 0xff];
    return sum;
}

static void add_word(plane_sums *total, const sg_block *block, const row_batch *rows, uint64_t word)
{
    word_column column;
    plane_sums sums = *total;
    begin_column(&column, block, word);
    const uint64_t *lows = block->plane[0] + word, *highs = block->plane[1] + word;
    for (uint64_t i = 0, mask = column.mask; i < rows->count; i++) {
        uint64_t low = lows[rows->start[i]] & mask, high = highs[rows->start[i]] & mask;
        uint64_t keys = sum_of_keys(&column, low, &sums.low);
        keys += 2 * sum_of_keys(&column, high, &sums.high);
        sums.weighted += rows->key[i] * keys;
        if (low & high)
            sums.both += sg_popcount(low & high);
    }
    *total = sums;
}

/* Adds the rows that have one value throughout the line of words from `word`, and leaves the others
 * in `mixed`. */
static void add_even_rows(plane_sums *sums, const sg_block *block, const row_batch *rows,
                          uint64_t word, row_batch *mixed)
{
    uint64_t weighted = 0, with_value[4] = {0};
    mixed->count = 0;
    for (uint64_t i = 0; i < rows->count; i++) {
        const uint64_t *low = block->plane[0] + rows->start[i] + word;
        const uint64_t *high = block->plane[1] + rows->start[i] + word;
        uint64_t low_bit = low[0] & 1, high_bit = high[0] & 1, differ = 0;
        for (int w = 0; w < LINE; w++)
            differ |= (low[w] ^ -low_bit) | (high[w] ^ -high_bit);
        if (differ) {
            mixed->start[mixed->count] = rows->start[i];
            mixed->key[mixed->count++] = rows->key[i];
        } else {
            weighted += rows->key[i] * (2 * high_bit + low_bit);
            with_value[2 * high_bit + low_bit] += 64 * LINE;
        }
    }
    for (uint64_t cell = 64 * word; weighted && cell < 64 * (word + LINE); cell++)
        sums->weighted += weighted * last_key(block, cell);
    sums->low += with_value[1] + with_value[3];
    sums->high += with_value[2] + with_value[3];
    sums->both += with_value[3];
}

static void add_batch(plane_sums *sums, const sg_block *block, const row_batch *rows)
{
    uint64_t length = block->shape.extent[block->shape.axes - 1], word = 0;
    row_batch mixed;
    for (; 64 * (word + LINE) <= length; word += LINE) {
        add_even_rows(sums, block, rows, word, &mixed);
        for (uint64_t w = 0; mixed.count > 0 && w < LINE; w++)
            add_word(sums, block, &mixed, word + w);
    }
    for (; word < sg_words_for(length); word++)
        add_word(sums, block, rows, word);
}

void sg_tally_planes(sg_tally *tally, const sg_column *column, const sg_block *block)
{
    plane_sums sums = {0};
    row_batch rows;
    sg_row row = {0};
    for (bool more = true; more;) {
        for (rows.count = 0; more && rows.count < BATCH; rows.count++) {
            uint64_t key = 1;
            for (int axis = 0; axis < block->shape.axes - 1; axis++)
                key *= sg_checksum_key(axis, sg_block_coordinate(block, axis, row.offset[axis]));
            rows.key[rows.count] = key;
            rows.start[rows.count] = row.start;
            more = sg_block_next_row(block, &row);
        }
        add_batch(&sums, block, &rows);
    }

    uint64_t cells = sg_shape_cells(&block->shape);
    const uint64_t count[4] = {cells - sums.low - sums.high + sums.both, sums.low - sums.both,
                               sums.high - sums.both, sums.both};
    sg_tally found = {
        .sum = sums.low + 2 * (sg_uint128)sums.high, .weighted = sums.weighted, .cells = cells};
    for (uint64_t value = 0; value < 4; value++) {
        found.largest = count[value] > 0 ? value : found.largest;
        found.count[value] = value == 0 || column->codes[0] ? count[value] : 0;
    }
    sg_tally_merge(tally, &found);
}
