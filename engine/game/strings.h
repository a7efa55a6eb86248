/* Strings over an alphabet, as positions of two coordinates: the length, and the letters as the
 * digits of a number, the first letter highest. Shorter strings come first in a table, and those of
 * one length in the order of the alphabet. */
#pragma once

#include "engine/game/game.h"

enum { SG_STRING_LENGTH, SG_STRING_DIGITS, SG_STRING_DIMENSIONS };

/* A game in which every move shortens a string, on those up to the length that --to gives. The
 * alphabet is its letters, at least one and each a single byte, and must outlast the game. */
sg_game sg_string_game(const char *alphabet,
                       void (*options)(const sg_game *, const int64_t *, sg_options *),
                       const void *rules);

/* Refuses text that has a letter outside the alphabet. */
sg_status sg_string_check(const char *alphabet, const char *text, sg_error *error);

/* Appends the position that the `length` letters at `text` spell. They must be in the alphabet.
 * Refuses a string whose digits reach 2^63, which repeats of the first letter never do. */
sg_status sg_string_append(const char *alphabet, const char *text, uint64_t length,
                           sg_buffer *parts, sg_error *error);

void sg_string_print(const char *alphabet, const int64_t *position, sg_buffer *text);
