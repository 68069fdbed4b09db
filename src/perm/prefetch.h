/* When a loop that goes to random places in an array should fetch them ahead. */
#ifndef PERM_PREFETCH_H
#define PERM_PREFETCH_H

#include "base/ranges.h"

/* Whether step i of a range should. It only costs time if a near cache holds the whole array. */
PK_INLINE bool should_prefetch(size_t array_bytes, size_t i, size_t end) {
    enum { NEAR_CACHE_BYTES = 512 << 10 };
    return array_bytes > NEAR_CACHE_BYTES && i + SCATTER_LOOKAHEAD < end;
}

#endif
