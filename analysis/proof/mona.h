/* MONA, run as a child process: it is under the GPL, and ends its process when memory runs out. */
#pragma once

#include "analysis/proof/sentence.h"

#include <stdatomic.h>

typedef struct {
    uint64_t bytes;
    double deadline; /* on the clock of sg_seconds */
    const atomic_bool *cancelled;
} sg_proof_limits;

/* SG_CANCELLED, or past the deadline SG_STOPPED. */
sg_status sg_proof_may_go_on(const sg_proof_limits *limits, sg_error *error);

typedef struct {
    bool is[SG_VERDICTS];
    const char **example; /* the caller's room for each heap, in decimal */
    sg_arena *arena;      /* which owns those texts */
} sg_verdicts;

bool sg_mona_is_installed(void);

/* Decides a sentence of sentence.h, about so many heaps. If MONA runs out of memory the status is
 * SG_NO_MEMORY. */
sg_status sg_mona_decide(sg_ws1s *w, const char *sentence, int heaps, const sg_proof_limits *limits,
                         sg_verdicts *verdicts, sg_error *error);
