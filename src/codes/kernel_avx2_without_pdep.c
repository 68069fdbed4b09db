/* The free-slot kernel for AVX2 processors whose `pdep` is slow. */
#include "support/bits.h"

#ifdef PK_X86_64

#include "codes/kernel_avx2_nodes.h"

KERNEL_TARGET PK_INLINE uint32_t nth_one(uint64_t word, uint32_t rank) {
    return nth_one_by_bytes(word, rank);
}

#include "codes/kernel_walk.h"

const struct slot_kernel pk_slot_kernel_avx2_without_pdep = KERNEL_FUNCTIONS;

#endif
