#ifndef PERM_CYCLE_LENGTHS_H
#define PERM_CYCLE_LENGTHS_H

#include "permkit.h"

/* Counts the cycles of a valid permutation. Unless `by_length` is NULL, each also adds 1 to
 * by_length[its length - 1]. */
pk_status pk_count_cycles(pk_context *context, const uint32_t *perm, size_t n, uint32_t *by_length,
                          size_t *count);

#endif
