/* The steps of signature.h for eight keys at once. A masked load reads exactly a key's bytes,
 * whatever its size. */
#include "match/sign.h"

#ifdef PK_X86_64

#include <immintrin.h>

/* Every processor with AVX512BW has AVX512DQ, and so a 64-bit multiplication. */
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vl,avx512dq,avx2,bmi,bmi2,popcnt")))

enum { WIDTH = 8 };

TARGET PK_INLINE __m512i each(uint64_t value) {
    return _mm512_set1_epi64((int64_t)value);
}

/* Returns false unless all eight keys have from 1 to `longest` bytes. */
TARGET PK_INLINE bool load_sizes(const pk_string *keys, size_t longest, __m512i *sizes) {
    __m512i low = _mm512_loadu_si512(keys);
    __m512i high = _mm512_loadu_si512(keys + WIDTH / 2);
    __m512i starts = _mm512_unpacklo_epi64(low, high);
    *sizes = _mm512_permutex2var_epi64(low, _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15), high);
    return _mm512_mask_cmplt_epu64_mask(_mm512_test_epi64_mask(starts, starts),
                                        _mm512_sub_epi64(*sizes, each(1)),
                                        each(longest)) == UINT8_MAX;
}

TARGET PK_INLINE __m128i load_key(pk_string key) {
    static const __mmask16 masks[LONGEST_EXACT_KEY + 1] = {0,  1,   3,   7,   15,   31,
                                                           63, 127, 255, 511, 1023, 2047};
    return _mm_maskz_loadu_epi8(_load_mask16((__mmask16 *)&masks[key.size]), key.data);
}

/* Every other key, since the halves of two such vectors are then interleaved. */
TARGET PK_INLINE __m512i load_four(const pk_string *keys) {
    __m256i low = _mm256_set_m128i(load_key(keys[2]), load_key(keys[0]));
    __m256i high = _mm256_set_m128i(load_key(keys[6]), load_key(keys[4]));
    return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

TARGET PK_INLINE __m512i scramble_eight(__m512i words, __m512i rests,
                                        const struct hashing *hashing) {
    __m512i hashes = _mm512_xor_si512(words, _mm512_mul_epu32(rests, each(hashing->factors[0])));
    hashes = _mm512_mullo_epi64(hashes, each(hashing->factors[1]));
    hashes = _mm512_xor_si512(hashes, _mm512_srli_epi64(hashes, 32));
    return _mm512_mullo_epi64(hashes, each(hashing->factors[2]));
}

/* A signed key is a word of `hashes` and one of `ends`: its rest, its index and its part. */
TARGET PK_INLINE void store_keys(struct signed_key *out, __m512i hashes, __m512i ends) {
    __m512i first = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
    __m512i second = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
    _mm512_storeu_si512(out, _mm512_permutex2var_epi64(hashes, first, ends));
    _mm512_storeu_si512(out + WIDTH / 2, _mm512_permutex2var_epi64(hashes, second, ends));
}

/* Returns false if a key would pass for another kind. */
TARGET PK_INLINE bool load_signatures(const pk_string *keys, __m512i sizes, __m512i *words,
                                      __m512i *rests) {
    const __m512i least_rests =
        _mm512_setr_epi64(0, 0, KINDS << 8, 1 << 16, 0, 0, 0, 0); /* by size, from 8 */
    for (size_t i = 0; i < WIDTH; i += 2)
        prefetch_after(keys[i]);
    __m512i even = load_four(keys);
    __m512i odd = load_four(keys + 1);
    __m512i bytes = _mm512_unpackhi_epi64(even, odd);
    __mmask8 is_shorter = _mm512_cmplt_epu64_mask(sizes, each(ENTRY_KEY_BYTES));
    *words = _mm512_unpacklo_epi64(even, odd);
    *rests = _mm512_mask_or_epi64(bytes, is_shorter, bytes, _mm512_slli_epi64(sizes, 8));
    return !_mm512_mask_cmplt_epu64_mask((__mmask8)~is_shorter, bytes,
                                         _mm512_permutexvar_epi64(sizes, least_rests));
}

TARGET PK_INLINE __m512i keep(__mmask8 kept, __m512i lanes) {
    return _mm512_mask_compress_epi64(lanes, kept, lanes);
}

TARGET PK_INLINE size_t sign_eights(struct signing *block, const pk_string *keys, size_t first,
                                    size_t count, bool has_two_rounds) {
    const struct signing copy = *block;
    const struct hashing hashing = copy.job->hashing;
    const size_t longest = longest_exact_key(copy.job);
    const __m512i part_shift = each(64 - copy.job->part_bits);
    const __m512i part_count = each(copy.job->parts);
    __m512i indexes = _mm512_slli_epi64(
        _mm512_add_epi64(each(first), _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7)), 16);
    size_t done = 0;
    size_t end = copy.count;
    for (__m512i sizes, words, rests;
         done + WIDTH <= count && load_sizes(keys + done, longest, &sizes) &&
         load_signatures(keys + done, sizes, &words, &rests);
         done += WIDTH) {
        __m512i hashes = scramble_eight(words, rests, &hashing);
        __m512i parts = _mm512_srlv_epi64(hashes, part_shift);
        __m512i ends = _mm512_mask_mov_epi16(indexes, 0x11111111, rests);
        hashes = _mm512_xor_si512(hashes, _mm512_slli_epi64(_mm512_srli_epi64(rests, 16), 56));
        ends = _mm512_or_si512(ends, _mm512_slli_epi64(parts, 32));
        __mmask8 kept = UINT8_MAX;
        if (has_two_rounds) {
            kept =
                _mm512_cmplt_epu64_mask(_mm512_sub_epi64(parts, each(copy.first_part)), part_count);
            hashes = keep(kept, hashes);
            ends = keep(kept, ends);
        }
        store_keys(copy.keys + end, hashes, ends);
        end += count_ones(kept);
        indexes = _mm512_add_epi64(indexes, each(WIDTH << 16));
    }
    count_parts(copy.keys + copy.count, end - copy.count, copy.part_sizes);
    block->count = end;
    return done;
}

TARGET size_t pk_sign_short_keys_avx512(struct signing *block, const pk_string *keys, size_t first,
                                        size_t count) {
    return block->job->rounds > 1 ? sign_eights(block, keys, first, count, true)
                                  : sign_eights(block, keys, first, count, false);
}

#endif
