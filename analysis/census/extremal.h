/* The extremal graphs of a census: for each answer those with the longest play, and among equals
 * the earliest. So an answer that few graphs have keeps them all. Every rank holds the same. */
#pragma once

#include "analysis/census/census.h"

/* Offers the graphs taken last, once they have their answers. */
sg_status sg_extremal_offer(sg_census *census, sg_error *error);

void sg_extremal_serialize(sg_census *census, sg_archive *archive);

/* A new list of them all, by answer. */
json_t *sg_extremal_list(const sg_census *census);
