/* What a game on one graph comes to, found by one thread from its tables. */
#pragma once

#include "engine/solvers/solver.h"

/* The game has a placement, or else a start. The answer is then the value there, or from a table
 * of P-positions 0 for P and 1 for N; and its depth if the request has depths. */
sg_status sg_answer_alone(const sg_request *request, sg_answer *answer, sg_error *error);
