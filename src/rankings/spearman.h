/* Spearman's rho of two rankings of the same items. */
#ifndef RANKINGS_SPEARMAN_H
#define RANKINGS_SPEARMAN_H

#include "rankings/ranking.h"

/* The arrays hold each item's mean rank, or the same value in both for an item that is left out.
 * Returns PK_OK or PK_CANCELLED. */
pk_status pk_spearman_of(const pk_context *context, const struct ranking *x,
                         const struct ranking *y, const double *x_ranks, const double *y_ranks,
                         bool wants_p_value, pk_spearman *spearman);

#endif
