#include "engine/solvers/lattice/grundy_2d/kernel.h"

const sg_chunk_kernel sg_chunk_kernel_avx2 = {solve_chunk};
