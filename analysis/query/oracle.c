#include "analysis/query/oracle.h"

#include "engine/game/formula.h"

static const sg_column *value_column(const sg_oracle *oracle)
{
    return &oracle->reader->layout->column[0];
}

bool sg_oracle_has_grundy(const sg_oracle *oracle)
{
    return oracle->reader ? value_column(oracle)->role == SG_GRUNDY
                          : oracle->game->fast.formula->gives_grundy;
}

bool sg_oracle_has_numbers(const sg_oracle *oracle)
{
    const sg_value_kind *kind = sg_values_of(oracle->game);
    return kind->is_grundy ? sg_oracle_has_grundy(oracle) : kind->field != NULL;
}

bool sg_oracle_has_depths(const sg_oracle *oracle)
{
    return oracle->reader && sg_layout_find(oracle->reader->layout, SG_DEPTH) >= 0;
}

bool sg_oracle_holds(const sg_oracle *oracle, const int64_t *position)
{
    return oracle->reader && oracle->space->rank(oracle->space, position) != SG_OUTSIDE;
}

sg_status sg_oracle_cell(const sg_oracle *oracle, const int64_t *cell, int thread, sg_entry *entry,
                         sg_error *error)
{
    const sg_reader *reader = oracle->reader;
    *entry = (sg_entry){0};
    SG_TRY(reader->read(reader->state, 0, cell, thread, &entry->value, error));
    if (value_column(oracle)->role == SG_P_POSITIONS)
        entry->value = !entry->value;
    for (int column = 1; column < reader->layout->columns; column++)
        if (reader->layout->column[column].role == SG_DEPTH)
            SG_TRY(reader->read(reader->state, column, cell, thread, &entry->depth, error));
    return SG_OK;
}

static sg_status from_period(const sg_oracle *oracle, uint64_t heap, sg_entry *entry,
                             sg_error *error)
{
    const sg_period *p = &oracle->period;
    uint64_t turns = (heap - p->preperiod) / p->period;
    SG_TRY(
        sg_oracle_cell(oracle, (int64_t[]){(int64_t)(heap - turns * p->period)}, 0, entry, error));
    entry->value = sg_size_add(entry->value, sg_size_mul(turns, p->saltus));
    return entry->value == SG_TOO_LARGE
               ? sg_fail(error, SG_BAD_INPUT, "its Grundy value does not fit 64 bits")
               : SG_OK;
}

static sg_status look_up(const sg_oracle *oracle, const int64_t *position, sg_entry *entry,
                         sg_error *error)
{
    const sg_game *game = oracle->game;
    int64_t cell[SG_MAX_AXES];
    if (!oracle->reader) {
        *entry = (sg_entry){.value = game->fast.formula->value(game, position)};
        return SG_OK;
    }
    if (sg_space_cell(oracle->space, position, cell)) {
        SG_TRY(sg_oracle_cell(oracle, cell, 0, entry, error));
        return entry->value == sg_values_of(game)->no_position
                   ? sg_fail(error, SG_DAMAGED, "the table has no value for it")
                   : SG_OK;
    }
    if (oracle->period.status == SG_PERIOD_PROVED)
        return from_period(oracle, (uint64_t)*position, entry, error);
    return sg_fail(error, SG_BAD_INPUT,
                   "it is outside the table; solve to a larger bound, or query the game itself");
}

sg_status sg_oracle_sum(const sg_oracle *oracle, const int64_t *parts, int count, sg_entry *entry,
                        sg_error *error)
{
    *entry = (sg_entry){.value = count == 0 ? sg_value_of_nothing(oracle->game) : 0};
    for (int i = 0; i < count; i++, parts += oracle->game->dimensions) {
        sg_entry part;
        sg_status status = look_up(oracle, parts, &part, error);
        if (status != SG_OK) {
            sg_game_blame(oracle->game, parts, error);
            return status;
        }
        *entry = (sg_entry){entry->value ^ part.value, part.depth};
    }
    return SG_OK;
}
