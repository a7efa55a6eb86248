/* Atoms that grow with the variables, as k * k and pow(2, k) do, and the bounds that they give. */
#pragma once

#include "engine/game/moves/cases.h"

/* Adds linear consequences of the inequalities that bound such atoms above. */
void sg_case_bound_growth(sg_case *c);

/* Whether the inequality, once false, stays false as the variable rises. */
bool sg_case_only_falls(const sg_case *c, const sg_form *inequality, int variable);
