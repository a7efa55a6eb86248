/* Guessing gives each heap the least common value that is not among its options. Only moves that
 * leave a rare heap, or a single heap, can have a common value, so no other is looked at. A guess
 * is right if every rare value below it is an option, and all earlier guesses are right. */
#pragma once

#include "engine/solvers/heap/octal/heaps.h"

/* So many heaps must follow the last rare one before guessing starts. */
enum { SG_QUIET_HEAPS = 640 };

typedef struct sg_guesser sg_guesser;

sg_status sg_guesser_open(const sg_heaps *heaps, sg_arena *arena, sg_guesser **guesser,
                          sg_error *error);

/* Prepares for `count` heaps after the last certain one, to be guessed on so many threads. The
 * heaps must be sparse, their values small, and their room reserved in whole blocks. */
sg_status sg_guesser_start(sg_guesser *guesser, uint64_t count, int threads, sg_error *error);

/* How far behind the end of a block the guesses may be when it is begun; 0 if sharing would not
 * pay. */
uint64_t sg_guesser_lag(const sg_guesser *guesser);

/* The two halves of the work on the block that starts `first` heaps after the certain ones. The
 * second needs all earlier guesses. It writes the values and gives their number, which is less than
 * a block if one grows too large; guessing must then start again. */
void sg_guess_begin(const sg_guesser *guesser, uint64_t first, sg_block_options *options);
unsigned sg_guess_finish(sg_guesser *guesser, uint64_t first, sg_block_options *options);
