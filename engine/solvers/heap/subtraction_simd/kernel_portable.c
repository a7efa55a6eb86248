#include "engine/solvers/heap/subtraction_simd/kernel.h"

const sg_lane_kernel sg_lane_kernel_portable = {SG_VECTOR_WORDS, solve_group, solve_narrow};
