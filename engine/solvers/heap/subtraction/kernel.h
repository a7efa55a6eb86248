/* The inner loops, on one byte a heap but for scores. All may touch SG_WINDOW_SLACK bytes past
 * their range. */
#pragma once

#include <stdint.h>

/* SG_NO_HEAP equals no value. It stands for the heaps below 0 and those not yet computed. */
enum { SG_WINDOW_SLACK = 64, SG_NO_HEAP = 0xff };

struct sg_stream;

/* Computes `count` heaps after the window that precedes `values`. */
typedef void sg_stream_extension(struct sg_stream *, uint8_t *values, uint64_t count);

typedef struct {
    /* For outcomes every positive value is 1; otherwise the set must have fewer than SG_NO_HEAP
     * moves. */
    sg_stream_extension *extend;
    /* How many of the first `starts` offsets in the text can be passed over, since a sample of the
     * pattern's bytes shows that it begins at none of them. */
    uint64_t (*skip)(const uint8_t *text, uint64_t starts, const uint8_t *pattern, uint64_t size);
    /* As `extend`, for partizan outcomes, where N stands for the heaps below 0. */
    sg_stream_extension *extend_partizan;
    /* And for the scores of cumulative play, as a table holds them, in four bytes each. */
    sg_stream_extension *extend_scores;
} sg_subtraction_kernel;

extern const sg_subtraction_kernel sg_subtraction_kernel_portable, sg_subtraction_kernel_avx2,
    sg_subtraction_kernel_avx512;
