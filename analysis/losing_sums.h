/* The number of multisets of K positions whose Grundy values have the XOR 0.
 *
 * Let the N positions have values below 2^m. A character of the group of such values gives each
 * position a sign; let W be the sum of those signs, an entry of the Walsh transform of the
 * histogram. The signs of all multisets of size k then add up to the coefficient c(k) of t^k in
 *
 *     f = (1 - t)^(-(N + W)/2) (1 + t)^(-(N - W)/2),
 *
 * and the answer is the mean of c(K) over the 2^m characters. Since (1 - t^2) f' = (W + N t) f,
 * the integers d(k) = k! c(k) obey d(k + 1) = W d(k) + k (N + k - 1) d(k - 1). */
#pragma once

#include "engine/base/json.h"

enum { SG_MOST_SUMMANDS = 1000 };

/* `histogram` counts fewer than 2^63 positions, and `summands` is K, from 1. The count is written
 * as by sg_json_count, and belongs to the arena. */
sg_status sg_losing_sums(const uint64_t *histogram, uint64_t length, uint64_t summands,
                         sg_arena *arena, json_t **count, sg_error *error);
