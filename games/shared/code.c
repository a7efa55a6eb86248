#include "games/shared/code.h"

#include "engine/base/integer.h"
#include "engine/game/moves.h"

#include <ctype.h>
#include <string.h>

static const char symbols[] = "0123456789abcdef";

static void list_remainders(const sg_code *code, unsigned digit, int64_t rest, sg_options *options)
{
    if (digit & SG_LEAVES_NONE && rest == 0)
        sg_option(options, &rest);
    if (digit & SG_LEAVES_ONE && rest > 0)
        sg_option(options, &rest);
    for (int64_t a = 1;
         digit & SG_LEAVES_TWO && 2 * a + code->unequal <= rest && options->status == SG_OK; a++)
        sg_option_sum(options, (int64_t[]){a, rest - a}, 2);
    for (int64_t a = 1; digit & SG_LEAVES_THREE && 3 * a <= rest && options->status == SG_OK; a++)
        for (int64_t b = a; a + 2 * b <= rest; b++)
            sg_option_sum(options, (int64_t[]){a, b, rest - a - b}, 3);
}

void sg_code_options(const sg_game *game, const int64_t *heap, sg_options *options)
{
    const sg_code *code = game->rules;
    for (int64_t taken = 0; taken <= code->last && taken <= *heap; taken++)
        list_remainders(code, code->digit[taken], *heap - taken, options);
}

/* For a code that never splits. */
static void declare(const sg_game *game, sg_moves *moves)
{
    static const char *const rests[] = {
        [SG_LEAVES_NONE] = "==", [SG_LEAVES_ONE] = ">", [SG_LEAVES_NONE | SG_LEAVES_ONE] = ">="};
    const sg_code *code = game->rules;
    for (unsigned taken = 1; taken <= code->last; taken++)
        if (code->digit[taken] != 0)
            sg_moves_add(moves, sg_moves_text(moves, "n - %u", taken),
                         sg_moves_text(moves, "n %s %u", rests[code->digit[taken]], taken));
}

static uint64_t leaves(const sg_game *game, uint64_t taken)
{
    const sg_code *code = game->rules;
    return taken <= code->last ? code->digit[taken] : 0;
}

/* What follows the point at the start of the text, or NULL. Papers often raise the point. */
static const char *after_point(const char *text)
{
    static const char *const points[] = {".", "\u00b7", "\u2022", "\u22c5", "\u2219"};
    for (size_t i = 0; i < SG_COUNT_OF(points); i++)
        if (strncmp(text, points[i], strlen(points[i])) == 0)
            return text + strlen(points[i]);
    return NULL;
}

static sg_status read_digit(char symbol, unsigned base, uint8_t *digit, sg_error *error)
{
    const char *found = strchr(symbols, tolower((unsigned char)symbol));
    if (!found || found >= symbols + base)
        return sg_fail(error, SG_BAD_INPUT, "a digit must be from 0 to %c%s", symbols[base - 1],
                       found ? "; hexadecimal:CODE takes larger ones" : "");
    *digit = (uint8_t)(found - symbols);
    return SG_OK;
}

static sg_status read_code(const char *text, unsigned base, sg_code *code, sg_error *error)
{
    const char *digits = after_point(text);
    if (!digits && (digits = after_point(text + 1)))
        SG_TRY(read_digit(*text, base, &code->digit[0], error));
    if (!digits || (*digits == '\0' && digits == after_point(text)))
        return sg_fail(error, SG_BAD_INPUT,
                       "a code has at most one digit, a point, and more digits, as in 0.07");
    if (code->digit[0] & (SG_LEAVES_NONE | SG_LEAVES_ONE))
        return sg_fail(error, SG_BAD_INPUT,
                       "a move that removes nothing must split the heap, so the digit before the "
                       "point is %s",
                       base == 8 ? "0 or 4" : "0, 4, 8 or c");
    if (strlen(digits) > SG_LAST_PLACE)
        return sg_fail(error, SG_BAD_INPUT, "a code has at most %d digits after the point",
                       SG_LAST_PLACE);
    for (unsigned place = 1; digits[place - 1]; place++) {
        SG_TRY(read_digit(digits[place - 1], base, &code->digit[place], error));
        if (code->digit[place] != 0)
            code->last = place;
    }
    return SG_OK;
}

static bool can_split(const sg_code *code)
{
    unsigned digits = 0;
    for (unsigned place = 0; place <= code->last; place++)
        digits |= code->digit[place];
    return digits & (SG_LEAVES_TWO | SG_LEAVES_THREE);
}

sg_status sg_code_open(const sg_opening *opening, unsigned base, sg_game *game)
{
    sg_error *error = opening->error;
    const char *name = opening->spec->name, *text = sg_spec_take(opening->spec, NULL);
    if (!text)
        return sg_fail(error, SG_BAD_INPUT, "%s needs a code, as in %s:0.07", name, name);
    sg_code *code;
    SG_NEW(opening->arena, code, 1, error);
    SG_TRY(sg_prefixed(read_code(text, base, code, error), error, "%s:%.60s: ", name, text));
    char digits[SG_LAST_PLACE + 1] = "";
    for (unsigned place = 1; place <= sg_max(code->last, 1); place++)
        digits[place - 1] = symbols[code->digit[place]];
    sg_spec_write(opening->spec, "%c.%s", symbols[code->digit[0]], digits);
    *game = (sg_game){.rules = code,
                      .dimensions = 1,
                      .options = sg_code_options,
                      .splits = can_split(code),
                      .declare = can_split(code) ? NULL : declare,
                      .period = {.leaves = leaves, .reach = code->last}};
    return SG_OK;
}
