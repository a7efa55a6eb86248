/* What a census keeps of its answers: the totals, and the spool from which its table is written. */
#pragma once

#include "analysis/census/census.h"

/* An item of `answers`. Ranks add rows as words, all but one of each being 0. */
typedef struct {
    _Alignas(uint64_t) uint32_t cell[2];
} sg_census_row;

/* Refuses a game that does not come to one answer on a graph. */
sg_status sg_census_name_columns(sg_census *census, sg_arena *arena, sg_error *error);

/* Makes sure that the answers below `count` have their classes. */
sg_status sg_census_make_classes(sg_census *census, uint64_t count, sg_error *error);

/* Makes `answers` so many rows of zeros. */
sg_status sg_census_clear_answers(sg_census *census, uint64_t count, sg_error *error);

/* Counts and spools those rows, which are of the graphs taken last. */
sg_status sg_census_add_up(sg_census *census, uint64_t count, sg_error *error);

sg_status sg_census_serialize_spool(sg_census *census, sg_archive *archive, sg_error *error);
