/* From the writer's parts into HDF5. The ranks send their pieces to rank 0 in table order, in
 * rounds of bounded size, and its threads merge or recode the chunks that need it. */
#pragma once

#include "engine/game/space.h"
#include "engine/store/dataset_writer.h"
#include "engine/store/writer.h"

/* Where the list of a space that is not a box also has the indices of its entries. */
#define SG_P_INDICES "p_indices"

/* Collective, with an agreed status. `blank` has not begun, and has a file on rank 0 alone.
 * `space` is NULL unless the cells are indices of positions. `listed` counts a list's entries. */
sg_status sg_copy_column(sg_writer *writer, int column, const sg_space *space,
                         const sg_dataset_writer *blank, uint64_t *listed, sg_error *error);
