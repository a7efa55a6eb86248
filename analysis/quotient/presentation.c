#include "analysis/quotient/presentation.h"

enum { LETTERS = 26 };

/* An element's name is that of an earlier one, and then a generator. */
typedef struct {
    uint16_t earlier, generator;
    bool is_known;
} name;

typedef struct {
    const sg_quotient *q;
    name *names;        /* by element */
    uint16_t *elements; /* in the order of their names */
    uint16_t *generators;
    uint16_t generator_count;
    uint32_t *exponents; /* of the word in hand; all 0 between words */
    sg_buffer text;
} words;

static void name_elements(words *w)
{
    const sg_quotient *q = w->q;
    uint32_t count = w->names[0].is_known = true;
    for (uint32_t heap = 0; heap < q->heaps; heap++) {
        if (w->names[q->image[heap]].is_known)
            continue;
        for (uint32_t i = 0; i < count; i++) {
            uint16_t x = sg_multiples(q, q->image[heap])[w->elements[i]];
            if (!w->names[x].is_known)
                w->names[w->elements[count++] = x] =
                    (name){w->elements[i], w->generator_count, true};
        }
        w->generators[w->generator_count++] = q->image[heap];
    }
}

/* Appends the name of x, joined to what `exponents` has. After z come a1 to z1, and so on. */
static void write_word(words *w, uint16_t x)
{
    for (; x != 0; x = w->names[x].earlier)
        w->exponents[w->names[x].generator]++;
    uint64_t start = w->text.size;
    for (uint32_t g = 0; g < w->generator_count; g++) {
        if (w->exponents[g] > 0)
            sg_buffer_print(&w->text, "%c%.0u", 'a' + g % LETTERS, g / LETTERS);
        if (w->exponents[g] > 1)
            sg_buffer_print(&w->text, "^%u", w->exponents[g]);
        w->exponents[g] = 0;
    }
    if (w->text.size == start)
        sg_buffer_print(&w->text, "1");
}

static json_t *take_text(words *w)
{
    json_t *text = json_string(sg_buffer_text(&w->text));
    w->text.size = 0;
    return text;
}

/* Whether the name of x and then the generator is a name. */
static bool is_name(const words *w, uint16_t x, uint32_t generator)
{
    uint16_t product = sg_multiples(w->q, w->generators[generator])[x];
    return product != 0 && w->names[product].earlier == x &&
           w->names[product].generator == generator;
}

/* Whether that word is no name, while every shorter part of it is. */
static bool needs_relation(const words *w, uint16_t x, uint32_t generator)
{
    bool needs = (x == 0 || w->names[x].generator <= generator) && !is_name(w, x, generator);
    for (uint16_t after = 0; needs && x != 0; x = w->names[x].earlier) {
        needs = is_name(w, sg_multiples(w->q, after)[w->names[x].earlier], generator);
        after = sg_multiples(w->q, w->generators[w->names[x].generator])[after];
    }
    return needs;
}

/* Replacing left sides by right sides, in any order, turns every word into a name. */
static json_t *presentation(words *w)
{
    sg_buffer_print(&w->text, "<");
    for (uint32_t g = 0; g < w->generator_count; g++) {
        sg_buffer_print(&w->text, "%s", g > 0 ? ", " : "");
        write_word(w, w->generators[g]);
    }
    const char *separator = " | ";
    for (uint32_t g = 0; g < w->generator_count; g++)
        for (const uint16_t *x = w->elements; x < w->elements + w->q->order; x++)
            if (needs_relation(w, *x, g)) {
                sg_buffer_print(&w->text, "%s", separator);
                w->exponents[g] = 1;
                write_word(w, *x);
                sg_buffer_print(&w->text, " = ");
                write_word(w, sg_multiples(w->q, w->generators[g])[*x]);
                separator = ", ";
            }
    sg_buffer_print(&w->text, ">");
    return take_text(w);
}

sg_status sg_quotient_report(const sg_quotient *q, json_t *result, sg_error *error)
{
    words w = {.q = q};
    SG_SCOPED_ARENA arena = {0};
    SG_NEW(&arena, w.names, q->order, error);
    SG_NEW(&arena, w.elements, q->order, error);
    SG_NEW(&arena, w.generators, q->order, error);
    SG_NEW(&arena, w.exponents, q->order, error);
    SG_TRY(sg_buffers_own(&arena, error, &w.text));
    name_elements(&w);

    json_t *elements = json_array(), *p_portion = json_array();
    json_t *images = json_array(), *orders = json_array();
    int failed = 0;
    for (uint32_t x = 0; x < q->order; x++) {
        write_word(&w, (uint16_t)x);
        failed |= json_array_append_new(elements, take_text(&w));
        if (q->is_p[x])
            failed |= json_array_append(p_portion, json_array_get(elements, x));
    }
    for (uint32_t heap = 0; heap < q->heaps; heap++) {
        failed |= json_array_append(images, json_array_get(elements, q->image[heap]));
        failed |= json_array_append_new(orders, json_integer(q->orders[heap]));
    }
    bool is_proved = q->period > 0;
    failed |= json_object_update_new(
        result, json_pack("{ss si si si so so so so so so so}", "status",
                          is_proved ? "proved" : "partial", "last_heap", (int)q->heaps - 1, "order",
                          (int)q->order, "p_order", (int)json_array_size(p_portion), "period",
                          is_proved ? json_integer(q->period) : json_null(), "preperiod",
                          is_proved ? json_integer(q->preperiod) : json_null(), "presentation",
                          presentation(&w), "p_portion", p_portion, "images", images, "orders",
                          orders, "elements", elements));
    SG_TRY(sg_buffer_status(&w.text, error));
    return failed ? sg_no_memory(error) : SG_OK;
}
