#include "games/shared/code.h"

static sg_status open_octal(const sg_opening *opening, sg_game *game)
{
    SG_TRY(sg_code_open(opening, 8, game));
    sg_octal_equip(game);
    return SG_OK;
}

#define NAMED(title, code, short_line, full_rules, credit)                                     \
    {                                                                                          \
        .name = (title), .synopsis = (title), .summary = "octal:" code ", " short_line,        \
        .rules = (full_rules), .position = "the heap, as in 17",                               \
        .example = "solve " title " --to 1000", .source = (credit), .alias_of = "octal:" code, \
    }

const sg_family sg_octal_families[] = {
    {
        .name = "octal",
        .synopsis = "octal:D.DDD...",
        .summary = "take from a heap and perhaps split it, by an octal code",
        .rules = "Digit i after the point says how i tokens may be removed from a heap. It is the "
                 "sum of 1 if they may be the whole heap, 2 if one heap may be left, and 4 if two "
                 "non-empty heaps may. A 4 before the point allows a split that removes nothing. "
                 "A code has up to 255 digits after the point.",
        .position = "the heap, as in 17",
        .example = "period octal:0.156",
        .source = "Guy and Smith (1956); Berlekamp, Conway and Guy, Winning Ways, chapter 4",
        .open = open_octal,
        .radix = 8,
    },
    NAMED("kayles", "0.77", "knock down one pin or two neighbours",
          "Remove one token, or two adjacent ones, from anywhere in a row.", "Dudeney (1907)"),
    NAMED("dawsons-kayles", "0.07", "knock down two neighbouring pins",
          "Remove two adjacent tokens from anywhere in a row.", "Guy and Smith (1956)"),
    NAMED("dawsons-chess", "0.137", "facing rows of pawns that must capture",
          "Remove a token from a row, together with its neighbours.", "Dawson (1935)"),
    NAMED("officers", "0.6", "take one token and leave one heap or two",
          "Remove one token from a heap of two or more, and split the rest in two if you wish.",
          "Berlekamp, Conway and Guy, Winning Ways, chapter 4"),
    NAMED("treblecross", "0.007", "be the first to make three crosses in a row",
          "Remove three adjacent tokens from anywhere in a row. An empty strip of n cells in the "
          "game of crosses is the heap n + 2.",
          "Berlekamp, Conway and Guy, Winning Ways, chapter 4"),
    {0},
};
