/* Ranks of small permutations, in a few words on the stack. The arguments have been checked. */
#ifndef CODES_SMALL_RANK_H
#define CODES_SMALL_RANK_H

#include "permkit.h"

pk_status pk_small_to_rank(pk_context *context, const uint32_t *perm, size_t n, size_t words,
                           uint64_t *rank);

/* The highest word of the rank is not 0. */
pk_status pk_small_from_rank(const pk_context *context, const uint64_t *rank, size_t words,
                             size_t n, uint32_t *perm);

#endif
