/* Searching for a period inside a test. */
#pragma once

#include "engine/solvers/period_search.h"

sg_period find_period(sg_request request);

/* The same, but after every step the search is saved, thrown away and restored: on the fastest
 * kernel, unless it is plain. */
sg_period find_period_with_restores(sg_request request);

void assert_same_period(sg_period a, sg_period b);
