/* Pieces of games on a few heaps. */
#pragma once

#include "engine/game/moves.h"

/* The moves of Nim, for any number of heaps. */
void sg_nim_options(const sg_game *game, const int64_t *from, sg_options *options);

/* Each way to share the tokens among `heaps` non-empty heaps, from 2 to SG_MAX_COORDINATES, in
 * ascending order. In a game on one heap that is a sum. */
void sg_list_partitions(const sg_game *game, int64_t tokens, int heaps, sg_options *options);

/* A game on a box of heaps that may change places, in which every move removes tokens. `declare`
 * may be NULL. */
sg_game sg_symmetric_game(int64_t heaps,
                          void (*options)(const sg_game *, const int64_t *, sg_options *),
                          void (*declare)(const sg_game *, sg_moves *), const void *rules);

/* For declaring moves. A set of heaps is a mask, and in a pattern # stands for a heap's number. */

#define SG_ALL_HEAPS UINT64_MAX

/* The pattern for each of these heaps, with the separator between. */
const char *sg_for_heaps(sg_moves *moves, uint64_t heaps, const char *pattern,
                         const char *separator);

/* Declares the move that turns each of these heaps into the pattern, and leaves the others. */
void sg_declare_change(sg_moves *moves, uint64_t heaps, const char *pattern, const char *where);

/* As a game's `declare`: the moves of Nim. */
void sg_declare_nim(const sg_game *game, sg_moves *moves);
