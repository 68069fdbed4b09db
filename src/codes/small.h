/* Codes of small permutations. The free slots fit one word, so there is no tree to build; encode.c
 * and decode.c explain the rest. */
#ifndef CODES_SMALL_H
#define CODES_SMALL_H

#include "codes/slots.h"
#include "perm/small.h"

/* Up to this many items, a word has room for four bits each. That needs no special instruction. */
enum { MOST_NIBBLE_ITEMS = 16 };

#define ASCENDING_NIBBLES UINT64_C(0xfedcba9876543210)

/* Nibble s of `*ranks` counts the free slots below slot s. Takes a slot, and returns its rank. */
PK_INLINE uint32_t take_nibble_position(uint64_t *ranks, uint32_t slot) {
    uint32_t rank = *ranks >> 4 * slot & 15;
    *ranks -= UINT64_C(0x1111111111111110) << 4 * slot;
    return rank;
}

/* Nibble r of `*slots` is the free slot of rank r. Takes that slot, and returns it. */
PK_INLINE uint32_t take_nibble_rank(uint64_t *slots, uint32_t rank) {
    uint32_t slot = *slots >> 4 * rank & 15;
    uint64_t moving = UINT64_MAX << 4 * rank;
    *slots = (*slots & ~moving) | (*slots >> 4 & moving);
    return slot;
}

/* Both take a checked copy. */
PK_INLINE void encode_small(const pk_context *context, const uint32_t *perm, size_t n,
                            uint32_t *lehmer) {
    if (n > MOST_NIBBLE_ITEMS) {
        pk_slot_kernel_for(context)->take_positions_in_leaf(perm, n, lehmer);
        return;
    }
    uint64_t ranks = ASCENDING_NIBBLES;
    for (size_t i = 0; i < n; i++)
        lehmer[i] = take_nibble_position(&ranks, perm[i]);
}

PK_INLINE void decode_small(const pk_context *context, const uint32_t *lehmer, size_t n,
                            uint32_t *perm) {
    if (n > MOST_NIBBLE_ITEMS) {
        pk_slot_kernel_for(context)->take_ranks_in_leaf(lehmer, n, perm);
        return;
    }
    uint64_t slots = ASCENDING_NIBBLES;
    for (size_t i = 0; i < n; i++)
        perm[i] = take_nibble_rank(&slots, lehmer[i]);
}

/* pk_to_lehmer(), once its arguments are checked. */
static inline pk_status small_to_lehmer(pk_context *context, const uint32_t *perm, size_t n,
                                        uint32_t *lehmer) {
    uint32_t values[MOST_SMALL_ITEMS];
    pk_status status = copy_small(context, perm, n, values);
    if (status == PK_OK)
        encode_small(context, values, n, lehmer);
    return status;
}

#endif
