#include "engine/table/tally.h"

#include "engine/base/cpu.h"
#include "engine/table/tally_integers.h"

uint64_t sg_checksum(const sg_layout *layout, const sg_tally *tallies)
{
    uint64_t hash = 0;
    for (int i = 0; i < layout->columns; i++) {
        const sg_shape *shape = &layout->column[i].shape;
        for (int axis = 0; axis < shape->axes; axis++)
            hash = sg_hash_word(hash, shape->extent[axis]);
        hash = sg_hash_word(hash, tallies[i].weighted);
    }
    return hash;
}

void sg_tally_merge(sg_tally *tally, const sg_tally *other)
{
    tally->sum += other->sum;
    tally->weighted += other->weighted;
    tally->cells += other->cells;
    tally->absent += other->absent;
    tally->largest = sg_max(tally->largest, other->largest);
    for (int code = 0; code < 4; code++)
        tally->count[code] += other->count[code];
}

typedef struct {
    sg_tally *tally;
    const sg_column *column;
} destination;

static sg_status add_run(void *context, const int64_t *cell, const uint64_t *values, uint64_t count,
                         sg_error *error)
{
    (void)error;
    const destination *to = context;
    int last = to->column->shape.axes - 1;
    uint64_t row_key = 1, counted = to->column->codes[0] ? 4 : 1;
    for (int axis = 0; axis < last; axis++)
        row_key *= sg_checksum_key(axis, cell[axis]);

    sg_tally run = {.cells = count};
    for (uint64_t i = 0; i < count; i++) {
        if (values[i] != SG_ABSENT || to->column->role != SG_P_POSITIONS)
            run.weighted += values[i] * row_key * sg_checksum_key(last, cell[last] + (int64_t)i);
        if (values[i] == SG_ABSENT) {
            run.absent++;
            continue;
        }
        run.sum += values[i];
        run.largest = sg_max(run.largest, values[i]);
        if (values[i] < counted)
            run.count[values[i]]++;
    }
    sg_tally_merge(to->tally, &run);
    return SG_OK;
}

void sg_tally_block_plain(sg_tally *tally, const sg_column *column, const sg_block *block)
{
    sg_block_runs(block, add_run, &(destination){tally, column}, NULL);
}

static void add_list(sg_tally *tally, const sg_block *block)
{
    uint64_t cells = sg_shape_cells(&block->shape);
    sg_tally list = {.sum = block->listed,
                     .cells = cells,
                     .largest = block->listed > 0,
                     .count[0] = cells - block->listed};
    const int64_t *coordinate = block->list;
    for (uint64_t i = 0; i < block->listed; i++) {
        uint64_t key = 1;
        for (int axis = 0; axis < block->shape.axes; axis++)
            key *= sg_checksum_key(axis, *coordinate++);
        list.weighted += key;
    }
    sg_tally_merge(tally, &list);
}

/* A stored list of P-positions cannot tell N from no position, so its checksum must not either. The
 * kernels weigh the two differently, and leave such blocks to the plain twin. */
static bool add_integers(sg_tally *tally, const sg_column *column, const sg_block *block)
{
    sg_tally own = {0};
    if (column->codes[0] ||
        !SG_KERNEL_PICK(sg_integer_tally, sg_kernel_fastest())->add(&own, block) ||
        (column->role == SG_P_POSITIONS && own.absent > 0))
        return false;
    sg_tally_merge(tally, &own);
    return true;
}

void sg_tally_block(sg_tally *tally, const sg_column *column, const sg_block *block)
{
    if (block->encoding == SG_P_LIST)
        add_list(tally, block);
    else if (block->encoding == SG_PLANES)
        sg_tally_planes(tally, column, block);
    else if (!add_integers(tally, column, block))
        sg_tally_block_plain(tally, column, block);
}
