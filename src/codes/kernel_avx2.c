/* The free-slot kernel for AVX2. */
#include "support/bits.h"

#ifdef PK_X86_64

#include "codes/kernel_avx2_nodes.h"

KERNEL_TARGET PK_INLINE uint32_t nth_one(uint64_t word, uint32_t rank) {
    return lowest_one(_pdep_u64(UINT64_C(1) << rank, word));
}

#include "codes/kernel_walk.h"

const struct slot_kernel pk_slot_kernel_avx2 = KERNEL_FUNCTIONS;

#endif
