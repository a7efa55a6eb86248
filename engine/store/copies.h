/* What a file repeats for other programs, and sprague itself never reads. */
#pragma once

#include "engine/store/result.h"

/* Whether the period's attributes agree with the record and, unless `space` is NULL or a box,
 * /positions and /p_positions with that space. SG_DAMAGED if not. */
sg_status sg_result_check_copies(const sg_result *result, const sg_space *space, sg_arena *arena,
                                 sg_error *error);

/* Reads the whole of such a dataset of int64, as /positions is. */
sg_status sg_result_matrix(const sg_result *result, const char *name, sg_shape shape,
                           sg_arena *arena, int64_t **entries, sg_error *error);
