/* Lists the ones of a word, in which a scanner has one bit for each of 64 bytes. */
#ifndef TEXT_ONES_H
#define TEXT_ONES_H

#include "support/bits.h"
#include "support/ones_of_byte.h"

#ifdef PK_X86_64
#include <immintrin.h>
#endif

/* Writes `base` plus the index of each one, and up to 32 entries of junk after them. It takes a
 * byte at a time from a table, since a loop over the ones would end in a mispredicted branch. */
typedef void list_ones_fn(uint64_t bits, size_t base, uint16_t *offsets);

static inline void list_ones_portable(uint64_t bits, size_t base, uint16_t *offsets) {
    uint64_t ones_before = running_byte_counts(bits) << 8;
#pragma GCC unroll 8
    for (size_t at = 0; at < 64; at += 8) {
        const uint8_t *indexes = pk_ones_of_byte[bits >> at & 0xff];
        uint16_t eight[8];
#pragma GCC unroll 1 /* unrolled, the loop would stay scalar */
        for (size_t i = 0; i < 8; i++)
            eight[i] = (uint16_t)(indexes[i] + (uint16_t)(base + at));
        memcpy(offsets + (ones_before >> at & 0xff), eight, sizeof eight);
    }
}

#ifdef PK_X86_64

PK_TARGET_AVX2 static inline void list_ones_avx2(uint64_t bits, size_t base, uint16_t *offsets) {
    __m128i first = _mm_set1_epi16((int16_t)base);
#pragma GCC unroll 8
    for (size_t i = 0; i < sizeof bits; i++, bits >>= 8) {
        __m128i indexes = _mm_loadl_epi64((const void *)pk_ones_of_byte[bits & 0xff]);
        _mm_storeu_si128((void *)offsets, _mm_add_epi16(first, _mm_cvtepu8_epi16(indexes)));
        offsets += count_ones(bits & 0xff);
        first = _mm_add_epi16(first, _mm_set1_epi16(8));
    }
}

#endif

#endif
