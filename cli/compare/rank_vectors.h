/* Rankings from two rank vectors, in which entry i is the rank of item i. */
#ifndef COMPARE_RANK_VECTORS_H
#define COMPARE_RANK_VECTORS_H

#include "compare/rank_files.h"
#include "compare/rankings.h"

/* Checks that the numbers are ranks from `base`, and warns of the files' doubts. Free the rankings
 * even after a failure. */
bool rank_by_vectors(pk_context *context, const struct rank_file files[ROLES], uint32_t base,
                     struct rankings *rankings);

#endif
