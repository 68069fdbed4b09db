/* The loop behind composing and applying. */
#ifndef PERM_GATHER_H
#define PERM_GATHER_H

#include "permkit.h"

/* out[i] = items[perm[i]], for an output that overlaps neither input. Returns PK_OK, PK_CANCELLED,
 * or PK_INPUT_CHANGED for an index of n or more. */
pk_status pk_gather(const pk_context *context, const uint32_t *perm, const void *items, size_t n,
                    size_t item_size, void *out);

#endif
