/* The tails of three distributions. A small one is computed directly, never as 1 less a large one.
 */
#ifndef RANKINGS_P_VALUES_H
#define RANKINGS_P_VALUES_H

#include "permkit.h"

/* Whether the next function takes microseconds for these, and then cannot fail. */
bool pk_is_quick_share(uint64_t n, uint64_t inversions);

/* The share of the permutations of n >= 2 items that have at most this many inversions, which must
 * be no more than half the pairs. */
pk_status pk_share_with_at_most(pk_context *context, uint64_t n, uint64_t inversions,
                                double *share);

/* Both tails of a normal variable, given the square of its distance from the mean, in deviations.
 */
double pk_normal_p_value(double z_squared);

/* Both tails for a correlation r of n > 2 items, by Student's t. */
double pk_student_p_value(uint64_t n, double r_squared, double one_minus_r_squared);

#endif
