#include "engine/solvers/graph/cat_mouse/kernel_body.h"

const sg_cat_mouse_kernel sg_cat_mouse_portable = {advance, transpose};
