/* A ranking turned round: for each item, where it stands. These write only the entries of the items
 * that have a number, and return PK_OK or PK_CANCELLED. */
#ifndef RANKINGS_RANKS_H
#define RANKINGS_RANKS_H

#include "rankings/ranking.h"

/* The first place of each item's group. */
pk_status pk_find_first_places(const pk_context *context, const struct ranking *ranking,
                               uint32_t *places);

/* The ranks of pk_rank_column(). */
pk_status pk_find_ranks(const pk_context *context, const struct ranking *ranking, pk_ties ties,
                        double *ranks);

#endif
