#include "games/shared/words.h"

#include <inttypes.h>
#include <string.h>

void sg_word_spell(const sg_game *game, const int64_t *string, sg_word *word)
{
    const sg_words *words = game->rules;
    word->power = words->power;
    word->length = (int)string[SG_STRING_LENGTH];
    word->prefix[word->length] = string[SG_STRING_DIGITS];
    for (int i = word->length; i-- > 0;) {
        word->letter[i] = (int8_t)(word->prefix[i + 1] % words->letters);
        word->prefix[i] = word->prefix[i + 1] / words->letters;
    }
}

/* A subsequence is read from its last letter, each taken as late in the whole string as it can be.
 * That makes the distinct ones the nodes of a tree, which are numbered depth first. */
typedef struct {
    const sg_words *words;
    /* With so many first letters unused: how many remain once this one is taken, or -1, and the
     * nodes of the present subtree that come before that child. */
    struct {
        int unused;
        uint64_t before;
    } take[SG_LONGEST_WORD + 1][SG_MOST_LETTERS];
} subsequences;

static uint64_t rank_subsequence(const sg_space *space, const int64_t *string)
{
    const subsequences *tree = space->data;
    uint64_t index = 0, digits = (uint64_t)string[SG_STRING_DIGITS];
    uint64_t letters = (uint64_t)tree->words->letters;
    int unused = (int)tree->words->whole[SG_STRING_LENGTH];
    for (int64_t i = 0; i < string[SG_STRING_LENGTH] && unused >= 0; i++, digits /= letters) {
        index += tree->take[unused][digits % letters].before;
        unused = tree->take[unused][digits % letters].unused;
    }
    return unused < 0 || digits > 0 ? SG_OUTSIDE : index;
}

static void unrank_subsequence(const sg_space *space, uint64_t index, int64_t *string)
{
    const subsequences *tree = space->data;
    int64_t length = 0, digits = 0;
    for (int64_t unused = tree->words->whole[SG_STRING_LENGTH]; index > 0; length++) {
        int64_t letter = tree->words->letters - 1;
        while (tree->take[unused][letter].before > index)
            letter--;
        digits += letter * tree->words->power[length];
        index -= tree->take[unused][letter].before;
        unused = tree->take[unused][letter].unused;
    }
    string[SG_STRING_LENGTH] = length;
    string[SG_STRING_DIGITS] = digits;
}

static sg_status lay_out_subsequences(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                                      sg_space *space, sg_error *error)
{
    (void)bounds;
    subsequences *tree;
    SG_NEW(arena, tree, 1, error);
    tree->words = game->rules;
    sg_word whole;
    sg_word_spell(game, tree->words->whole, &whole);
    uint64_t nodes[SG_LONGEST_WORD + 1] = {0};
    for (int unused = 0; unused <= whole.length; unused++) {
        nodes[unused] = 1;
        for (int letter = 0; letter < tree->words->letters; letter++) {
            int place = unused - 1;
            while (place >= 0 && whole.letter[place] != letter)
                place--;
            tree->take[unused][letter].unused = place;
            tree->take[unused][letter].before = nodes[unused];
            nodes[unused] += place >= 0 ? nodes[place] : 0;
        }
    }
    *space = (sg_space){.dimensions = SG_STRING_DIMENSIONS,
                        .rank = rank_subsequence,
                        .unrank = unrank_subsequence,
                        .data = tree};
    return sg_space_set_count(space, nodes[whole.length], error);
}

static sg_status parse(const sg_game *game, const char *text, sg_buffer *parts, sg_error *error)
{
    const sg_words *words = game->rules;
    SG_TRY(sg_string_check(words->alphabet, text, error));
    if (words->letters > 1 && strlen(text) > (size_t)words->longest)
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.20s...' has %zu letters, and a table of %s can hold at most %" PRId64,
                       text, strlen(text), game->canonical, words->longest);
    return sg_string_append(words->alphabet, text, strlen(text), parts, error);
}

static sg_status focus(sg_game *game, char *const *texts, int count, sg_arena *arena,
                       sg_error *error)
{
    const sg_words *all = game->rules;
    if (count != 1 || all->letters == 1)
        return SG_OK;
    sg_words *words;
    SG_SCOPED_BUFFER whole = {0};
    SG_NEW(arena, words, 1, error);
    SG_TRY(parse(game, texts[0], &whole, error));
    *words = *all;
    memcpy(words->whole, whole.data, sizeof words->whole);
    game->rules = words;
    game->domain.lay_out = lay_out_subsequences;
    return SG_OK;
}

void sg_words_open(sg_words *words, int64_t letters, sg_game *game)
{
    *words = (sg_words){.letters = letters, .power = {1}};
    for (int i = 0; i < letters; i++)
        words->alphabet[i] = (char)('a' + i);
    for (int64_t *power = words->power;
         words->longest < SG_LONGEST_WORD && *power <= INT64_MAX / letters; power++) {
        power[1] = *power * letters;
        words->longest++;
    }
    *game = sg_string_game(words->alphabet, NULL, words);
    game->domain.focus = focus;
    game->notation.parse = parse;
}
