/* Takes queries through a small root, eight at a time. A lane holds one query, or one child's
 * count.
 *
 * Counts only fall. So the child that older counts give for a rank is the right one, unless the
 * count after that child has since come down to the rank. That is cheap to check, and it leaves the
 * search for one eight free of the updates for the eight before. */
#include "codes/slots.h"
#include "support/bits.h"

#ifdef PK_X86_64

#include <immintrin.h>

#define STEP PK_TARGET_AVX2 PK_INLINE

enum { LANES = 8, ROOT_LEVEL = NARROW_LEVELS };

STEP __m256i all_lanes(uint32_t value) {
    return _mm256_set1_epi32((int32_t)value);
}

STEP __m256i lane_numbers(void) {
    return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
}

STEP __m256i lanes_at(__m256i lanes, __m256i indexes) {
    return _mm256_permutevar8x32_epi32(lanes, indexes);
}

STEP __m256i nibbles_at(__m256i words, __m256i indexes) {
    return _mm256_and_si256(_mm256_srlv_epi32(words, _mm256_slli_epi32(indexes, 2)), all_lanes(15));
}

STEP __m256i children_by(const uint32_t *old_counts, uint32_t last_child, __m256i ranks) {
    __m256i children = all_lanes(last_child);
    for (uint32_t i = 1; i <= last_child; i++)
        children = _mm256_add_epi32(children, _mm256_cmpgt_epi32(all_lanes(old_counts[i]), ranks));
    return children;
}

/* Each query in a lower lane may take one more from the next count. The last child has no next. */
STEP bool are_certain(__m256i children, uint32_t last_child, __m256i counts, __m256i ranks) {
    __m256i next = lanes_at(counts, _mm256_add_epi32(children, all_lanes(1)));
    __m256i is_below = _mm256_cmpgt_epi32(_mm256_sub_epi32(next, lane_numbers()), ranks);
    return _mm256_testc_si256(is_below, _mm256_cmpgt_epi32(all_lanes(last_child), children));
}

/* Nibble k of a lane tells how much count k has lost to the queries up to that lane. */
STEP __m256i running_losses(__m256i children) {
    const __m256i zero = _mm256_setzero_si256();
    __m256i sums = _mm256_sllv_epi32(all_lanes(0x11111110), _mm256_slli_epi32(children, 2));
    sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 4));
    sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 8));
    return _mm256_add_epi32(sums, _mm256_blend_epi32(zero, lanes_at(sums, all_lanes(3)), 0xf0));
}

/* Goes on until the counts that it began with are too old. Returns how many queries that was. */
STEP size_t descend_while_certain(uint32_t *root, uint32_t last_child, uint32_t *queries,
                                  size_t count) {
    __m256i counts = _mm256_loadu_si256((const void *)root);
    size_t done = 0;
    for (; done + LANES <= count; done += LANES) {
        __m256i ranks = _mm256_loadu_si256((const void *)(queries + done));
        __m256i children = children_by(root, last_child, ranks);
        if (!are_certain(children, last_child, counts, ranks))
            break;
        __m256i losses = running_losses(children);
        __m256i free_before =
            _mm256_sub_epi32(lanes_at(counts, children), nibbles_at(losses, children));
        __m256i starts = _mm256_slli_epi32(children, (int)child_bits(ROOT_LEVEL));
        _mm256_storeu_si256((void *)(queries + done),
                            _mm256_add_epi32(starts, _mm256_sub_epi32(ranks, free_before)));
        counts = _mm256_sub_epi32(
            counts, nibbles_at(lanes_at(losses, all_lanes(LANES - 1)), lane_numbers()));
    }
    _mm256_storeu_si256((void *)root, counts);
    return done;
}

/* A taller tree waits for memory, not for its root. The counts after the first eight are left too
 * high, which no rank within the row can notice. */
PK_TARGET_AVX2 size_t pk_descend_root_avx2(const struct slot_tree *tree, uint32_t *queries,
                                           size_t count) {
    if (tree->levels != ROOT_LEVEL + 1 || tree->root_children > LANES)
        return 0;
    uint32_t *root = tree->nodes[ROOT_LEVEL]->wide;
    for (size_t done = 0, run;; done += run) {
        run = descend_while_certain(root, tree->root_children - 1, queries + done, count - done);
        if (run == 0)
            return done;
    }
}

#endif
