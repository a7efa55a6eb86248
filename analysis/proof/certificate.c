#include "analysis/proof/certificate.h"

#include "analysis/certificate/checkers.h"
#include "analysis/certificate/files.h"
#include "engine/base/integer.h"
#include "engine/base/json.h"
#include "engine/base/number.h"

#include <inttypes.h>
#include <string.h>

static const char *const value_names[] = {"outcomes", "grundy", "powers"};

/* NULL if memory is short, which json_pack passes on. */
static json_t *text_of(const sg_conjecture *c, const sg_move *move, const sg_tree *tree)
{
    SG_SCOPED_ARENA arena = {0};
    return json_string(sg_conjecture_spell(c, move, tree, &arena, &(sg_error){0}));
}

static json_t *append(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *strings(const char *const *names, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        list = append(list, json_string(names[i]));
    return list;
}

static json_t *rules_json(const sg_conjecture *c)
{
    const sg_moves *rules = &c->rules;
    json_t *moves = json_array(), *weights = json_array();
    for (const sg_move *move = rules->first; move; move = move->next) {
        json_t *to = json_array();
        for (int i = 0; i < rules->dimensions; i++)
            to = append(to, text_of(c, move, &move->target[i]));
        moves = append(moves, json_pack("{so so so}", "to", to, "where",
                                        text_of(c, move, &move->condition), "variables",
                                        strings(move->variable, move->variables)));
    }
    for (int i = 0; i < rules->dimensions; i++)
        weights = append(weights, json_integer((json_int_t)rules->weight[i]));
    return json_pack("{si sb so so so so sI}", "heaps", rules->dimensions, "sorted",
                     rules->is_sorted, "exists", text_of(c, NULL, &rules->exists), "terminal",
                     text_of(c, NULL, &rules->terminal), "moves", moves, "weights", weights,
                     "blocking", (json_int_t)c->blocking);
}

static json_t *family_json(const sg_conjecture *c)
{
    const sg_subtraction_family *family = c->family;
    json_t *set = json_array();
    for (int i = 0; i < family->members; i++)
        set = append(set, json_pack("[oo]", text_of(c, NULL, &family->low[i]),
                                    text_of(c, NULL, &family->high[i])));
    return json_pack("{so so so sI sI}", "parameters",
                     strings(c->name + 1, c->rules.dimensions - 1), "domain",
                     text_of(c, NULL, &family->domain), "set", set, "slope",
                     (json_int_t)family->slope, "offset", (json_int_t)family->offset);
}

static json_t *claim_json(const sg_proof *proof, const char *game)
{
    const sg_conjecture *c = proof->conjecture;
    return json_pack("{ss ss? ss? sb so ss ss sb so}", "game", game, "claim", c->claim.text,
                     "where", c->where.text, "misere", c->is_misere, c->family ? "family" : "rules",
                     c->family ? family_json(c) : rules_json(c), "values", value_names[c->values],
                     "numeration", proof->used.name, "permutes",
                     c->permutes && c->automaton.states == 0, "automaton",
                     c->automaton.states > 0 ? sg_automaton_json(&c->automaton) : json_null());
}

static void state_rules(json_t *rules, bool is_misere, sg_buffer *text)
{
    const char *exists = sg_json_text_at(rules, "exists");
    const char *terminal = sg_json_text_at(rules, "terminal");
    json_int_t blocking = sg_json_integer_at(rules, "blocking");
    sg_buffer_print(
        text, "A position is %" JSON_INTEGER_FORMAT " integers from 0%s, called x, y, z or h[i].\n",
        sg_json_integer_at(rules, "heaps"),
        json_is_true(json_object_get(rules, "sorted")) ? ", in ascending order" : "");
    if (strcmp(exists, "true") != 0)
        sg_buffer_print(text, "They must satisfy\n\n    %s\n\n", exists);
    sg_buffer_print(
        text, "A move leads to any position below, for any values from 0 of the other names.\n\n");
    size_t i, j;
    json_t *move, *target;
    json_array_foreach (json_object_get(rules, "moves"), i, move) {
        json_array_foreach (json_object_get(move, "to"), j, target)
            sg_buffer_print(text, "%s%s", j > 0 ? ", " : "    ", json_string_value(target));
        sg_buffer_print(text, "   where %s\n", sg_json_text_at(move, "where"));
    }
    if (strcmp(terminal, "false") != 0)
        sg_buffer_print(text, "\nThere is no move from a position at which\n\n    %s\n", terminal);
    sg_buffer_print(text, "\nA player without a move %s.\n", is_misere ? "wins" : "loses");
    if (blocking > 1)
        sg_buffer_print(text,
                        "Any other position is P when fewer than %" JSON_INTEGER_FORMAT
                        " of its options are.\n",
                        blocking);
}

static void state_theorem(const sg_conjecture *c, json_t *claim, sg_buffer *text)
{
    const char *values = c->values == SG_OF_OUTCOMES ? "outcomes" : "Grundy values";
    sg_buffer_print(text, "# A theorem\n\nThe game is\n\n    %s\n\n",
                    sg_json_text_at(claim, "game"));
    if (c->family) {
        sg_buffer_print(
            text,
            "A move takes a member of that set from one heap, and a player without a move %s.\n"
            "For all integers from 0 at which\n\n    %s\n\nthe least period and preperiod of the "
            "%s satisfy\n\n",
            c->is_misere ? "wins" : "loses",
            sg_json_text_at(json_object_get(claim, "family"), "domain"), values);
    } else {
        state_rules(json_object_get(claim, "rules"), c->is_misere, text);
        if (c->where.text)
            sg_buffer_print(text, "\nConsider the positions at which\n\n    %s\n", c->where.text);
        sg_buffer_print(
            text,
            c->claim.text ? "\nAt every %sposition\n\n"
                          : "\nAt every %sposition, the automaton below gives the %s.\n",
            c->where.text ? "such " : "", c->values == SG_OF_OUTCOMES ? "outcome" : "Grundy value");
    }
    if (c->claim.text)
        sg_buffer_print(text, "    %s\n", c->claim.text);
    sg_buffer_print(text, "\nExpressions are Lua's, on the integers. P says that the player to "
                          "move loses, and G is the Grundy\nvalue.\n\n"
                          "## Checking it\n\n    ./check\n\nexits with 0 exactly if the claim in "
                          "`claim.json` follows from the rules there. It needs Python 3\n"
                          "and MONA (`mona` on Debian), which decides sentences about automata. "
                          "Its first lines give the argument.\n");
    if (c->automaton.states > 0)
        sg_buffer_print(text,
                        "\n## The automaton\n\nIt reads a position%s in the numeration %s, a "
                        "column of digits at a time, from\n"
                        "the least significant. %s\n`automaton.dot` draws it, and `automaton.txt` "
                        "is in Walnut's format.\n",
                        c->values == SG_OF_OUTCOMES ? ""
                        : c->values == SG_OF_VALUES ? " and a value"
                                                    : " and 2 to the power of a value",
                        c->automaton.numeration->name,
                        c->family ? "A position is a heap and then the parameters. Only the first "
                                    "heaps of each game count."
                        : c->values == SG_OF_OUTCOMES
                            ? "It accepts the P-positions."
                            : "It accepts each position with its Grundy value.");
}

static sg_short_text seal_of(const char *claim)
{
    sg_short_text seal;
    snprintf(seal.text, sizeof seal.text, "%016" PRIx64 "\n",
             sg_hash_bytes(0, claim, strlen(claim)));
    return seal;
}

/* The automaton's many numbers go on one line. */
static void write_claim(json_t *claim, sg_buffer *text)
{
    const char *key, *separator = "{";
    json_t *value;
    json_object_foreach (claim, key, value) {
        size_t layout = strcmp(key, "automaton") == 0 ? JSON_COMPACT : JSON_INDENT(1);
        sg_buffer_print(text, "%s\n\"%s\": ", separator, key);
        sg_json_print(text, value, JSON_ENCODE_ANY | layout);
        separator = ",";
    }
    sg_buffer_print(text, "\n}\n");
}

sg_status sg_proof_certificate(const sg_proof *proof, const char *game, sg_buffer *files,
                               sg_arena *arena, sg_error *error)
{
    const sg_conjecture *c = proof->conjecture;
    json_t *claim = claim_json(proof, game);
    SG_TRY(sg_json_own(claim, arena, error));
    write_claim(claim, &files[SG_CLAIM_FILE]);
    state_theorem(c, claim, &files[SG_README_FILE]);
    sg_buffer_print(&files[SG_CHECK_FILE], "%s", sg_checker_automata);
    if (c->automaton.states > 0) {
        sg_automaton_write_dot(&c->automaton, &files[SG_DOT_FILE]);
        sg_automaton_write_walnut(&c->automaton, &files[SG_WALNUT_FILE]);
    }
    sg_short_text seal = seal_of(sg_buffer_text(&files[SG_CLAIM_FILE]));
    if (proof->finding == SG_PROVED)
        sg_buffer_print(&files[SG_SEAL_FILE], "%s", seal.text);
    return SG_OK;
}

/* A position as the letters that an automaton reads, without any value's digits. */
static sg_status spell_position(const sg_numeration *numeration, int heaps, bool is_sorted,
                                const char *position, sg_arena *arena, sg_buffer *letters,
                                sg_error *error)
{
    sg_buffer *digits;
    SG_TRY(sg_buffers_new(&digits, (uint64_t)heaps, arena, error));
    uint64_t longest = 0;
    for (int i = 0; i < heaps; i++) {
        size_t length = strcspn(position, ",");
        if ((position[length] == ',') != (i + 1 < heaps))
            return sg_fail(error, SG_BAD_INPUT, "a position of that game has %d number%s", heaps,
                           heaps > 1 ? "s, with commas between them" : "");
        SG_TRY(sg_digits_of_decimal(numeration, position, length, &digits[i], error));
        longest = sg_max(longest, digits[i].size);
        position += length + 1;
    }
    for (int i = 0; i < heaps; i++)
        SG_TRY(sg_buffer_pad(&digits[i], longest, error));
    SG_TRY(sg_buffer_pad(letters, longest, error));
    for (int i = 0; i < heaps; i++) {
        int place = is_sorted ? 0 : i; /* the number of smaller heaps */
        for (int j = 0; is_sorted && j < heaps; j++) {
            const uint8_t *a = digits[j].data, *b = digits[i].data;
            uint64_t top = longest;
            while (top > 0 && a[top - 1] == b[top - 1])
                top--;
            place += top > 0 ? a[top - 1] < b[top - 1] : j < i;
        }
        for (uint64_t k = 0; k < longest; k++)
            ((uint8_t *)letters->data)[k] |=
                (uint8_t)(((uint8_t *)digits[i].data)[k] << (place * numeration->bits));
    }
    return SG_OK;
}

/* The digits of the one value with which the position is accepted. If there is one, it has fewer
 * digits beyond the position's than the automaton has states. */
static sg_status find_value(const sg_automaton *a, sg_buffer *letters, sg_arena *arena,
                            sg_buffer *digits, bool *found, sg_error *error)
{
    uint64_t length = letters->size + a->states;
    unsigned shift = (unsigned)((a->arity - 1) * a->numeration->bits);
    uint8_t *way; /* by place and state: 1 more than a digit that leads on to acceptance, or 0 */
    SG_NEW(arena, way, (length + 1) * a->states, error);
    SG_TRY(sg_buffer_pad(letters, length, error));
    const uint8_t *letter = letters->data;
    for (uint32_t state = 0; state < a->states; state++)
        way[length * a->states + state] = a->accepts[state];
    for (uint64_t place = length; place-- > 0;)
        for (uint32_t state = 0; state < a->states; state++)
            for (unsigned digit = (unsigned)a->numeration->largest_digit + 1; digit-- > 0;)
                if (way[(place + 1) * a->states +
                        sg_automaton_next(a, state, letter[place] | digit << shift)])
                    way[place * a->states + state] = (uint8_t)(digit + 1);
    *found = way[0];
    for (uint32_t place = 0, state = 0; *found && place < length; place++) {
        unsigned digit = way[(uint64_t)place * a->states + state] - 1U;
        SG_TRY(sg_buffer_pad(digits, digit ? place + 1 : 0, error));
        if (digit)
            ((uint8_t *)digits->data)[place] = (uint8_t)digit;
        state = sg_automaton_next(a, state, letter[place] | digit << shift);
    }
    return SG_OK;
}

static sg_status answer(const sg_automaton *a, const char *values, sg_buffer *letters,
                        sg_arena *arena, json_t *result, sg_error *error)
{
    SG_SCOPED_BUFFER digits = {0}, decimal = {0};
    uint32_t state = 0;
    if (strcmp(values, value_names[SG_OF_OUTCOMES]) == 0) {
        for (uint64_t place = 0; place < letters->size; place++)
            state = sg_automaton_next(a, state, ((const uint8_t *)letters->data)[place]);
        json_object_set_new(result, "outcome", json_string(a->accepts[state] ? "P" : "N"));
        return SG_OK;
    }
    bool found;
    int64_t small;
    SG_TRY(find_value(a, letters, arena, &digits, &found, error));
    if (!found)
        return sg_fail(error, SG_BAD_INPUT, "the game has no such position");
    if (strcmp(values, value_names[SG_OF_POWERS]) == 0)
        sg_buffer_print(&decimal, "%" PRIu64, digits.size - 1);
    else
        SG_TRY(sg_digits_to_decimal(a->numeration, &digits, &decimal, error));
    const char *value = sg_buffer_text(&decimal);
    json_object_set_new(result, "outcome", json_string(strcmp(value, "0") == 0 ? "P" : "N"));
    json_object_set_new(result, "grundy",
                        sg_parse_integer(value, strlen(value), &small, &(sg_error){0}) == SG_OK
                            ? json_integer(small)
                            : json_string(value));
    return SG_OK;
}

sg_status sg_certificate_query(const char *text, const char *seal, const char *position,
                               sg_arena *arena, json_t *result, sg_error *error)
{
    if (strcmp(seal, seal_of(text).text) != 0)
        return sg_fail(error, SG_BAD_INPUT,
                       "its claim.json is not the one that was proved; run prove again");
    json_t *claim = json_loads(text, 0, NULL), *stored;
    SG_TRY(sg_json_own(claim, arena, error));
    const char *name, *values, *game, *exists;
    int heaps, is_sorted;
    if (json_unpack(claim, "{ss ss ss so s{si sb ss}}", "game", &game, "numeration", &name,
                    "values", &values, "automaton", &stored, "rules", "heaps", &heaps, "sorted",
                    &is_sorted, "exists", &exists) != 0 ||
        !json_is_object(stored))
        return sg_fail(error, SG_BAD_INPUT,
                       "it has no automaton for one game; run prove without --claim");
    sg_numeration numeration;
    SG_TRY(sg_numeration_parse(name, &numeration, error));
    bool of_outcomes = strcmp(values, value_names[SG_OF_OUTCOMES]) == 0;
    sg_automaton automaton = {&numeration, .arity = heaps + !of_outcomes};
    SG_TRY(sg_automaton_read(stored, &automaton, arena, error));
    SG_SCOPED_BUFFER letters = {0};
    SG_TRY(spell_position(&numeration, heaps, is_sorted, position, arena, &letters, error));
    json_object_update_new(result, json_pack("{ss s[s]}", "game", game, "position", position));
    SG_TRY(answer(&automaton, values, &letters, arena, result, error));
    json_object_set_new(result, "source", json_string("automaton"));
    if (strcmp(exists, "true") != 0)
        json_object_set_new(result, "provided", json_string(exists));
    return SG_OK;
}
