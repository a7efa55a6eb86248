/* Where the values of positions come from: a table, perhaps continued by a period, or a formula. */
#pragma once

#include "engine/game/values/values.h"
#include "engine/period/period.h"
#include "engine/table/reader.h"

typedef struct {
    const sg_game *game;
    const sg_reader *reader; /* NULL: the game's formula answers */
    const sg_space *space;
    sg_period period; /* if proved, the table holds at least its preperiod and one period */
} sg_value_source;

/* Otherwise the values of an impartial game are 0 for P and 1 for N. */
bool sg_value_source_has_grundy(const sg_value_source *source);

/* Grundy values or any others, and not only outcomes. */
bool sg_value_source_has_numbers(const sg_value_source *source);
bool sg_value_source_has_depths(const sg_value_source *source);

/* Whether the table itself holds the position. */
bool sg_value_source_holds(const sg_value_source *source, const int64_t *position);

/* The entry of a cell of the table as it stands, a P-position having the value 0. */
sg_status sg_value_source_cell(const sg_value_source *source, const int64_t *cell, int thread,
                               sg_entry *entry, sg_error *error);

/* The entry of a sum of `count` positions, on the main thread. Only a single one has a depth. */
sg_status sg_value_source_sum(const sg_value_source *source, const int64_t *parts, int count,
                              sg_entry *entry, sg_error *error);
