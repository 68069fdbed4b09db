/* Spearman's product of two columns, from their ranks. */
#ifndef RANKINGS_SPEARMAN_H
#define RANKINGS_SPEARMAN_H

#include "rankings/coefficients.h"

/* Sets the product. The arrays hold the mean rank of each of n items, or the same value in both for
 * an item that is left out. Returns PK_OK or PK_CANCELLED. */
pk_status pk_multiply_ranks(const pk_context *context, const double *x_ranks, const double *y_ranks,
                            size_t n, struct correlation *pair);

#endif
