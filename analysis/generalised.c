#include "analysis/generalised.h"

#include "analysis/json.h"
#include "engine/base/integer.h"

#include <stdlib.h>

/* An infinite value is SG_ABSENT, and so is its stage. */
typedef struct {
    uint64_t value, stage, index;
} label;

typedef struct {
    sg_options options; /* first, so that a visit finds the rest */
    const sg_value_source *source;
    int thread;
    sg_buffer *list;
    label *begin, *end; /* the options of the latest position, by value and then stage */
} survey;

/* The two columns come last. */
static sg_status read_label(const survey *s, const int64_t *position, label *read, sg_error *error)
{
    const sg_reader *reader = s->source->reader;
    const sg_space *space = s->source->space;
    int64_t cell[SG_MAX_AXES];
    int columns = reader->layout->columns;
    if (columns < 3 || !sg_space_cell(space, position, cell))
        return sg_fail(error, SG_DAMAGED, "the table lacks a generalised Grundy value");
    read->index = space->rank(space, position);
    SG_TRY(reader->read(reader->state, columns - 2, cell, s->thread, &read->value, error));
    return reader->read(reader->state, columns - 1, cell, s->thread, &read->stage, error);
}

static void visit(sg_options *options, const int64_t *position, int count)
{
    (void)count;
    survey *s = (survey *)options;
    label option = {0};
    if (options->status == SG_OK)
        options->status = read_label(s, position, &option, options->error);
    sg_buffer_append(s->list, &option, sizeof option);
}

static int by_label(const void *left, const void *right)
{
    const label *a = left, *b = right;
    return 4 * sg_compare(a->value, b->value) + 2 * sg_compare(a->stage, b->stage) +
           sg_compare(a->index, b->index);
}

static sg_status look_around(survey *s, const int64_t *position, sg_error *error)
{
    s->options = (sg_options){.visit = visit, .error = error};
    s->list->size = 0;
    s->source->game->options(s->source->game, position, &s->options);
    SG_TRY(s->options.status);
    SG_TRY(sg_buffer_status(s->list, error));
    s->begin = s->end = s->list->data;
    if (s->list->size > 0) {
        s->end += s->list->size / sizeof(label);
        qsort(s->begin, s->list->size / sizeof(label), sizeof(label), by_label);
    }
    return SG_OK;
}

static sg_status derive(survey *near, survey *far, const int64_t *position, label *due,
                        uint64_t *work, sg_error *error)
{
    const sg_space *space = near->source->space;
    SG_TRY(look_around(near, position, error));
    *work += near->list->size / sizeof(label);
    *due = (label){0};
    const label *option = near->begin;
    for (; option != near->end && option->value <= due->value; option++)
        due->value = option->value + 1;
    for (; option != near->end && due->stage != SG_ABSENT; option++) {
        int64_t higher[SG_MAX_COORDINATES];
        space->unrank(space, option->index, higher);
        SG_TRY(look_around(far, higher, error));
        *work += far->list->size / sizeof(label);
        const label *reply = far->begin;
        while (reply != far->end && reply->value != due->value)
            reply++;
        due->stage =
            sg_max(due->stage, reply != far->end ? sg_size_add(reply->stage, 1) : SG_ABSENT);
    }
    if (due->stage == SG_ABSENT)
        due->value = SG_ABSENT;
    return SG_OK;
}

sg_status sg_generalised_check(const sg_value_source *source, const int64_t *position, int thread,
                               uint64_t *work, sg_error *error)
{
    SG_SCOPED_BUFFER options = {0}, replies = {0};
    survey near = {.source = source, thread, &options}, far = {.source = source, thread, &replies};
    label held = {0}, due = {0};
    SG_TRY(read_label(&near, position, &held, error));
    SG_TRY(derive(&near, &far, position, &due, work, error));
    if (held.value != due.value || held.stage != due.stage)
        return sg_fail(error, SG_DAMAGED,
                       "its generalised Grundy value or its stage does not follow from the rules");
    return SG_OK;
}

/* A winning move, by what it adds to the sum of the parts' values and to that of their stages.
 * Whatever the loser does from a sum of value 0, some reply restores that value and lowers the
 * first sum, or keeps it and lowers the second. So the least move always makes progress. */
typedef struct {
    int64_t value, stage;
    int part;
    uint64_t index;
} winning_move;

static int by_progress(const void *left, const void *right)
{
    const winning_move *a = left, *b = right;
    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    if (a->stage != b->stage)
        return a->stage < b->stage ? -1 : 1;
    return 2 * sg_compare((uint64_t)a->part, (uint64_t)b->part) + sg_compare(a->index, b->index);
}

typedef struct {
    const sg_query *query;
    survey around;
    label *parts;
    uint64_t finite; /* the XOR of the finite values */
    int infinite;    /* the number of the other parts */
    sg_buffer moves;
} sum;

static const int64_t *part_of(const sum *s, int part)
{
    return s->query->parts + (ptrdiff_t)part * s->query->game->dimensions;
}

static sg_status add_moves(sum *s, int part, sg_error *error)
{
    label from = s->infinite ? (label){0} : s->parts[part];
    SG_TRY(look_around(&s->around, part_of(s, part), error));
    for (const label *to = s->around.begin; to != s->around.end; to++)
        if (to->value == (s->finite ^ from.value))
            sg_buffer_append(&s->moves,
                             &(winning_move){(int64_t)(to->value - from.value),
                                             (int64_t)(to->stage - from.stage), part, to->index},
                             sizeof(winning_move));
    return sg_buffer_status(&s->moves, error);
}

static json_t *list_moves(const sum *s)
{
    const sg_game *game = s->query->game;
    const sg_space *space = s->around.source->space;
    winning_move *moves = s->moves.data;
    uint64_t count = s->moves.size / sizeof *moves;
    json_t *list = json_array();
    if (count > 0)
        qsort(moves, count, sizeof *moves, by_progress);
    for (uint64_t i = 0; i < count; i++) {
        int64_t to[SG_MAX_COORDINATES];
        space->unrank(space, moves[i].index, to);
        json_array_append_new(list,
                              sg_json_move(game, moves[i].part, part_of(s, moves[i].part), to, 1));
    }
    return list;
}

/* The finite values of the options of an infinite sum, whose infinite part was surveyed last. */
static json_t *finite_options(const sum *s)
{
    json_t *list = json_array();
    if (s->infinite > 1 || s->around.list->size == 0)
        return list;
    for (label *option = s->around.begin; option != s->around.end; option++)
        option->value ^= option->value == SG_ABSENT ? 0 : s->finite;
    qsort(s->around.begin, s->around.list->size / sizeof(label), sizeof(label), by_label);
    for (const label *option = s->around.begin; option != s->around.end; option++)
        if (option->value != SG_ABSENT &&
            (option == s->around.begin || option->value != option[-1].value))
            json_array_append_new(list, sg_json_count(option->value));
    return list;
}

sg_status sg_generalised_answer(const sg_query *query, const sg_value_source *source,
                                sg_arena *arena, json_t *result, sg_error *error)
{
    sum *s;
    SG_NEW(arena, s, 1, error);
    *s = (sum){.query = query, .around.source = source};
    SG_NEW(arena, s->parts, (uint64_t)query->count, error);
    SG_TRY(sg_buffers_new(&s->around.list, 1, arena, error));
    SG_TRY(sg_buffers_own(arena, error, &s->moves));
    for (int part = 0; part < query->count; part++) {
        SG_TRY(read_label(&s->around, part_of(s, part), &s->parts[part], error));
        if (s->parts[part].value == SG_ABSENT)
            s->infinite++;
        else
            s->finite ^= s->parts[part].value;
    }
    for (int part = 0; part < query->count; part++)
        if (s->infinite ? s->infinite == 1 && s->parts[part].value == SG_ABSENT : s->finite != 0)
            SG_TRY(add_moves(s, part, error));

    uint64_t outcome = s->moves.size > 0 ? SG_FIRST_WINS : s->infinite ? SG_DRAW : SG_SECOND_WINS;
    json_object_set_new(result, "outcome", json_string(sg_outcome_name(source->game, outcome)));
    json_object_set_new(result, "grundy", s->infinite ? json_null() : sg_json_count(s->finite));
    if (s->infinite)
        json_object_set_new(result, "infinite", finite_options(s));
    json_object_set_new(result, "winning_moves", list_moves(s));
    json_object_set_new(result, "complete", json_true());
    return SG_OK;
}

void sg_generalised_report(const sg_game *game, const sg_totals *totals, json_t *result)
{
    if (!sg_values_of(game)->is_generalised || totals->layout->columns < 3)
        return;
    const sg_tally *values = &totals->sums.tally[totals->layout->columns - 2];
    sg_json_set_count(result, "infinite_values", values->absent);
    sg_json_set_count(result, "value_sum", values->sum);
    json_object_set_new(result, "max_value",
                        values->absent < values->cells ? sg_json_count(values->largest)
                                                       : json_null());
}
