#include "engine/solvers/heap/quotient/diagram.h"

#include "engine/base/integer.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

/* The buffers of a level that hold its state. */
static const size_t buffers[] = {
    offsetof(sg_level, slices),   offsetof(sg_level, cycles), offsetof(sg_level, shifts),
    offsetof(sg_level, options),  offsetof(sg_level, grid),   offsetof(sg_level, parents),
    offsetof(sg_level, cells),    offsetof(sg_level, words),  offsetof(sg_level, solved),
    offsetof(sg_level, sections),
};

static sg_buffer *buffer_of(sg_level *level, size_t which)
{
    return (sg_buffer *)((char *)level + buffers[which]);
}

/* An empty level, on top. */
static sg_status new_level(sg_diagram *diagram, sg_error *error)
{
    sg_level *level;
    SG_NEW(diagram->arena, level, 1, error);
    for (size_t i = 0; i < SG_COUNT_OF(buffers); i++)
        SG_TRY(sg_buffers_own(diagram->arena, error, buffer_of(level, i)));
    SG_TRY(sg_buffers_own(diagram->arena, error, &level->scratch));
    SG_TRY(sg_intern_table_open(&level->numbers, 2, diagram->arena, error));
    SG_TRY(sg_buffer_put(&diagram->room, (const void *)&level, sizeof(sg_level *), error));
    diagram->level = (sg_level **)diagram->room.data;
    diagram->top = (uint32_t)(diagram->room.size / sizeof(sg_level *)) - 1;
    return SG_OK;
}

/* A level whose sums are all in one class. */
static sg_status begin_level(sg_diagram *diagram, uint32_t heap, sg_error *error)
{
    SG_TRY(new_level(diagram, error));
    sg_level *level = diagram->level[diagram->top];
    level->at.heap = heap;
    level->at.classes = level->at.rows = level->at.room = level->at.period = 1;
    SG_TRY(sg_buffer_pad(&level->grid, sizeof(uint32_t), error));
    SG_TRY(sg_buffer_pad(&level->parents, sizeof(uint32_t), error));
    SG_TRY(sg_buffer_put(&level->cells, &(uint32_t){1}, sizeof(uint32_t), error));
    return sg_classes_clear(level, &level->at.forbidden, error);
}

sg_status sg_diagram_open(sg_diagram *diagram, sg_arena *arena, sg_error *error)
{
    *diagram = (sg_diagram){.arena = arena};
    SG_TRY(sg_buffers_own(arena, error, &diagram->room));
    SG_TRY(begin_level(diagram, 0, error));
    sg_level *level = diagram->level[0];
    SG_TRY(sg_buffer_pad(&level->slices, 2 * sizeof(sg_slice), error));
    SG_TRY(sg_classes_clear(level, &sg_slice_at(level, SG_NO_SUM)->members, error));
    SG_TRY(sg_classes_clear(level, &sg_slice_at(level, SG_EMPTY_SUM)->members, error));
    *sg_class_bits(level, &sg_slice_at(level, SG_EMPTY_SUM)->members) = 1;
    return SG_OK;
}

uint32_t sg_diagram_level_of(const sg_diagram *diagram, uint32_t heap)
{
    uint32_t j = (uint32_t)sg_min(heap, diagram->top);
    while (diagram->level[j]->at.heap > heap)
        j--;
    return diagram->level[j]->at.heap == heap ? j : 0;
}

sg_status sg_diagram_add_level(sg_diagram *diagram, const sg_code *code, uint32_t heap,
                               sg_error *error)
{
    if (diagram->top == SG_MOST_LEVELS)
        return sg_fail(error, SG_BAD_INPUT,
                       "the search cannot enlarge a quotient after %d heaps; use --to %u",
                       SG_MOST_LEVELS, heap - 1);
    SG_TRY(begin_level(diagram, heap, error));
    sg_buffer *options = &diagram->level[diagram->top]->options;
    SG_TRY(sg_list_heap_options(code, heap, options, error));
    sg_heap_pair *option = options->data;
    for (uint64_t i = 0; i < options->size / sizeof *option; i++)
        option[i] = (sg_heap_pair){sg_diagram_level_of(diagram, option[i].smaller),
                                   sg_diagram_level_of(diagram, option[i].larger)};
    return SG_OK;
}

/* Numbers a slice of level j by its head and tail. */
static sg_status number(sg_diagram *diagram, uint32_t j, sg_slice slice, uint32_t *found,
                        sg_error *error)
{
    sg_level *level = diagram->level[j];
    uint64_t count = level->numbers.count, place;
    SG_TRY(
        sg_intern_table_enter(&level->numbers, (int64_t[]){slice.head, slice.tail}, &place, error));
    *found = (uint32_t)place;
    if (place < count)
        return SG_OK;
    diagram->largest = sg_max(diagram->largest, count + 1);
    SG_TRY(sg_buffer_put(&level->slices, &slice, sizeof slice, error));
    return sg_buffer_pad(&level->shifts, (count + 1) * j * sizeof(uint32_t), error);
}

static uint32_t least_period(const uint32_t *cycle, uint32_t length)
{
    uint32_t period = 1;
    while (length % period != 0 ||
           memcmp(cycle, cycle + period, (length - period) * sizeof *cycle) != 0)
        period++;
    return period;
}

static bool has_cycle(const sg_level *level, uint32_t slice, const uint32_t *cycle, uint32_t period)
{
    bool has = sg_slice_at(level, slice)->period == period;
    for (uint32_t k = 0; has && k < period; k++, slice = sg_slice_at(level, slice)->tail)
        has = sg_slice_at(level, slice)->head == cycle[k];
    return has;
}

/* The slice whose sections are this cycle, over and over. */
static sg_status enter_cycle(sg_diagram *diagram, uint32_t j, const uint32_t *cycle,
                             uint32_t length, uint32_t *slice, sg_error *error)
{
    sg_level *level = diagram->level[j];
    uint32_t period = least_period(cycle, length);
    uint64_t heads = diagram->level[j - 1]->slices.size / sizeof(sg_slice);
    SG_TRY(sg_buffer_pad(&level->cycles, heads * sizeof(uint32_t), error));
    uint32_t *first_with = sg_numbers(&level->cycles);
    for (uint32_t s = first_with[cycle[0]]; s != 0; s = sg_slice_at(level, s - 1)->next_cycle)
        if (has_cycle(level, s - 1, cycle, period)) {
            *slice = s - 1;
            return SG_OK;
        }
    *slice = (uint32_t)level->numbers.count;
    for (uint32_t k = 0, added; k < period; k++) {
        sg_slice next = {cycle[k], *slice + (k + 1) % period, .period = period,
                         .next_cycle = first_with[cycle[k]]};
        SG_TRY(number(diagram, j, next, &added, error));
        first_with[cycle[k]] = added + 1;
    }
    return SG_OK;
}

/* Turns a tail into the slice that has this head before it. */
static sg_status prepend(sg_diagram *diagram, uint32_t j, uint32_t head, uint32_t *slice,
                         sg_error *error)
{
    const sg_slice *tail = sg_slice_at(diagram->level[j], *slice);
    return number(diagram, j, (sg_slice){head, *slice, tail->preperiod + 1, .period = tail->period},
                  slice, error);
}

sg_status sg_diagram_enter(sg_diagram *diagram, uint32_t j, const uint32_t *sections,
                           uint32_t preperiod, uint32_t count, uint32_t *slice, sg_error *error)
{
    SG_TRY(enter_cycle(diagram, j, sections + preperiod, count - preperiod, slice, error));
    while (preperiod-- > 0)
        SG_TRY(prepend(diagram, j, sections[preperiod], slice, error));
    return SG_OK;
}

static uint32_t *known_shift(const sg_diagram *diagram, uint32_t j, uint32_t by, uint32_t slice)
{
    return sg_numbers(&diagram->level[j]->shifts) + (uint64_t)slice * j + by;
}

/* Shifts each section, as far as the first tail whose shift is known, or else around the cycle. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each level, of at most SG_MOST_LEVELS */
static sg_status shift_sections(sg_diagram *diagram, uint32_t j, uint32_t by, uint32_t slice,
                                sg_error *error)
{
    sg_level *level = diagram->level[j];
    uint32_t preperiod = sg_slice_at(level, slice)->preperiod;
    uint32_t length = preperiod + sg_slice_at(level, slice)->period, count = 0, rest = slice;
    SG_TRY(sg_buffer_pad(&level->scratch, length * sizeof(uint32_t), error));
    uint32_t *sections = sg_numbers(&level->scratch), shifted;
    for (; count < length && *known_shift(diagram, j, by, rest) == 0; count++) {
        sections[count] = sg_slice_at(level, rest)->head;
        SG_TRY(sg_diagram_shift(diagram, j - 1, by, &sections[count], error));
        rest = sg_slice_at(level, rest)->tail;
    }
    if (count == length) {
        SG_TRY(sg_diagram_enter(diagram, j, sections, preperiod, count, &shifted, error));
    } else {
        shifted = *known_shift(diagram, j, by, rest) - 1;
        for (uint32_t k = count; k-- > 0;)
            SG_TRY(prepend(diagram, j, sections[k], &shifted, error));
    }
    for (; count > 0; count--) {
        *known_shift(diagram, j, by, slice) = shifted + 1;
        slice = sg_slice_at(level, slice)->tail;
        shifted = sg_slice_at(level, shifted)->tail;
    }
    return SG_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion): once for each level, of at most SG_MOST_LEVELS */
sg_status sg_diagram_shift(sg_diagram *diagram, uint32_t j, uint32_t by, uint32_t *slice,
                           sg_error *error)
{
    if (by == 0)
        return SG_OK;
    if (by == j) {
        *slice = sg_slice_at(diagram->level[j], *slice)->tail;
        return SG_OK;
    }
    if (*known_shift(diagram, j, by, *slice) == 0)
        SG_TRY(shift_sections(diagram, j, by, *slice, error));
    *slice = *known_shift(diagram, j, by, *slice) - 1;
    return SG_OK;
}

static void serialize_level(sg_level *level, uint32_t j, sg_archive *archive)
{
    char name[64];
    uint64_t size[SG_COUNT_OF(buffers)];
    for (size_t i = 0; i < SG_COUNT_OF(buffers); i++)
        size[i] = buffer_of(level, i)->size;
    snprintf(name, sizeof name, "quotient/%u/at", j);
    sg_archive_common(archive, name, &level->at, sizeof level->at);
    snprintf(name, sizeof name, "quotient/%u/sizes", j);
    sg_archive_common(archive, name, size, sizeof size);
    for (size_t i = 0; i < SG_COUNT_OF(buffers); i++) {
        snprintf(name, sizeof name, "quotient/%u/%zu", j, i);
        sg_archive_buffer(archive, name, buffer_of(level, i), size[i]);
    }
    uint64_t slices = j > 0 ? level->slices.size / sizeof(sg_slice) : 0, place;
    while (archive->status == SG_OK && level->numbers.count < slices) {
        const sg_slice *next = sg_slice_at(level, (uint32_t)level->numbers.count);
        archive->status = sg_intern_table_enter(
            &level->numbers, (int64_t[]){next->head, next->tail}, &place, &archive->error);
    }
}

void sg_diagram_serialize(sg_diagram *diagram, sg_archive *archive)
{
    uint64_t at[] = {diagram->top, diagram->largest};
    sg_archive_common(archive, "quotient/diagram", at, sizeof at);
    diagram->largest = at[1];
    while (archive->status == SG_OK && diagram->top < at[0])
        archive->status = new_level(diagram, &archive->error);
    for (uint32_t j = 0; j <= diagram->top; j++)
        serialize_level(diagram->level[j], j, archive);
}
