#include "engine/solvers/heap/subtraction/kernel_body.h"

const sg_subtraction_kernel sg_subtraction_kernel_avx512 = {extend, skip};
