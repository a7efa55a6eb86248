#include "engine/game/strings.h"

#include <string.h>

/* The number of strings shorter than `length`, or SG_TOO_LARGE. */
static uint64_t count_shorter(uint64_t letters, uint64_t length)
{
    if (letters == 1)
        return length;
    uint64_t count = 0;
    for (; length > 0 && count != SG_TOO_LARGE; length--)
        count = sg_size_add(sg_size_mul(count, letters), 1);
    return count;
}

static uint64_t rank_string(const sg_space *space, const int64_t *position)
{
    uint64_t letters = strlen(space->data), digits = (uint64_t)position[SG_STRING_DIGITS];
    uint64_t shorter = count_shorter(letters, (uint64_t)position[SG_STRING_LENGTH]);
    if (shorter >= space->count || digits > shorter * (letters - 1))
        return SG_OUTSIDE;
    return shorter + digits;
}

static void unrank_string(const sg_space *space, uint64_t index, int64_t *position)
{
    uint64_t letters = strlen(space->data), length = 0;
    if (letters == 1) {
        length = index;
        index = 0;
    }
    for (uint64_t of_length = 1; index >= of_length; of_length *= letters, length++)
        index -= of_length;
    position[SG_STRING_LENGTH] = (int64_t)length;
    position[SG_STRING_DIGITS] = (int64_t)index;
}

static sg_status lay_out(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                         sg_space *space, sg_error *error)
{
    (void)arena;
    const char *alphabet = game->domain.alphabet;
    if (bounds->count != 1)
        return sg_fail(error, SG_BAD_INPUT,
                       "this game needs one bound, the length of its strings; give --to N");
    uint64_t count = count_shorter(strlen(alphabet), (uint64_t)bounds->to[0] + 1);
    *space = (sg_space){.dimensions = SG_STRING_DIMENSIONS,
                        .rank = rank_string,
                        .unrank = unrank_string,
                        .data = alphabet};
    return sg_space_set_count(space, count, error);
}

static void enclose(const sg_game *game, const int64_t *string, sg_bounds *bounds)
{
    (void)game;
    if (bounds->count == 0 || bounds->to[0] < string[SG_STRING_LENGTH])
        *bounds = (sg_bounds){1, {string[SG_STRING_LENGTH]}};
}

sg_status sg_string_check(const char *alphabet, const char *text, sg_error *error)
{
    size_t sound = strspn(text, alphabet);
    if (text[sound] != '\0')
        return sg_fail(error, SG_BAD_INPUT, "'%.60s': character %zu is not one of %s", text,
                       sound + 1, alphabet);
    return SG_OK;
}

sg_status sg_string_append(const char *alphabet, const char *text, uint64_t length,
                           sg_buffer *parts, sg_error *error)
{
    uint64_t letters = strlen(alphabet), digits = 0;
    for (uint64_t i = 0; i < length; i++)
        digits = sg_size_add(sg_size_mul(digits, letters),
                             (uint64_t)(strchr(alphabet, text[i]) - alphabet));
    if (digits > INT64_MAX)
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.60s' is too long: there are 2^63 strings or more of its length", text);
    int64_t position[SG_STRING_DIMENSIONS] = {(int64_t)length, (int64_t)digits};
    return sg_buffer_put(parts, position, sizeof position, error);
}

static sg_status parse(const sg_game *game, const char *text, sg_buffer *parts, sg_error *error)
{
    SG_TRY(sg_string_check(game->domain.alphabet, text, error));
    return sg_string_append(game->domain.alphabet, text, strlen(text), parts, error);
}

void sg_string_print(const char *alphabet, const int64_t *position, sg_buffer *text)
{
    uint64_t letters = strlen(alphabet), length = (uint64_t)position[SG_STRING_LENGTH];
    uint64_t digits = (uint64_t)position[SG_STRING_DIGITS];
    char *spelt = sg_buffer_extend(text, length);
    for (; spelt && length > 0; digits /= letters)
        spelt[--length] = alphabet[digits % letters];
    sg_buffer_print(text, "%s", "");
}

static void print(const sg_game *game, const int64_t *string, sg_buffer *text)
{
    sg_string_print(game->domain.alphabet, string, text);
}

static uint64_t length_of(const sg_game *game, const int64_t *string)
{
    (void)game;
    return (uint64_t)string[SG_STRING_LENGTH];
}

sg_game sg_string_game(const char *alphabet,
                       void (*options)(const sg_game *, const int64_t *, sg_options *),
                       const void *rules)
{
    return (sg_game){
        .rules = rules,
        .dimensions = SG_STRING_DIMENSIONS,
        .options = options,
        .domain = {SG_STRINGS, lay_out, enclose, .level = length_of, .alphabet = alphabet},
        .notation = {.parse = parse, .print = print}};
}
