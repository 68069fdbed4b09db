/* Two-sided p-values. A small one is computed directly, never as 1 less a large one. */
#ifndef RANKINGS_P_VALUES_H
#define RANKINGS_P_VALUES_H

#include <stdbool.h>
#include <stdint.h>

/* Whether pk_inversions_p_value() takes these. */
bool pk_has_exact_p_value(uint64_t n, uint64_t inversions);

/* The share of the permutations of n >= 2 items that have at most this many inversions, or at most
 * this many other pairs. It must be no more than half the pairs. */
double pk_inversions_p_value(uint64_t n, uint64_t inversions);

/* For a normal variable, given the square of its distance from the mean, in deviations. */
double pk_normal_p_value(double z_squared);

/* For a correlation r of n > 2 items, by Student's t. */
double pk_student_p_value(uint64_t n, double r_squared, double one_minus_r_squared);

#endif
