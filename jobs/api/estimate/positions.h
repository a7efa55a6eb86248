/* The cost of a table that cannot be made smaller, such as that of a board. The general solver
 * lists the options of every position once, so some positions at random tell what that costs. */
#pragma once

#include "jobs/api/call/call.h"

/* Collective. NAN if the call's plan has another solver, or its game fails. */
double sg_seconds_from_positions(const sg_call *call);

/* The most by which that solver can outgrow the plan, however wide its values and its levels.
 * Infinite for another solver. */
double sg_most_growth(const sg_plan *plan);
