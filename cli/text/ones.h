/* Lists the ones of a word, in which a scanner has one bit for each of 64 bytes. */
#ifndef TEXT_ONES_H
#define TEXT_ONES_H

#include "support/bits.h"

#ifdef PK_X86_64
#include <immintrin.h>
#endif

/* Writes `base` plus the index of each one, and up to eight entries of junk after them. */
typedef void list_ones_fn(uint64_t bits, size_t base, uint16_t *offsets);

/* Writes whole rounds, since a loop that ended at the exact count would often be mispredicted. */
static inline void list_ones_portable(uint64_t bits, size_t base, uint16_t *offsets) {
    enum { ROUND = 8 };
    for (; bits; offsets += ROUND) {
        for (size_t i = 0; i < ROUND; i++) {
            /* Volatile, or the compiler gathers the offsets into a vector, which is slower. */
            ((volatile uint16_t *)offsets)[i] =
                (uint16_t)(base + lowest_one(bits | UINT64_C(1) << 63));
            bits &= bits - 1;
        }
    }
}

#ifdef PK_X86_64

/* The indexes of a byte's ones, one to a byte, with the lowest first. */
extern const uint64_t ones_of_byte[256];

/* Takes the same time for any word, and has no branch. */
PK_TARGET_AVX2 static inline void list_ones_avx2(uint64_t bits, size_t base, uint16_t *offsets) {
    __m128i first = _mm_set1_epi16((int16_t)base);
#pragma GCC unroll 8
    for (size_t i = 0; i < sizeof bits; i++, bits >>= 8) {
        __m128i indexes = _mm_loadl_epi64((const void *)&ones_of_byte[bits & 0xff]);
        _mm_storeu_si128((void *)offsets, _mm_add_epi16(first, _mm_cvtepu8_epi16(indexes)));
        offsets += count_ones(bits & 0xff);
        first = _mm_add_epi16(first, _mm_set1_epi16(8));
    }
}

#endif

#endif
