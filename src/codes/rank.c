/* Permutations to ranks, and back. */
#include "permkit.h"

#include "base/context.h"
#include "codes/long_rank.h"
#include "codes/small_rank.h"
#include "perm/small.h"
#include "perm/words.h"
#include "support/bits.h"

/* n! has no more bits than the numbers 1..n have together. */
size_t pk_rank_words(size_t n) {
    uint64_t items = min_size(n, PK_MAX_RANK_ITEMS);
    uint32_t width = bit_width(items);
    uint64_t bits = (items + 1) * width - low_ones(width);
    return (size_t)(bits / WORD_BITS + 1);
}

static size_t leading_zeros(const uint32_t *digits, size_t n) {
    size_t zeros = 0;
    while (zeros < n && digits[zeros] == 0)
        zeros++;
    return zeros;
}

pk_status pk_to_rank(pk_context *context, const uint32_t *perm, size_t n, size_t words,
                     uint64_t *rank) {
    pk_status status = pk_begin(context, n, perm, perm);
    if (status != PK_OK)
        return status;
    if (n > PK_MAX_RANK_ITEMS)
        return PK_TOO_LARGE;
    if (!rank)
        return PK_INVALID_ARGUMENT;
    if (is_small(n))
        return pk_small_to_rank(context, perm, n, words, rank);
    uint32_t *lehmer = pk_allocate(context, n, sizeof *lehmer);
    status = lehmer ? pk_to_lehmer(context, perm, n, lehmer) : PK_NO_MEMORY;
    if (status == PK_OK)
        status = pk_rank_of_code(context, lehmer, leading_zeros(lehmer, n), n, words, rank);
    pk_release(context, lehmer);
    return status;
}

pk_status pk_from_rank(pk_context *context, const uint64_t *rank, size_t words, size_t n,
                       uint32_t *perm) {
    pk_status status = pk_begin(context, n, perm, perm);
    if (status != PK_OK)
        return status;
    if (n > PK_MAX_RANK_ITEMS)
        return PK_TOO_LARGE;
    if (!rank && words > 0)
        return PK_INVALID_ARGUMENT;
    while (words > 0 && rank[words - 1] == 0)
        words--;
    if (is_small(n))
        return pk_small_from_rank(context, rank, words, n, perm);
    if (words > pk_rank_words(n))
        return PK_OUT_OF_RANGE;
    uint32_t *lehmer = pk_allocate(context, n, sizeof *lehmer);
    status = lehmer ? pk_code_of_rank(context, rank, words, n, lehmer) : PK_NO_MEMORY;
    if (status == PK_OK)
        status = pk_from_lehmer(context, lehmer, n, perm);
    pk_release(context, lehmer);
    return status;
}
