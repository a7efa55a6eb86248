/* A census: one game on every graph of a stream, which may be of any length.
 *
 * A step takes some graphs of the latest batch, and deals them to the threads of all ranks. Every
 * rank then learns their answers and keeps the totals; rank 0 may spool the answers to a file. */
#pragma once

#include "engine/graph/records.h"
#include "engine/solvers/solver.h"
#include "engine/table/tally.h"
#include "games/catalogue.h"

#include <stdio.h>

enum { SG_MOST_EXTREMAL = 10000 };

/* The graphs that have one answer, and the longest play among them plus one, or 0. */
typedef struct {
    uint64_t graphs, longest;
} sg_census_class;

typedef struct {
    /* Set before opening. */
    const char *name; /* of the stream */
    sg_graph_options options;
    sg_game_input input; /* but for its graph */
    /* Collective. The next lines, the same on every rank; none at the end. */
    sg_status (*next)(void *context, sg_lines *batch, sg_error *);
    void *context;
    FILE *spool;            /* on rank 0, if the answers are to be kept */
    uint64_t most_extremal; /* graphs to keep for each answer */
    uint64_t most_graphs;   /* to take from the stream, or 0 for all */

    sg_plan plan; /* to drive, without sinks; its game is that on the first graph */
    struct {
        uint64_t graphs, digest; /* of those taken so far */
        uint64_t classes;
        sg_tally tally[2];
    } at;

    const sg_team *team;
    struct sg_census_worker *workers;
    sg_lines batch;
    sg_buffer records, answers, classes;
    json_t *extremal; /* NULL unless any are to be kept */
} sg_census;

/* Collective, and the ranks agree on the status of this and the next. The request has no game. The
 * census must stay where it is until the arena is released. */
sg_status sg_census_open(sg_census *census, const char *specification, const sg_request *request,
                         const sg_team *team, sg_arena *arena, sg_error *error);

/* Before the run: how many graphs have been read, the first batch. */
uint64_t sg_census_graphs_read(const sg_census *census);

/* Reads on, for the digest alone, until so many graphs have been taken or the stream ends. */
sg_status sg_census_skip(sg_census *census, uint64_t graphs, sg_error *error);

/* After the run: completes the plan's layout, a row for each graph, and adds the totals. */
void sg_census_report(sg_census *census, json_t *result);

/* After that, on rank 0: pushes the spooled rows. */
sg_status sg_census_replay(sg_census *census, const sg_sink *chain, sg_error *error);
