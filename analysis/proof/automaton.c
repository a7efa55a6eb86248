/* Automata as text. */
#include "analysis/proof/automaton.h"

#include "engine/base/intern_table.h"

#include <inttypes.h>

/* MONA keeps the transitions of all states in one reduced decision diagram, whose nodes are
 * (bit, node if 0, node if 1) or (-1, state, 0). Its own state 0 reads a letter before the digits.
 */
typedef struct {
    const sg_automaton *automaton;
    const int *order;
    sg_intern_table nodes;
    sg_status status;
    sg_error *error;
} diagram;

static int64_t node_for(diagram *d, int64_t bit, int64_t low, int64_t high)
{
    uint64_t number = 0;
    if (d->status == SG_OK)
        d->status =
            sg_intern_table_enter(&d->nodes, (int64_t[]){bit, low, high}, &number, d->error);
    return (int64_t)number;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as a letter has bits */
static int64_t decide(diagram *d, uint32_t state, int bit, uint32_t letter)
{
    int bits = d->automaton->numeration->bits;
    if (bit == d->automaton->arity * bits)
        return node_for(d, -1, sg_automaton_next(d->automaton, state, letter) + 1, 0);
    int64_t low = decide(d, state, bit + 1, letter);
    int64_t high =
        decide(d, state, bit + 1, letter | 1U << (d->order[bit / bits] * bits + bit % bits));
    return low == high ? low : node_for(d, bit, low, high);
}

sg_status sg_automaton_write_mona(const sg_automaton *automaton, const int *order, sg_buffer *text,
                                  sg_error *error)
{
    diagram d = {automaton, order, .error = error};
    SG_SCOPED_ARENA arena = {0};
    SG_SCOPED_BUFFER roots = {0};
    d.status = sg_intern_table_open(&d.nodes, 3, &arena, error);
    sg_buffer_print(&roots, " %" PRId64, node_for(&d, -1, 1, 0));
    for (uint32_t state = 0; state < automaton->states; state++)
        sg_buffer_print(&roots, " %" PRId64, decide(&d, state, 0, 0));

    int bits = automaton->arity * automaton->numeration->bits;
    sg_buffer_print(text, "MONA DFA\nnumber of variables: %d\nvariables:", bits);
    for (int bit = 0; bit < bits; bit++)
        sg_buffer_print(text, " t%d", bit);
    sg_buffer_print(text, "\norders:");
    for (int bit = 0; bit < bits; bit++)
        sg_buffer_print(text, " 2");
    sg_buffer_print(text, "\nstates: %" PRIu32 "\ninitial: 0\nbdd nodes: %" PRIu64 "\nfinal: 0",
                    automaton->states + 1, d.nodes.count);
    for (uint32_t state = 0; state < automaton->states; state++)
        sg_buffer_print(text, automaton->accepts[state] ? " 1" : " -1");
    sg_buffer_print(text, "\nbehaviour:%s\nbdd:\n", sg_buffer_text(&roots));
    for (uint64_t i = 0; d.status == SG_OK && i < d.nodes.count; i++) {
        const int64_t *node = sg_intern_table_at(&d.nodes, i);
        sg_buffer_print(text, " %" PRId64 " %" PRId64 " %" PRId64 "\n", node[0], node[1], node[2]);
    }
    sg_buffer_print(text, "end\n");
    text->failed |= roots.failed;
    return d.status == SG_OK ? sg_buffer_status(text, error) : d.status;
}

/* The last state is dead if it is not the first and nothing is accepted from it. */
uint32_t sg_automaton_live_states(const sg_automaton *automaton)
{
    uint32_t last = automaton->states - 1;
    bool is_dead = last > 0 && !automaton->accepts[last];
    for (uint32_t letter = 0; is_dead && letter < sg_automaton_letters(automaton); letter++)
        is_dead = sg_automaton_next(automaton, last, letter) == last;
    return automaton->states - is_dead;
}

static void write_letter(const sg_automaton *automaton, uint32_t letter, const char *separator,
                         sg_buffer *text)
{
    for (int i = 0; i < automaton->arity; i++)
        sg_buffer_print(text, "%s%d", i > 0 ? separator : "",
                        sg_letter_digit(automaton->numeration, letter, i));
}

void sg_automaton_write_dot(const sg_automaton *automaton, sg_buffer *text)
{
    uint32_t live = sg_automaton_live_states(automaton);
    sg_buffer_print(text,
                    "// %s, least significant digits first\ndigraph {\n  rankdir=LR;\n"
                    "  start [shape=point];\n  start -> 0;\n",
                    automaton->numeration->name);
    for (uint32_t state = 0; state < live; state++) {
        sg_buffer_print(text, "  %" PRIu32 " [shape=%scircle];\n", state,
                        automaton->accepts[state] ? "double" : "");
        for (uint32_t letter = 0; letter < sg_automaton_letters(automaton); letter++) {
            uint32_t next = sg_automaton_next(automaton, state, letter);
            if (next >= live)
                continue;
            sg_buffer_print(text, "  %" PRIu32 " -> %" PRIu32 " [label=\"", state, next);
            write_letter(automaton, letter, ",", text);
            sg_buffer_print(text, "\"];\n");
        }
    }
    sg_buffer_print(text, "}\n");
}

void sg_automaton_write_walnut(const sg_automaton *automaton, sg_buffer *text)
{
    uint32_t live = sg_automaton_live_states(automaton);
    for (int i = 0; i < automaton->arity; i++)
        sg_buffer_print(text, "%s%c", automaton->numeration->walnut_name,
                        i + 1 < automaton->arity ? ' ' : '\n');
    for (uint32_t state = 0; state < live; state++) {
        sg_buffer_print(text, "\n%" PRIu32 " %d\n", state, automaton->accepts[state]);
        for (uint32_t letter = 0; letter < sg_automaton_letters(automaton); letter++) {
            uint32_t next = sg_automaton_next(automaton, state, letter);
            if (next >= live)
                continue;
            write_letter(automaton, letter, " ", text);
            sg_buffer_print(text, " -> %" PRIu32 "\n", next);
        }
    }
}

json_t *sg_automaton_json(const sg_automaton *automaton)
{
    json_t *accepts = json_array(), *next = json_array();
    for (uint32_t state = 0; state < automaton->states; state++) {
        json_t *row = json_array();
        for (uint32_t letter = 0; letter < sg_automaton_letters(automaton); letter++)
            json_array_append_new(row, json_integer(sg_automaton_next(automaton, state, letter)));
        json_array_append_new(next, row);
        json_array_append_new(accepts, json_integer(automaton->accepts[state]));
    }
    return json_pack("{so so}", "accepts", accepts, "next", next);
}

sg_status sg_automaton_read(json_t *json, sg_automaton *automaton, sg_arena *arena, sg_error *error)
{
    json_t *accepting = json_object_get(json, "accepts"), *rows = json_object_get(json, "next");
    uint64_t states = json_array_size(accepting);
    bool sound = states > 0 && automaton->arity > 0 &&
                 automaton->arity * automaton->numeration->bits <= SG_MOST_LETTER_BITS;
    uint64_t letters = sound ? sg_automaton_letters(automaton) : 0;
    uint32_t *next;
    bool *accepts;
    SG_NEW(arena, next, states * letters, error);
    SG_NEW(arena, accepts, states, error);
    for (uint64_t i = 0; sound && i < states * letters; i++) {
        json_t *to = json_array_get(json_array_get(rows, i / letters), i % letters);
        sound = json_is_integer(to) && (uint64_t)json_integer_value(to) < states;
        next[i] = (uint32_t)json_integer_value(to);
        accepts[i / letters] = json_integer_value(json_array_get(accepting, i / letters)) != 0;
    }
    automaton->states = (uint32_t)states;
    automaton->next = next;
    automaton->accepts = accepts;
    return sound ? SG_OK : sg_fail(error, SG_DAMAGED, "its automaton is damaged");
}
