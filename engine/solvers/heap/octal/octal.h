/* Take-and-break games: a move removes tokens from one heap and may split what is left. */
#pragma once

#include "engine/game/game.h"

enum { SG_LAST_PLACE = 255 };

/* The bits of a digit. */
enum { SG_LEAVES_NONE = 1, SG_LEAVES_ONE = 2, SG_LEAVES_TWO = 4, SG_LEAVES_THREE = 8 };

/* The shape. If bit k of digit[i] is set, a move may remove i tokens and leave exactly k non-empty
 * heaps. digit[0] has neither bit 0 nor bit 1. */
typedef struct {
    uint8_t digit[SG_LAST_PLACE + 1];
    unsigned last; /* the place of the last digit that is not 0; or 0 */
    bool unequal;  /* a split in two must leave heaps of different sizes */
} sg_code;

/* On which heaps the rare and the common values may change places (mask.h). */
sg_exchange sg_code_exchange(const sg_code *code);

/* Gives a game the split solver, its search for a period, and the theorem where that applies. The
 * rules must be an sg_code of octal digits. */
void sg_octal_equip(sg_game *game);

/* Guy and Smith's. The game's rules must be an sg_code of octal digits that allows equal heaps. */
extern const struct sg_theorem sg_octal_theorem;
