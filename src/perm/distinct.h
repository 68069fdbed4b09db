/* The check that names the first value at fault. */
#ifndef PERM_DISTINCT_H
#define PERM_DISTINCT_H

#include "permkit.h"

/* Checks that the values are below `bound`, and that none stands twice. */
pk_status pk_check_distinct(pk_context *context, const uint32_t *values, size_t count,
                            size_t bound);

/* Fails as pk_validate() does, for an array that a quicker test found to be no permutation. */
__attribute__((cold)) pk_status pk_name_fault(pk_context *context, const uint32_t *perm, size_t n);

#endif
