/* The processors of a node, and which ranks may run on them. A CPU is what Linux numbers: one
 * hardware thread of a core. */
#pragma once

#include <stdbool.h>

enum { SG_MOST_CPUS = 8192 }; /* Linux's own limit */

typedef struct {
    int core[SG_MOST_CPUS];    /* the least CPU of the same core */
    bool own[SG_MOST_CPUS];    /* this rank may run there */
    int sharers[SG_MOST_CPUS]; /* how many ranks may, this one included */
} sg_node;

/* The node as if this rank were alone on it. */
void sg_node_read(sg_node *node);

/* This rank's share of the CPUs, when each is divided equally among its sharers. At least 1. */
int sg_node_share(const sg_node *node);

/* Whether this rank is confined to one core, and loses by it: it has more threads than CPUs, or
 * some of the `cpus_given` to the job lie on cores that no rank may use. `threads_chosen` is 0 if
 * the user named no number. */
bool sg_node_is_pinned(const sg_node *node, int cpus_given, int threads_chosen);
