#include "analysis/sweep/pattern.h"

#include "analysis/sweep/ends.h"
#include "engine/game/modifiers.h"
#include "engine/game/spec.h"

#include <inttypes.h>

/* A LITERAL is a number that reaches the game as typed, because 0.07 is a code. */
typedef enum { PUNCTUATION, TEXT, LITERAL, COMPUTED, MEMBERS } piece_kind;

typedef struct {
    const char *lead; /* the punctuation before it */
    bool ends_range;
    piece_kind kind;
    const char *text;
    sg_arithmetic value;
    int subset;
    int list; /* that its numbers belong to */
} piece;

typedef struct {
    sg_pattern *pattern;
    const sg_vocabulary *scope;
    sg_arena *arena;
    sg_error *error;
    int list; /* of the argument in hand */
} parser;

static sg_status add(const parser *p, piece added)
{
    if (!added.lead || !added.text)
        return SG_NO_MEMORY;
    added.ends_range = *added.lead == '.';
    added.list = added.kind == PUNCTUATION ? -1 : p->list;
    p->pattern->numeric = p->pattern->numeric && added.kind != TEXT;
    return sg_buffer_put(&p->pattern->pieces, &added, sizeof added, p->error);
}

static sg_status add_text(const parser *p, const char *lead, const char *text)
{
    return add(p, (piece){.lead = lead, .kind = TEXT, .text = text});
}

static sg_status add_punctuation(const parser *p, const char *lead, const char *text)
{
    return add(p, (piece){.lead = lead, .kind = PUNCTUATION, .text = text});
}

static char *part(const parser *p, const char *text, size_t length)
{
    return sg_arena_print(p->arena, p->error, "%.*s", (int)length, text);
}

static sg_status add_number(const parser *p, const char *lead, const char *text)
{
    piece number = {.lead = lead, .kind = COMPUTED, .text = text};
    number.subset = sg_vocabulary_find(p->scope, text, strlen(text));
    if (number.subset >= 0 && p->pattern->ranges->variable[number.subset].kind == SG_SUBSET &&
        *lead != '.') {
        number.kind = MEMBERS;
        return add(p, number);
    }
    sg_status status = sg_arithmetic_parse(text, p->scope, p->arena, &number.value, p->error);
    if (status != SG_OK && (status != SG_BAD_INPUT || sg_vocabulary_search(p->scope, text)))
        return status;
    if (status != SG_OK)
        number.kind = TEXT;
    else if (number.value.tree.root->kind == SG_NODE_INTEGER && !strpbrk(text, "+( \t"))
        number.kind = LITERAL;
    return add(p, number);
}

/* Text that the game itself must understand, such as a formula, gets the values of its variables.
 */
static sg_status add_formula(const parser *p, const char *lead, const char *gap, const char *text)
{
    for (const char *found; (found = sg_vocabulary_search(p->scope, text)); lead = "") {
        const char *name = part(p, found, sg_name_length(found));
        if (!name)
            return SG_NO_MEMORY;
        SG_TRY(add_text(p, lead, part(p, text, (size_t)(found - text))));
        SG_TRY(add_number(p, gap, name));
        text = found + strlen(name);
    }
    return add_text(p, lead, text);
}

static sg_status add_range(const parser *p, const char *lead, const char *text)
{
    sg_ends span;
    SG_TRY(sg_ends_split(text, p->arena, &span, p->error));
    if (span.ends == 1)
        return add_number(p, lead, text);
    sg_arithmetic first;
    if (sg_vocabulary_search(p->scope, span.end[0]))
        SG_TRY(sg_arithmetic_parse(span.end[0], p->scope, p->arena, &first, p->error));
    SG_TRY(add_number(p, lead, span.end[0]));
    return add_number(p, "..", span.end[1]);
}

/* One item in parentheses is a tuple too if it is a range or a subset. */
static bool is_tuple(const parser *p, const char *text)
{
    if (text[0] != '(')
        return false;
    size_t length = sg_argument_length(++text);
    int variable = sg_vocabulary_find(p->scope, text, length);
    bool is_list = strstr(text, "..") || (variable >= 0 && p->scope->lists >> variable & 1);
    return text[length] == ',' || (is_list && strcmp(text + length, ")") == 0);
}

static sg_status add_tuple(const parser *p, const char *lead, const char *text)
{
    SG_TRY(add_punctuation(p, lead, ""));
    for (lead = "("; *text == '(' || *text == ','; lead = *text == ',' ? "," : ")+(") {
        size_t length = sg_argument_length(++text);
        const char *item = part(p, text, length);
        SG_TRY(item ? add_range(p, lead, item) : SG_NO_MEMORY);
        text += length;
        if (strncmp(text, ")+(", strlen(")+(")) == 0) /* a ray's offset, and then its direction */
            text += strlen(")+");
    }
    return (strcmp(text, ")") == 0 ? add_punctuation : add_text)(p, "", text);
}

static bool is_arithmetic(const parser *p, const char *text)
{
    sg_arithmetic unused;
    return text && sg_arithmetic_parse(text, p->scope, p->arena, &unused, p->error) == SG_OK;
}

/* The sides of a grid are cut at the x that leaves two expressions. */
static sg_status add_sides(const parser *p, const char *lead, const char *text)
{
    for (const char *x = text; !is_arithmetic(p, text) && (x = strchr(x, 'x')); x++) {
        const char *rows = part(p, text, (size_t)(x - text));
        if (is_arithmetic(p, rows) && is_arithmetic(p, x + 1)) {
            SG_TRY(add_number(p, lead, rows));
            return add_number(p, "x", x + 1);
        }
    }
    return add_number(p, lead, text);
}

static sg_status add_argument(const parser *p, const char *lead, const sg_argument *argument)
{
    const char *text = argument->value;
    if (argument->key) {
        SG_TRY(add_punctuation(p, lead, argument->key));
        lead = "=";
    }
    if (is_tuple(p, text))
        return add_tuple(p, lead, text);
    if (argument->key && !strstr(text, "..") && sg_name_length(text) < strlen(text) &&
        !is_arithmetic(p, text))
        return add_formula(p, lead, "", text);
    return add_range(p, lead, text);
}

/* In a condition, a blank keeps the sign of a value from joining the operator before it. */
static sg_status add_modifier(const parser *p, const char *text)
{
    static const char terminal[] = " --terminal=", blocking[] = " --blocking=";
    if (strncmp(text, blocking, strlen(blocking)) == 0) {
        SG_TRY(add_text(p, "", blocking));
        return add_number(p, "", text + strlen(blocking));
    }
    if (strncmp(text, terminal, strlen(terminal)) != 0)
        return add_text(p, "", text);
    text += strlen(terminal);
    for (int i = 0; i < p->scope->count; i++)
        SG_TRY(sg_prefixed(sg_terminal_allows(text, p->scope->name[i], p->error), p->error,
                           "--terminal: "));
    return add_formula(p, terminal, " ", text);
}

/* How many of the keys come before this one in the alphabet. */
static int place_of_key(const sg_spec *spec, const char *key)
{
    int place = 0;
    for (int i = 0; i < spec->count; i++)
        place += spec->arguments[i].key && strcmp(spec->arguments[i].key, key) < 0;
    return place;
}

sg_status sg_pattern_parse(const char *text, const sg_ranges *ranges, bool of_graph,
                           sg_arena *arena, sg_pattern *pattern, sg_error *error)
{
    parser p = {pattern, &ranges->scope, arena, .error = error};
    sg_spec spec;
    *pattern = (sg_pattern){.ranges = ranges, .lists = 1};
    SG_TRY(sg_buffers_own(arena, error, &pattern->pieces));
    const char *modifiers = sg_modifiers_of(text);
    text = part(&p, text, (size_t)(modifiers - text));
    SG_TRY(text ? sg_spec_parse(text, arena, &spec, error) : SG_NO_MEMORY);
    SG_TRY(add_text(&p, "", spec.name));
    pattern->numeric = true;
    for (int i = 0; i < spec.count; i++) {
        const sg_argument *argument = &spec.arguments[i];
        const char *lead = i == 0 ? ":" : ",";
        p.list = argument->key ? place_of_key(&spec, argument->key) : p.list;
        pattern->lists = p.list < pattern->lists ? pattern->lists : p.list + 1;
        SG_TRY(of_graph && !argument->key ? add_sides(&p, lead, argument->value)
                                          : add_argument(&p, lead, argument));
    }
    pattern->numeric = pattern->numeric && pattern->lists <= SG_MOST_LISTS;
    for (const char *end; *modifiers; modifiers = end) {
        end = sg_modifiers_of(modifiers + 1);
        text = part(&p, modifiers, (size_t)(end - modifiers));
        SG_TRY(text ? add_modifier(&p, text) : SG_NO_MEMORY);
    }
    return SG_OK;
}

static const piece *pieces_end(const sg_pattern *pattern)
{
    return (const piece *)pattern->pieces.data + pattern->pieces.size / sizeof(piece);
}

uint32_t sg_pattern_uses(const sg_pattern *pattern)
{
    uint32_t uses = 0;
    for (const piece *at = pattern->pieces.data; at && at < pieces_end(pattern); at++)
        if (at->kind == MEMBERS)
            uses |= 1U << at->subset;
        else if (at->kind == COMPUTED)
            uses |= at->value.uses;
    return uses;
}

static void fill_digits(const sg_ranges *ranges, const sg_choice *choice, char *text)
{
    int64_t digits[SG_MOST_MEMBERS];
    int count = sg_ranges_members(ranges, choice, ranges->scope.count - 1, digits);
    for (int i = 0; i < count && (text = strchr(text, '?')); i++)
        *text = "0123456789abcdef"[digits[i]];
}

sg_status sg_pattern_write(const sg_pattern *pattern, const sg_choice *choice, sg_buffer *text,
                           sg_error *error)
{
    /* An empty subset takes a comma with it. Any other lead passes to the piece after it. */
    const char *owed = NULL;
    for (const piece *at = pattern->pieces.data; at < pieces_end(pattern); at++) {
        int64_t numbers[SG_MOST_MEMBERS] = {0};
        int count = 1;
        if (at->kind == MEMBERS)
            count = sg_ranges_members(pattern->ranges, choice, at->subset, numbers);
        else if (at->kind == COMPUTED)
            SG_TRY(sg_arithmetic_value(&at->value, choice->value, numbers, error));
        if (owed && *at->lead != ',')
            break;
        const char *lead = owed ? owed : at->lead;
        owed = count == 0 && *lead != ',' ? lead : NULL;
        if (at->kind <= LITERAL)
            sg_buffer_print(text, "%s%s", lead, at->text);
        else
            for (int i = 0; i < count; i++)
                sg_buffer_print(text, "%s%" PRId64, i > 0 ? "," : lead, numbers[i]);
    }
    if (owed)
        return sg_fail(error, SG_BAD_INPUT,
                       "the empty subset leaves no argument; skip it, as with --where '#S > 0'");
    SG_TRY(sg_buffer_status(text, error));
    if (pattern->ranges->digits.places > 0)
        fill_digits(pattern->ranges, choice, text->data);
    return SG_OK;
}

int sg_pattern_numbers(const sg_pattern *pattern, const sg_choice *choice, int list,
                       int64_t *numbers)
{
    sg_error unused;
    int count = 0;
    const piece *end = pieces_end(pattern);
    for (const piece *at = (const piece *)pattern->pieces.data + 1; at < end; at++) {
        int64_t value;
        if (at->list != list)
            continue;
        if (at->kind == MEMBERS) {
            count += sg_ranges_members(pattern->ranges, choice, at->subset, numbers + count);
        } else if (sg_arithmetic_value(&at->value, choice->value, &value, &unused) != SG_OK) {
            return 0;
        } else if (!at->ends_range) {
            numbers[count++] = value;
        } else {
            int64_t first = numbers[count - 1];
            if (value < first || (uint64_t)value - (uint64_t)first > SG_MOST_MEMBERS)
                return 0;
            while (first < value)
                numbers[count++] = ++first;
        }
        if (count > SG_MOST_MEMBERS)
            return 0;
    }
    return count;
}
