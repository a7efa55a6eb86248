#include "engine/solvers/heap/quotient/elements.h"

enum { LEAST_THREADED_ORDER = 1024 };

/* An element other than the identity is an earlier one times a generator. */
typedef struct {
    uint32_t slice, earlier, generator;
} element;

typedef struct {
    sg_diagram *diagram;
    element *elements;
    uint32_t count;
    sg_buffer numbers;    /* by slice of the top level: 1 + its element, or 0 */
    uint32_t *generators; /* their levels */
    uint32_t generator_count;
    uint16_t *times; /* by generator and element */
    sg_quotient *quotient;
} closure;

/* Sets the slice of an element times the heap of a level, and points to its entry in `numbers`. */
static sg_status multiply(closure *c, uint32_t x, uint32_t by, uint32_t *slice, uint32_t **number,
                          sg_error *error)
{
    *slice = c->elements[x].slice;
    SG_TRY(sg_diagram_shift(c->diagram, c->diagram->top, by, slice, error));
    SG_TRY(sg_buffer_pad(&c->numbers, (*slice + UINT64_C(1)) * sizeof **number, error));
    *number = sg_numbers(&c->numbers) + *slice;
    return SG_OK;
}

/* A heap is a generator if the earlier ones do not give its image. */
static sg_status list_elements(closure *c, uint32_t most, sg_error *error)
{
    uint32_t slice, *number;
    SG_TRY(multiply(c, 0, 0, &slice, &number, error));
    *number = c->count = 1;
    for (uint32_t j = 1; j <= c->diagram->top && c->count <= most; j++) {
        SG_TRY(multiply(c, 0, j, &slice, &number, error));
        if (*number != 0)
            continue;
        for (uint32_t x = 0; x < c->count && c->count <= most; x++) {
            SG_TRY(multiply(c, x, j, &slice, &number, error));
            if (*number == 0) {
                c->elements[c->count] = (element){slice, x, c->generator_count};
                *number = ++c->count;
            }
        }
        c->generators[c->generator_count++] = j;
        SG_TRY(sg_still_wanted(error));
    }
    return SG_OK;
}

static sg_status find_product(closure *c, uint32_t x, uint32_t by, uint16_t *product,
                              sg_error *error)
{
    uint32_t slice, *number;
    SG_TRY(multiply(c, x, by, &slice, &number, error));
    *product = (uint16_t)(*number - 1);
    return SG_OK;
}

/* Whether the slice holds the empty sum. */
static bool is_p_position(const sg_diagram *diagram, uint32_t slice)
{
    for (uint32_t j = diagram->top; j > 0; j--)
        slice = sg_slice_at(diagram->level[j], slice)->head;
    return slice == SG_EMPTY_SUM;
}

static sg_status fill_row(void *context, uint64_t x, int thread, sg_error *error)
{
    (void)thread;
    const closure *c = context;
    uint16_t *row = c->quotient->product + x * c->count;
    row[0] = (uint16_t)x;
    for (uint32_t y = 1; y < c->count; y++)
        row[y] =
            c->times[(uint64_t)c->elements[y].generator * c->count + row[c->elements[y].earlier]];
    c->quotient->is_p[x] = is_p_position(c->diagram, c->elements[x].slice);
    return sg_still_wanted(error);
}

sg_status sg_diagram_quotient(sg_diagram *diagram, uint32_t p_positions, uint32_t most,
                              const sg_team *team, sg_arena *arena, sg_quotient *quotient,
                              sg_error *error)
{
    closure c = {diagram, .quotient = quotient};
    SG_SCOPED_ARENA scratch = {0};
    SG_TRY(sg_buffers_own(&scratch, error, &c.numbers));
    SG_NEW(&scratch, c.elements, most + UINT64_C(1), error);
    SG_NEW(&scratch, c.generators, diagram->top, error);
    c.elements[0].slice = p_positions;
    SG_TRY(list_elements(&c, most, error));
    uint64_t order = quotient->order = c.count;
    if (order > most)
        return SG_OK;

    SG_NEW(&scratch, c.times, c.generator_count * order, error);
    for (uint32_t g = 0; g < c.generator_count; g++)
        for (uint32_t x = 0; x < order; x++)
            SG_TRY(find_product(&c, x, c.generators[g], &c.times[g * order + x], error));
    for (uint32_t heap = 0; heap < quotient->heaps; heap++)
        SG_TRY(
            find_product(&c, 0, sg_diagram_level_of(diagram, heap), &quotient->image[heap], error));
    SG_TRY(sg_quotient_make_monoid(quotient, arena, error));
    sg_team workers = order < LEAST_THREADED_ORDER ? sg_team_solo() : sg_team_alone(team);
    return sg_team_for(&workers, order, fill_row, &c, error);
}
