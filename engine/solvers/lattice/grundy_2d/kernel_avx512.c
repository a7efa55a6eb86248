#include "engine/solvers/lattice/grundy_2d/kernel.h"

const sg_chunk_kernel sg_chunk_kernel_avx512 = {solve_chunk};
