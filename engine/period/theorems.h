/* The theorems that prove the period of a game on one heap. Each says what the rules must be. */
#pragma once

#include "engine/game/heap_rules.h"
#include "engine/period/period.h"

/* For an sg_subtraction that takes the amounts S: a window of max(S) heaps that recurs, in all the
 * states at once. */
extern const sg_theorem sg_window_theorem;

/* The same, for an sg_modified (game/modifiers.h) of such a game. */
extern const sg_theorem sg_modified_window_theorem;

/* For an sg_move_set X of the numbers that may not be taken: 2 max(X) consecutive heaps that recur
 * with a saltus. */
extern const sg_theorem sg_all_but_theorem;

/* Guy and Smith's, for a finite sg_code of octal digits that allows equal heaps. */
extern const sg_theorem sg_octal_theorem;

/* The same with one more period checked, where some digits ask for unequal heaps. */
extern const sg_theorem sg_unequal_theorem;

/* Austin's, and without a saltus Guy and Smith's for three heaps, for an sg_code that allows equal
 * heaps. */
extern const sg_theorem sg_hexadecimal_theorem;
