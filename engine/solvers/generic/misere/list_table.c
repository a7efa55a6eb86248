#include "engine/solvers/generic/misere/list_table.h"

#include "engine/base/integer.h"
#include "engine/base/quota.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_SLOTS = 64 };

#define UPPER_HALF (~UINT64_C(0) << 32)

static uint64_t slot_count(const sg_list_table *table)
{
    return table->slots.size / sizeof(uint64_t);
}

uint64_t sg_list_hash(const sg_list_table *table, const uint32_t *items, uint64_t length)
{
    uint64_t hash = length;
    for (uint64_t i = 0; i < length; i++)
        hash = ((hash << 26 | hash >> 38) ^ items[i]) * SG_GOLDEN;
    hash = sg_mix(hash);
    __builtin_prefetch((const uint64_t *)table->slots.data + (hash & (slot_count(table) - 1)));
    return hash;
}

static bool holds(const sg_list_table *table, uint32_t name, const uint32_t *items, uint64_t length)
{
    const uint32_t *held = sg_list_items(table, name);
    bool is_same = sg_list_length(table, name) == length;
    for (uint64_t i = 0; is_same && i < length; i++)
        is_same = held[i] == items[i];
    return is_same;
}

/* The list's slot, or the empty one where it belongs. */
static uint64_t *slot_of(const sg_list_table *table, const uint32_t *items, uint64_t length,
                         uint64_t hash)
{
    uint64_t *slots = table->slots.data, mask = slot_count(table) - 1, at = hash & mask;
    while (slots[at] != 0 &&
           ((slots[at] ^ hash) & UPPER_HALF || !holds(table, (uint32_t)slots[at], items, length)))
        at = (at + 1) & mask;
    return &slots[at];
}

static bool is_crowded(uint64_t lists, uint64_t slots)
{
    return 4 * lists > 3 * slots;
}

static sg_status make_slots(sg_list_table *table, sg_error *error)
{
    uint64_t slots = FIRST_SLOTS;
    while (is_crowded(table->count, slots))
        slots *= 2;
    table->slots.size = 0;
    SG_TRY(sg_buffer_pad(&table->slots, slots * sizeof(uint64_t), error));
    for (uint64_t name = 1, done = 0; name < sg_word_count(&table->pool); done++) {
        SG_TRY(sg_tick(done, table->count, "items to index", error));
        const uint32_t *items = sg_list_items(table, (uint32_t)name);
        uint64_t length = sg_list_length(table, (uint32_t)name);
        uint64_t hash = sg_list_hash(table, items, length);
        *slot_of(table, items, length, hash) = (hash & UPPER_HALF) | name;
        name += 1 + table->notes + length;
    }
    return SG_OK;
}

sg_status sg_list_table_open(sg_list_table *table, uint64_t notes, sg_arena *arena, sg_error *error)
{
    *table = (sg_list_table){.notes = notes};
    SG_TRY(sg_buffers_own(arena, error, &table->pool, &table->slots));
    SG_TRY(sg_buffer_pad(&table->pool, sizeof(uint32_t), error));
    return make_slots(table, error);
}

sg_status sg_list_enter_hashed(sg_list_table *table, const uint32_t *items, uint64_t length,
                               uint64_t hash, uint32_t *name, sg_error *error)
{
    uint64_t *slot = slot_of(table, items, length, hash);
    *name = (uint32_t)*slot;
    if (*name != 0)
        return SG_OK;
    uint64_t first = sg_word_count(&table->pool), before_items = first + 1 + table->notes;
    if (before_items + length >= UINT32_MAX)
        return sg_fail(error, SG_NO_MEMORY, "the search has reached its limit of 16 GiB of lists");
    SG_TRY(sg_buffer_pad(&table->pool, before_items * sizeof *items, error));
    SG_TRY(sg_buffer_put(&table->pool, items, length * sizeof *items, error));
    *sg_word_at(&table->pool, first) = (uint32_t)length;
    *name = (uint32_t)first;
    *slot = (hash & UPPER_HALF) | first;
    return is_crowded(++table->count, slot_count(table)) ? make_slots(table, error) : SG_OK;
}

sg_status sg_list_enter(sg_list_table *table, const sg_buffer *items, uint32_t *name,
                        sg_error *error)
{
    SG_TRY(sg_buffer_status(items, error));
    uint64_t length = sg_word_count(items);
    return sg_list_enter_hashed(table, items->data, length,
                                sg_list_hash(table, items->data, length), name, error);
}

void sg_list_table_serialize(sg_list_table *table, const char *name, sg_archive *archive)
{
    char size_name[64], count_name[64];
    snprintf(count_name, sizeof count_name, "%s-count", name);
    snprintf(size_name, sizeof size_name, "%s-bytes", name);
    sg_archive_sized(archive, size_name, name, &table->pool);
    if (sg_archive_common(archive, count_name, &table->count, sizeof table->count) &&
        archive->restoring)
        SG_ARCHIVE_CALL(archive, make_slots, table);
}

static int ascending(const void *left, const void *right)
{
    return sg_compare(*(const uint32_t *)left, *(const uint32_t *)right);
}

void sg_sort_words(sg_buffer *words)
{
    if (sg_word_count(words) > 1)
        qsort(words->data, sg_word_count(words), sizeof(uint32_t), ascending);
}
