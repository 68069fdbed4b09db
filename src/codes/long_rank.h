/* A rank is the Lehmer code read as one number, whose digit i has the radix n - i. These calls go
 * between the two for a permutation that is not small: with GMP in long_rank/full.c, and without it
 * in long_rank/minimal.c. */
#ifndef CODES_LONG_RANK_H
#define CODES_LONG_RANK_H

#include "permkit.h"

/* The digits before `first` are zeros. */
pk_status pk_rank_of_code(const pk_context *context, const uint32_t *lehmer, size_t first, size_t n,
                          size_t words, uint64_t *rank);

/* The highest word of the rank is not 0, and `lehmer` starts as zeros. */
pk_status pk_code_of_rank(pk_context *context, const uint64_t *rank, size_t words, size_t n,
                          uint32_t *lehmer);

#endif
