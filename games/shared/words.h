/* Games in which every move deletes letters from a string (engine/game/strings.h). */
#pragma once

#include "engine/game/strings.h"

enum { SG_MOST_LETTERS = 26, SG_LONGEST_WORD = 62 };

/* The game's `rules`. */
typedef struct {
    char alphabet[SG_MOST_LETTERS + 1];
    int64_t letters;
    int64_t longest;                    /* string; over one letter, any length will do */
    int64_t power[SG_LONGEST_WORD + 1]; /* of `letters` */
    int deletes; /* which letters a move may delete, in the game's own code */
    int64_t whole[SG_STRING_DIMENSIONS]; /* in a query: the string that play begins with */
} sg_words;

/* Fills in the words, over the first letters from a, and all of the game but its options. */
void sg_words_open(sg_words *words, int64_t letters, sg_game *game);

/* A string of at most SG_LONGEST_WORD letters, spelt out. */
typedef struct {
    const int64_t *power;
    int length;
    int8_t letter[SG_LONGEST_WORD];      /* a is 0 */
    int64_t prefix[SG_LONGEST_WORD + 1]; /* the digits of so many first letters */
} sg_word;

void sg_word_spell(const sg_game *game, const int64_t *string, sg_word *word);

/* The digits of the letters from `first` to before `end`. */
static inline int64_t sg_word_digits(const sg_word *word, int first, int end)
{
    return word->prefix[end] - word->prefix[first] * word->power[end - first];
}
