/* The node steps of both AVX2 kernels: a node is two vectors. */
#include "codes/kernel_steps.h"

#include <immintrin.h>

#define KERNEL_TARGET PK_TARGET_AVX2
#define KERNEL_HAS_AVX2

KERNEL_TARGET PK_INLINE __m256i load_half(const void *node, size_t half) {
    return _mm256_loadu_si256((const __m256i *)node + half);
}

KERNEL_TARGET PK_INLINE void store_half(void *node, size_t half, __m256i lanes) {
    _mm256_storeu_si256((__m256i *)node + half, lanes);
}

/* AVX2 has no unsigned comparison, but count > rank exactly when max(count, rank + 1) == count.
 * A true lane is -1, so adding the comparison is the update. */
KERNEL_TARGET PK_INLINE struct child search_narrow(uint16_t *counts, uint32_t rank) {
    /* Saturating, since rank + 1 may not fit; no count reaches 65535. */
    __m256i above = _mm256_adds_epu16(_mm256_set1_epi16((int16_t)rank), _mm256_set1_epi16(1));
    __m256i lanes[2] = {load_half(counts, 0), load_half(counts, 1)};
    __m256i later[2];
    for (size_t half = 0; half < 2; half++)
        later[half] = _mm256_cmpeq_epi16(_mm256_max_epu16(lanes[half], above), lanes[half]);
    uint32_t byte_per_lane = (uint32_t)_mm256_movemask_epi8(_mm256_packs_epi16(later[0], later[1]));
    size_t index = NARROW_FANOUT - 1 - (size_t)count_ones(byte_per_lane);
    struct child child = {index, counts[index]};
    for (size_t half = 0; half < 2; half++)
        store_half(counts, half, _mm256_add_epi16(lanes[half], later[half]));
    return child;
}

KERNEL_TARGET PK_INLINE struct child search_wide(uint32_t *counts, uint32_t rank) {
    __m256i above = _mm256_set1_epi32((int32_t)(rank + 1));
    __m256i lanes[2] = {load_half(counts, 0), load_half(counts, 1)};
    __m256i later[2];
    for (size_t half = 0; half < 2; half++)
        later[half] = _mm256_cmpeq_epi32(_mm256_max_epu32(lanes[half], above), lanes[half]);
    uint32_t two_per_lane = (uint32_t)_mm256_movemask_epi8(_mm256_packs_epi32(later[0], later[1]));
    size_t index = WIDE_FANOUT - 1 - count_ones(two_per_lane) / 2;
    struct child child = {index, counts[index]};
    for (size_t half = 0; half < 2; half++)
        store_half(counts, half, _mm256_add_epi32(lanes[half], later[half]));
    return child;
}

KERNEL_TARGET PK_INLINE void update_narrow(uint16_t *counts, uint32_t child) {
    const uint16_t *ones = narrow_ones_after(child);
    for (size_t half = 0; half < 2; half++)
        store_half(counts, half, _mm256_sub_epi16(load_half(counts, half), load_half(ones, half)));
}

KERNEL_TARGET PK_INLINE void update_wide(uint32_t *counts, uint32_t child) {
    const uint32_t *ones = wide_ones_after(child);
    for (size_t half = 0; half < 2; half++)
        store_half(counts, half, _mm256_sub_epi32(load_half(counts, half), load_half(ones, half)));
}

KERNEL_TARGET PK_INLINE uint32_t ones_in(uint64_t word) {
    return count_ones(word);
}
