/* Substring removal. A table holds every string up to a length. When the sides stay apart, a query
 * needs only the intervals of its own strings, and plays on those (solvers/intervals). */
#include "engine/solvers/generic/intervals/intervals.h"
#include "games/catalogue.h"
#include "games/shared/words.h"

#include <string.h>

enum { EQUAL, PALINDROME, BALANCED, SINGLE, ANY };

static bool is_removable(int kind, const int8_t *letter, int length)
{
    int matched = 0, bs = 0;
    switch (kind) {
    case EQUAL:
        return memcmp(letter, letter + 1, (size_t)length - 1) == 0;
    case PALINDROME:
        while (2 * matched < length && letter[matched] == letter[length - 1 - matched])
            matched++;
        return 2 * matched >= length;
    case BALANCED:
        for (int i = 0; i < length; i++)
            bs += letter[i];
        return 2 * bs == length;
    default:
        return kind == ANY || length == 1;
    }
}

/* The sum of the sides that are not empty, or one empty side. In both kinds of position the length
 * comes first. */
static void leave_sides(const int64_t sides[4], sg_options *options)
{
    sg_option_sum(options, sides[0] > 0 ? sides : sides + 2, sides[0] > 0 && sides[2] > 0 ? 2 : 1);
}

static void substring_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    int kind = ((const sg_words *)game->rules)->deletes;
    sg_word word;
    sg_word_spell(game, from, &word);
    for (int first = 0; first < word.length; first++)
        for (int end = first + 1; end <= word.length; end++) {
            if (!is_removable(kind, word.letter + first, end - first))
                continue;
            int after = word.length - end;
            int64_t left = word.prefix[first], right = sg_word_digits(&word, end, word.length);
            if (game->splits)
                leave_sides((int64_t[]){first, left, after, right}, options);
            else
                sg_option(options, (int64_t[]){first + after, left * word.power[after] + right});
        }
}

/* The rules in a query of the split game. */
typedef struct {
    sg_intervals intervals;
    const char *text; /* the strings, each with its terminator */
    uint64_t longest;
} queried;

static bool is_interval(const sg_game *game, const int64_t *interval)
{
    const queried *q = game->rules;
    size_t length = (size_t)interval[SG_INTERVAL_LENGTH];
    return strnlen(q->text + interval[SG_INTERVAL_FIRST], length) == length;
}

/* A right side that spells a prefix is named as that prefix, so that a move is listed once. */
static void interval_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    const queried *q = game->rules;
    int64_t first = from[SG_INTERVAL_FIRST], end = first + from[SG_INTERVAL_LENGTH];
    for (int64_t i = first; i < end; i++)
        for (const uint16_t *j = q->intervals.ends + q->intervals.first_cut[i]; *j <= end; j++) {
            bool is_prefix =
                i == first && memcmp(q->text + first, q->text + *j, (size_t)(end - *j)) == 0;
            leave_sides((int64_t[]){i - first, first, end - *j, is_prefix ? first : *j}, options);
        }
}

static sg_status lay_out_intervals(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                                   sg_space *space, sg_error *error)
{
    (void)bounds, (void)arena;
    const queried *q = game->rules;
    return sg_space_box(space, SG_INTERVAL_DIMENSIONS,
                        (uint64_t[]){q->longest + 1, (uint64_t)q->intervals.length + 1}, error);
}

static sg_status parse_interval(const sg_game *game, const char *text, sg_buffer *parts,
                                sg_error *error)
{
    const queried *q = game->rules;
    const char *found = memmem(q->text, (size_t)q->intervals.length, text, strlen(text));
    if (!found)
        return sg_fail(error, SG_BAD_INPUT, "'%.60s' is no part of the strings in play", text);
    int64_t interval[] = {(int64_t)strlen(text), found - q->text};
    return sg_buffer_put(parts, interval, sizeof interval, error);
}

static void print_interval(const sg_game *game, const int64_t *interval, sg_buffer *text)
{
    sg_buffer_print(text, "%.*s", (int)interval[SG_INTERVAL_LENGTH],
                    ((const queried *)game->rules)->text + interval[SG_INTERVAL_FIRST]);
}

static sg_status list_cuts(queried *q, int kind, sg_arena *arena, sg_error *error)
{
    uint64_t length = (uint64_t)q->intervals.length;
    int8_t *letter;
    char *telling;
    uint32_t *first_cut;
    sg_buffer *ends;
    SG_NEW(arena, letter, length + 1, error);
    SG_NEW(arena, telling, length + 1, error);
    SG_NEW(arena, first_cut, length + 1, error);
    SG_TRY(sg_buffers_new(&ends, 1, arena, error));
    for (uint64_t i = 0; i < length; i++) {
        letter[i] = (int8_t)(q->text[i] == 'b');
        telling[i] = (char)(letter[i] && (kind == SINGLE || kind == ANY) ? 'a' : q->text[i]);
    }
    for (int first = 0; first < (int)length; first++) {
        first_cut[first] = (uint32_t)(ends->size / sizeof(uint16_t));
        for (int end = first + 1; q->text[end - 1] != '\0'; end++)
            if (is_removable(kind, letter + first, end - first))
                sg_buffer_append(ends, &(uint16_t){(uint16_t)end}, sizeof(uint16_t));
        sg_buffer_append(ends, &(uint16_t){UINT16_MAX}, sizeof(uint16_t));
    }
    q->intervals = (sg_intervals){(int)length, telling, first_cut, ends->data};
    return sg_buffer_status(ends, error);
}

static sg_status focus_on_intervals(sg_game *game, char *const *texts, int count, sg_arena *arena,
                                    sg_error *error)
{
    const sg_words *words = game->rules;
    queried *q;
    char *text;
    uint64_t letters = 0;
    SG_NEW(arena, q, 1, error);
    for (int i = 0; i < count; i++) {
        SG_TRY(sg_string_check(words->alphabet, texts[i], error));
        letters += strlen(texts[i]) + (i > 0);
        q->longest = sg_max(q->longest, strlen(texts[i]));
    }
    if (letters > SG_LONGEST_TEXT)
        return sg_fail(error, SG_BAD_INPUT,
                       "a query may have %d letters in all, counting one between strings",
                       SG_LONGEST_TEXT);
    SG_NEW(arena, text, letters + 1, error);
    q->text = text;
    q->intervals.length = (int)letters;
    for (int i = 0; i < count; i++)
        text = stpcpy(text, texts[i]) + 1;
    *game = (sg_game){.canonical = game->canonical,
                      .rules = q,
                      .dimensions = SG_INTERVAL_DIMENSIONS,
                      .options = interval_options,
                      .domain = {SG_STATES, .lay_out = lay_out_intervals, .exists = is_interval},
                      .splits = true,
                      .notation = {.parse = parse_interval, .print = print_interval},
                      .fast.methods = {{&sg_interval_solver, &q->intervals}}};
    return list_cuts(q, words->deletes, arena, error);
}

static sg_status open_substring(const sg_opening *opening, sg_game *game)
{
    sg_words *words;
    int joins;
    SG_NEW(opening->arena, words, 1, opening->error);
    sg_words_open(words, 2, game);
    SG_TRY(sg_spec_choice(opening->spec, "remove", "equal|palindrome|balanced|single|any",
                          &words->deletes, opening->error));
    SG_TRY(sg_spec_choice(opening->spec, "sides", "split|join", &joins, opening->error));
    game->options = substring_options;
    game->splits = !joins;
    if (game->splits)
        game->domain.focus = focus_on_intervals;
    return SG_OK;
}

const sg_family sg_substring_families[] = {
    {
        .name = "substring",
        .title = "Substring game",
        .synopsis = "substring[:remove=equal|palindrome|balanced|single|any,sides=split|join]",
        .summary = "cut a stretch of a given kind out of a string",
        .rules = "From a string of a and b, delete one or more neighbouring letters: equal ones, "
                 "a palindrome, as many a as b, a single letter, or any. With split, the two sides "
                 "go on as separate games, and a query may have 4000 letters. With join they "
                 "close up. These rules are proposed, to make a loose popular description "
                 "precise; they are not a standard game.",
        .position = "the string, as in abba",
        .example = "solve substring:remove=equal,sides=split --to 10",
        .source = "a programming puzzle, with proposed rules",
        .open = open_substring,
    },
    {0},
};
