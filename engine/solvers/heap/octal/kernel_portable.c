#include "engine/solvers/heap/octal/kernel_body.h"

const sg_octal_kernel sg_octal_kernel_portable = KERNEL;
