/* A set of forbidden positions. In a symmetric game it holds their permutations too. */
#pragma once

#include "engine/game/game.h"

typedef struct {
    const sg_game *game;
    sg_buffer positions; /* ascending, each once, and sorted within where the game is symmetric */
    uint64_t count;
    int64_t largest; /* of all their coordinates */
} sg_forbidden;

/* Adds a position in the game's notation. */
sg_status sg_forbidden_add(sg_forbidden *set, const char *text, sg_error *error);

bool sg_forbidden_has(const sg_forbidden *set, const int64_t *position);

/* Takes the set out of the positions of declared moves. */
void sg_forbidden_declare(const sg_forbidden *set, struct sg_moves *moves);

static inline const int64_t *sg_forbidden_at(const sg_forbidden *set, uint64_t place)
{
    return (const int64_t *)set->positions.data + place * (uint64_t)set->game->dimensions;
}
