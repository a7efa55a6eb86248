/* A native tree whose names are all integer variables, as a list of instructions on registers.
 * Variable i is register i. The results are those of evaluate.h, but a failure has no message, and
 * 0 << 63 and the least integer modulo -1 fail here too. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/expression/tree.h"

/* Registers from SG_FIRST_SPARE on are the code's own. */
enum { SG_FIRST_SPARE = 128, SG_REGISTERS = 256 };

/* Appends instructions that leave the node's value in the register `to`. */
void sg_code_append(sg_buffer *code, const sg_node *node, int to);

/* False if an operation overflows or is undefined, or if the registers are too few. */
bool sg_code_run(const void *code, uint64_t size, int64_t *registers);

enum { SG_LANES = 64 };

/* A register for several runs at once. */
typedef int64_t sg_lanes[SG_LANES];

/* The same in the first `count` lanes, each instruction for all of them in turn. Also false if the
 * code has to choose between operands, as `and` and `or` do. */
bool sg_code_run_lanes(const void *code, uint64_t size, sg_lanes *registers, int count);
