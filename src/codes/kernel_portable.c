/* The free-slot kernel in plain C, with loops simple enough for a compiler to vectorise. */
#include "codes/kernel_steps.h"

#define KERNEL_TARGET

PK_INLINE struct child search_narrow(uint16_t *counts, uint32_t rank) {
    uint16_t later_children = 0;
#pragma GCC unroll 4 /* unrolled in full, the loop would stay scalar */
    for (uint32_t i = 0; i < NARROW_FANOUT; i++) {
        uint16_t is_later = counts[i] > (uint16_t)rank;
        counts[i] -= is_later;
        later_children += is_later;
    }
    size_t index = NARROW_FANOUT - 1U - later_children;
    return (struct child){index, counts[index]};
}

PK_INLINE struct child search_wide(uint32_t *counts, uint32_t rank) {
    uint32_t later_children = 0;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < WIDE_FANOUT; i++) {
        uint32_t is_later = counts[i] > rank;
        counts[i] -= is_later;
        later_children += is_later;
    }
    size_t index = WIDE_FANOUT - 1 - later_children;
    return (struct child){index, counts[index]};
}

PK_INLINE void update_narrow(uint16_t *restrict counts, uint32_t child) {
    const uint16_t *ones = narrow_ones_after(child);
    for (uint32_t i = 0; i < NARROW_FANOUT; i++)
        counts[i] -= ones[i];
}

PK_INLINE void update_wide(uint32_t *restrict counts, uint32_t child) {
    const uint32_t *ones = wide_ones_after(child);
    for (uint32_t i = 0; i < WIDE_FANOUT; i++)
        counts[i] -= ones[i];
}

PK_INLINE uint32_t nth_one(uint64_t word, uint32_t rank) {
    return nth_one_by_bytes(word, rank);
}

PK_INLINE uint32_t ones_in(uint64_t word) {
    return (uint32_t)(running_byte_counts(word) >> 56);
}

#include "codes/kernel_walk.h"

const struct slot_kernel pk_slot_kernel_portable = KERNEL_FUNCTIONS;
