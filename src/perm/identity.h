#ifndef PERM_IDENTITY_H
#define PERM_IDENTITY_H

#include "base/ranges.h"

static inline void pk_fill_identity_range(void *shared, size_t begin, size_t end) {
    uint32_t *perm = shared;
    for (size_t i = begin; i < end; i++)
        perm[i] = (uint32_t)i;
}

/* Too many items for any cache go to several threads, since most of the work is then the kernel's,
 * in supplying fresh pages. */
static inline pk_status pk_fill_identity(const pk_context *context, size_t n, uint32_t *perm) {
    enum { ITEMS_PER_THREAD = 1 << 24 };
    if (n <= PK_RANGE_SIZE) {
        pk_fill_identity_range(perm, 0, n);
        return PK_OK;
    }
    struct split split = {pk_threads_for(context, n, ITEMS_PER_THREAD), PK_RANGE_SIZE};
    return pk_for_split_ranges(context, split, n, pk_fill_identity_range, perm);
}

#endif
