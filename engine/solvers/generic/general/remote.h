/* Solving positions whose options have their entries on other ranks. A batch is listed on the
 * threads, one exchange fetches the entries of all its options, and then it is evaluated. */
#pragma once

#include "engine/game/values/values.h"
#include "engine/parallel/ask.h"

/* An answer is a value as uint32, and then a depth if those are wanted. This value says that the
 * position has none yet. */
#define SG_UNSOLVED UINT32_MAX

/* The first option of a position that had no value. */
typedef struct {
    const uint64_t *question; /* NULL if there was none */
    uint64_t owner;
} sg_unsolved;

/* The items of a batch count from 0. Each of its lanes, one for each thread, takes some of them. */
typedef struct {
    const sg_game *game;
    void *context;
    void (*position)(const void *context, uint64_t item, int64_t *position);
    /* Words the question about a part of an option, and says whom to ask. */
    sg_status (*address)(const void *context, const int64_t *position, uint64_t *question,
                         uint64_t *owner, sg_error *);
    sg_answerer *answer;
    sg_status (*conclude)(void *context, uint64_t item, int lane, sg_entry, sg_unsolved,
                          sg_error *);
    uint64_t question_words;
    bool has_depths;
    bool is_in_order; /* an item may rest on earlier ones, so this rank's entries are read last */
    /* Optional: the refusal of a position with more than `most_parts` among its options. */
    sg_status (*refuse_size)(const void *context, sg_error *);
    uint64_t most_parts;
} sg_remote_terms;

typedef struct {
    sg_remote_terms terms;
    sg_asking asking;
    struct sg_lane **lanes;
    uint64_t count;     /* of the batch in hand */
    uint64_t advisable; /* the next one's, to keep the messages within some megabytes */
    uint64_t parts;     /* among the options of the last batch */
} sg_remote;

/* Not collective. It must last until the arena is released. */
sg_status sg_remote_open(sg_remote *remote, sg_remote_terms terms, const sg_team *team,
                         sg_arena *arena, sg_error *error);

/* Collective, though the count and the status are this rank's own. An error's order is one more
 * than the least item at fault, or else 0. */
sg_status sg_remote_solve(sg_remote *remote, uint64_t count, sg_error *error);
