/* Octal games whose last digits recur for ever. The parameters are an sg_code. */
#pragma once

/* Grundy values or P-positions. */
extern const struct sg_solver sg_recurring_solver;
