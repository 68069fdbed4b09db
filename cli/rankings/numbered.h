/* Rankings from two rank vectors, in which entry i is the rank of item i. */
#ifndef RANKINGS_NUMBERED_H
#define RANKINGS_NUMBERED_H

#include "rankings/rank_files.h"
#include "rankings/rankings.h"

/* Checks that the numbers are ranks from `base`, and warns of the files' doubts. Free the rankings
 * even after a failure. */
bool rank_by_vectors(pk_context *context, const struct rank_file files[SIDES], uint32_t base,
                     struct rankings *rankings);

#endif
