/* Up to 64 items, a set of them is one word, and a call needs no memory but its stack. Each call
 * works on a checked copy of its input, so the output may overlap that. */
#ifndef PERM_SMALL_H
#define PERM_SMALL_H

#include "perm/distinct.h"
#include "support/bits.h"

enum { MOST_SMALL_ITEMS = 64 };

/* 0 is not small: it needs no work at all. */
PK_INLINE bool is_small(size_t n) {
    return n - 1 < MOST_SMALL_ITEMS;
}

PK_INLINE uint64_t set_of_all(size_t n) {
    return UINT64_MAX >> (MOST_SMALL_ITEMS - n);
}

PK_INLINE uint64_t set_of_one(uint32_t item) {
    return UINT64_C(1) << item % MOST_SMALL_ITEMS;
}

/* Copies a small permutation, and fails as pk_validate() does. */
PK_INLINE pk_status copy_small(pk_context *context, const uint32_t *perm, size_t n,
                               uint32_t *copy) {
    uint64_t seen = 0;
    uint32_t all_bits = 0;
    size_t i = 0;
    do {
        uint32_t value = copy[i] = read_once(&perm[i]);
        seen |= set_of_one(value);
        all_bits |= value;
    } while (++i < n);
    if (seen == set_of_all(n) && all_bits < MOST_SMALL_ITEMS)
        return PK_OK;
    return pk_name_fault(context, perm, n);
}

/* pk_to_cycles() for a checked copy. Returns the number of cycles. Where a cycle ends is
 * unpredictable, so the loop does not branch on it. */
PK_INLINE size_t list_small_cycles(const uint32_t *perm, size_t n, uint32_t *elements,
                                   uint32_t *ends) {
    size_t count = 0;
    uint64_t unlisted = set_of_all(n);
    uint64_t choices = unlisted;
    for (uint32_t k = 0; k < n; k++) {
        uint32_t at = elements[k] = lowest_one(choices);
        unlisted ^= set_of_one(at);
        uint64_t next = unlisted & set_of_one(perm[at]);
        uint64_t ends_cycle = next == 0;
        choices = next | (unlisted & -ends_cycle);
        ends[count] = k + 1;
        count += (size_t)ends_cycle;
    }
    return count;
}

#endif
