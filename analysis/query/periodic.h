/* The options of a given value from a huge heap, found through the period and not one by one. */
#pragma once

#include "analysis/query/value_source.h"

/* For a game with `period.leaves`. Lists them until the status of `options` is set, the heaps of
 * each ascending. False if part of the search was given up. */
bool sg_periodic_options(const sg_value_source *source, uint64_t heap, uint64_t value,
                         sg_options *options);
