/* The kernel for AVX-512 with VBMI2, which can move single bytes anywhere in a vector. A vector
 * holds eight numbers, each as eight digits in a lane of its own. */
#include "io/strings.h"
#include "support/bits.h"
#include "text/number_runs.h"

#ifdef PK_X86_64

#include <immintrin.h>

#define STEP PK_TARGET_VBMI2 PK_INLINE

enum { BLOCK = 64, LANES = 8 };

/* In each byte, the number of its lane, and its place within that. */
STEP __m512i lane_numbers(void) {
    const int64_t each_byte = 0x0101010101010101;
    return _mm512_setr_epi64(0, each_byte, 2 * each_byte, 3 * each_byte, 4 * each_byte,
                             5 * each_byte, 6 * each_byte, 7 * each_byte);
}

STEP __m512i places_in_lane(void) {
    return _mm512_set1_epi64(0x0706050403020100);
}

/* Fills lane k with the index of the k-th one of `bits`, or with 0 if there is none. */
STEP __m512i spread_ones(uint64_t bits) {
    __m512i indexes = _mm512_or_si512(_mm512_slli_epi64(lane_numbers(), 3), places_in_lane());
    return _mm512_permutexvar_epi8(lane_numbers(), _mm512_maskz_compress_epi8(bits, indexes));
}

STEP uint64_t members_among(const struct byte_set *set, __m512i bytes) {
    __m512i has = _mm512_permutex2var_epi8(_mm512_loadu_si512(set->has), bytes,
                                           _mm512_loadu_si512(set->has + BLOCK));
    return _mm512_test_epi8_mask(has, has) & ~_mm512_movepi8_mask(bytes);
}

/* Joins digits to pairs, pairs to fours, and fours to the whole. */
STEP __m256i join_digits(__m512i digits) {
    __m512i pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(1 << 8 | 10));
    __m512i fours = _mm512_madd_epi16(pairs, _mm512_set1_epi32(1 << 16 | 100));
    __m512i high = _mm512_mul_epu32(fours, _mm512_set1_epi64(10000));
    return _mm512_cvtepi64_epi32(_mm512_add_epi64(high, _mm512_srli_epi64(fours, 32)));
}

/* Reads the first eight numbers that end within a block, or as many as do. Returns a bit for the
 * separator after each; 0 if the block holds something else before the last of those. */
STEP uint64_t parse_block(const struct byte_set *separators, const char *block, uint32_t base,
                          uint32_t *values) {
    __m512i bytes = _mm512_loadu_si512(block);
    __m512i digits = _mm512_sub_epi8(bytes, _mm512_set1_epi8('0'));
    uint64_t is_digit = _mm512_cmple_epu8_mask(digits, _mm512_set1_epi8(9));
    uint64_t ends = _pdep_u64(low_ones(LANES), ~is_digit & is_digit << 1);
    __m512i start = spread_ones(is_digit & ~(is_digit << 1));
    __m512i eight_before_end = _mm512_sub_epi8(spread_ones(ends), _mm512_set1_epi8(8));
    uint64_t is_other = ~(is_digit | members_among(separators, bytes));
    if (_bzhi_u64(is_other, bit_width(ends)) || _mm512_cmpgt_epi8_mask(eight_before_end, start))
        return 0;
    __m512i source = _mm512_add_epi8(eight_before_end, places_in_lane());
    digits = _mm512_maskz_permutexvar_epi8(_mm512_cmpge_epi8_mask(source, start), source, digits);
    _mm256_storeu_si256((void *)values,
                        _mm256_sub_epi32(join_digits(digits), _mm256_set1_epi32((int32_t)base)));
    return ends;
}

PK_TARGET_VBMI2 static size_t parse(const struct byte_set *restrict separators, pk_string *text,
                                    uint32_t base, uint32_t *values, size_t room) {
    pk_string rest = *text;
    size_t done = 0;
    while (rest.size >= BLOCK && room - done >= LANES) {
        uint64_t ends = parse_block(separators, rest.data, base, values + done);
        if (ends == 0)
            break;
        done += count_ones(ends);
        rest = between(rest.data + bit_width(ends), end_of(rest));
    }
    *text = rest;
    return done;
}

/* Splits each number in half, then each half, then each pair. It divides by multiplying. */
STEP __m512i split_into_digits(__m256i numbers) {
    __m512i whole = _mm512_cvtepu32_epi64(numbers);
    __m512i high = _mm512_srli_epi64(_mm512_mul_epu32(whole, _mm512_set1_epi64(109951163)), 40);
    __m512i low = _mm512_sub_epi64(whole, _mm512_mul_epu32(high, _mm512_set1_epi64(10000)));
    __m512i fours = _mm512_or_si512(high, _mm512_slli_epi64(low, 32));
    high = _mm512_srli_epi16(_mm512_mulhi_epu16(fours, _mm512_set1_epi16(5243)), 3);
    low = _mm512_sub_epi16(fours, _mm512_mullo_epi16(high, _mm512_set1_epi16(100)));
    __m512i pairs = _mm512_or_si512(high, _mm512_slli_epi32(low, 16));
    high = _mm512_mulhi_epu16(pairs, _mm512_set1_epi16(6554));
    low = _mm512_sub_epi16(pairs, _mm512_mullo_epi16(high, _mm512_set1_epi16(10)));
    return _mm512_or_si512(high, _mm512_slli_epi16(low, 8));
}

/* A lane becomes seven digits and the separator, and keeps its bytes from the first digit that is
 * not 0, or from the last. Negating a lane sets the top bit of all its bytes from that one on. */
STEP char *write_eight(char *out, __m256i numbers, __m512i characters) {
    __m512i digits = _mm512_srli_epi64(split_into_digits(numbers), 8);
    __m512i marked = _mm512_or_si512(digits, _mm512_set1_epi64(INT64_C(1) << 48));
    uint64_t kept = _mm512_movepi8_mask(_mm512_sub_epi64(_mm512_setzero_si512(), marked));
    _mm512_storeu_si512(out, _mm512_maskz_compress_epi8(kept, _mm512_or_si512(digits, characters)));
    return out + count_ones(kept);
}

PK_TARGET_VBMI2 static char *format(char *out, const uint32_t *values, size_t count, uint32_t base,
                                    char separator) {
    __m512i characters =
        _mm512_mask_set1_epi8(_mm512_set1_epi8('0'), UINT64_C(0x8080808080808080), separator);
    size_t done = 0;
    for (; done + LANES <= count; done += LANES) {
        __m256i numbers = _mm256_loadu_si256((const void *)(values + done));
        if (_mm256_cmpge_epu32_mask(numbers, _mm256_set1_epi32(SHORT_NUMBER_BOUND - (int32_t)base)))
            break;
        out = write_eight(out, _mm256_add_epi32(numbers, _mm256_set1_epi32((int32_t)base)),
                          characters);
    }
    return run_kernel_avx2.format(out, values + done, count - done, base, separator);
}

const struct run_kernel run_kernel_vbmi2 = {parse, format};

#endif
