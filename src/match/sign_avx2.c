/* The steps of signature.h for four keys at once. Their lanes are in the order 0, 2, 1, 3, so that
 * few steps cross from one half of a vector to the other. */
#include "match/sign.h"

#ifdef PK_X86_64

#include <immintrin.h>

/* Counting needs only the integer units, which signing leaves idle. It stays LAG keys behind, so
 * that it never waits for a hash. */
enum { WIDTH = 4, LAG = 16 };

PK_TARGET_AVX2 PK_INLINE __m256i each(uint64_t value) {
    return _mm256_set1_epi64x((int64_t)value);
}

/* Returns false unless all four keys have from SHORTEST_USUAL_KEY to `longest` bytes. */
PK_TARGET_AVX2 PK_INLINE bool load_sizes(const pk_string *keys, size_t longest, __m256i *sizes) {
    __m256i low = _mm256_loadu_si256((const void *)keys);
    __m256i high = _mm256_loadu_si256((const void *)(keys + WIDTH / 2));
    *sizes = _mm256_unpackhi_epi64(low, high);
    __m256i has_no_bytes = _mm256_cmpeq_epi64(_mm256_unpacklo_epi64(low, high), each(0));
    __m256i above_shortest = _mm256_sub_epi64(*sizes, each(SHORTEST_USUAL_KEY));
    __m256i excess = _mm256_subs_epu8(above_shortest, each(longest - SHORTEST_USUAL_KEY));
    __m256i faults = _mm256_or_si256(has_no_bytes, excess);
    return _mm256_testz_si256(faults, faults);
}

/* A key's first eight bytes, or only four if it is shorter than that. A masked load would do, but
 * AVX2 does not promise that what it leaves out cannot fault. */
PK_TARGET_AVX2 PK_INLINE __m128i load_head(pk_string key) {
    return _mm_insert_epi32(_mm_cvtsi32_si128((int32_t)load32(key.data)),
                            (int32_t)load32(key.data + (key.size & 8) / 2), 1);
}

/* Its last four bytes, throughout a vector. */
PK_TARGET_AVX2 PK_INLINE __m256i load_tail(pk_string key) {
    return _mm256_set1_epi32((int32_t)load32(key.data + key.size - 4));
}

/* A tail is shifted to its place in the word, and what lies beyond the word is the rest. Returns
 * false if a key's last byte might pass for a kind. */
PK_TARGET_AVX2 PK_INLINE bool load_signatures(const pk_string *keys, __m256i sizes, __m256i *words,
                                              __m256i *rests) {
    prefetch_after(keys[0]);
    __m256i heads = _mm256_setr_m128i(_mm_unpacklo_epi64(load_head(keys[0]), load_head(keys[2])),
                                      _mm_unpacklo_epi64(load_head(keys[1]), load_head(keys[3])));
    heads = _mm256_andnot_si256(_mm256_slli_epi64(_mm256_cmpgt_epi64(each(8), sizes), 32), heads);
    __m256i tails = _mm256_blend_epi32(each(0), load_tail(keys[0]), 0x01);
    tails = _mm256_blend_epi32(tails, load_tail(keys[2]), 0x04);
    tails = _mm256_blend_epi32(tails, load_tail(keys[1]), 0x10);
    tails = _mm256_blend_epi32(tails, load_tail(keys[3]), 0x40);
    __m256i bits = _mm256_slli_epi64(sizes, 3);
    __m256i is_shorter = _mm256_cmpgt_epi64(each(ENTRY_KEY_BYTES), sizes);
    *words = _mm256_or_si256(heads, _mm256_sllv_epi64(tails, _mm256_sub_epi64(bits, each(32))));
    *rests = _mm256_or_si256(_mm256_srlv_epi64(tails, _mm256_sub_epi64(each(64 + 32), bits)),
                             _mm256_and_si256(is_shorter, _mm256_slli_epi64(sizes, 8)));
    return _mm256_testc_si256(is_shorter, _mm256_cmpgt_epi64(each(KINDS << 24), tails));
}

/* AVX2 multiplies only halves of words. */
PK_TARGET_AVX2 PK_INLINE __m256i multiply(__m256i values, uint64_t factor) {
    __m256i middle = _mm256_add_epi64(_mm256_mul_epu32(_mm256_srli_epi64(values, 32), each(factor)),
                                      _mm256_mul_epu32(values, each(factor >> 32)));
    return _mm256_add_epi64(_mm256_mul_epu32(values, each(factor)), _mm256_slli_epi64(middle, 32));
}

PK_TARGET_AVX2 PK_INLINE __m256i scramble_four(__m256i words, __m256i rests,
                                               const struct hashing *hashing) {
    __m256i hashes = _mm256_xor_si256(words, _mm256_mul_epu32(rests, each(hashing->factors[0])));
    hashes = multiply(hashes, hashing->factors[1]);
    return multiply(_mm256_xor_si256(hashes, _mm256_srli_epi64(hashes, 32)), hashing->factors[2]);
}

/* A signed key's second word is its rest, its index and its part. */
PK_TARGET_AVX2 PK_INLINE void store_keys(struct signed_key *out, __m256i hashes, __m256i rests,
                                         __m256i indexes, uint32_t part_bits) {
    __m256i parts = _mm256_srlv_epi32(hashes, _mm256_set1_epi32((int32_t)(32 - part_bits)));
    __m256i ends = _mm256_blend_epi32(_mm256_blend_epi16(indexes, rests, 0x11), parts, 0xaa);
    hashes = _mm256_xor_si256(hashes, _mm256_slli_epi64(_mm256_srli_epi64(rests, 16), 56));
    _mm256_storeu_si256((void *)out, _mm256_unpacklo_epi64(hashes, ends));
    _mm256_storeu_si256((void *)(out + WIDTH / 2), _mm256_unpackhi_epi64(hashes, ends));
}

PK_TARGET_AVX2 size_t pk_sign_short_keys_avx2(struct signing *block, const pk_string *keys,
                                              size_t first, size_t count) {
    const struct hashing hashing = block->job->hashing;
    const size_t longest = longest_exact_key(block->job);
    const uint32_t part_bits = block->job->part_bits;
    struct signed_key *out = block->keys + block->count;
    uint32_t *part_sizes = block->part_sizes;
    __m256i indexes =
        _mm256_slli_epi64(_mm256_add_epi64(each(first), _mm256_setr_epi64x(0, 2, 1, 3)), 16);
    size_t done = 0;
    for (__m256i sizes, words, rests;
         done + WIDTH <= count && load_sizes(keys + done, longest, &sizes) &&
         load_signatures(keys + done, sizes, &words, &rests);
         done += WIDTH) {
        store_keys(out + done, scramble_four(words, rests, &hashing), rests, indexes, part_bits);
        if (done >= LAG)
            count_parts(out + done - LAG, WIDTH, part_sizes);
        indexes = _mm256_add_epi64(indexes, each(WIDTH << 16));
    }
    size_t uncounted = min_size(done, LAG);
    count_parts(out + done - uncounted, uncounted, part_sizes);
    block->count += done;
    return done;
}

#endif
