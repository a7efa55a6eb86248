/* The files of a certificate for a conjecture, and the answers that its automaton gives. */
#pragma once

#include "analysis/proof/prove.h"

/* Fills the `files` of certificate/files.h. `game` is the game's or the family's. */
sg_status sg_proof_certificate(const sg_proof *proof, const char *game, sg_buffer *files,
                               sg_arena *arena, sg_error *error);

/* Adds the outcome, and any Grundy value, of a position of any size. `text` is that of
 * claim.json, and `seal` that of the file which says that it was proved. */
sg_status sg_certificate_query(const char *text, const char *seal, const char *position,
                               sg_arena *arena, json_t *result, sg_error *error);
