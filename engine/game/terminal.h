/* A terminal region: the positions at which a condition, in the language of claims, holds. */
#pragma once

#include "engine/expression/tree.h"
#include "engine/game/game.h"
#include "engine/game/spec.h"

typedef struct {
    /* Native, and as in moves.h: variable i is coordinate i. Its text has no parameters. */
    sg_tree tree;
    bool sorts; /* it sees the heaps in ascending order */
} sg_terminal;

/* Appends the canonical spelling of a condition, which has only the blanks that it needs. The
 * arguments of `parameters`, which may be NULL, are replaced by their values. */
sg_status sg_terminal_spell(const char *text, const sg_spec *parameters, sg_buffer *spelt,
                            sg_error *error);

/* Refuses a name for a parameter or a sweep's variable if the text may mean a heap by it. */
sg_status sg_terminal_allows(const char *text, const char *name, sg_error *error);

sg_status sg_terminal_open(sg_terminal *region, const sg_game *game, const char *text,
                           sg_arena *arena, sg_error *error);

sg_status sg_terminal_has(const sg_terminal *region, const int64_t *position, bool *has,
                          sg_error *error);

/* Whether the form of the condition shows that the order of the heaps does not matter. */
bool sg_terminal_is_symmetric(const sg_terminal *region);

/* On one heap: a size from which on no heap at all is terminal, or SG_TOO_LARGE if none is
 * evident. */
uint64_t sg_terminal_end(const sg_terminal *region);
