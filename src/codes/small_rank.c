#include "codes/small_rank.h"

#include "codes/small.h"
#include "perm/words.h"

enum {
    MOST_ONE_WORD_ITEMS = 20,
    MOST_WORDS = 5, /* 64! has 296 bits */
};

pk_status pk_small_to_rank(pk_context *context, const uint32_t *perm, size_t n, size_t words,
                           uint64_t *rank) {
    uint32_t digits[MOST_SMALL_ITEMS];
    pk_status status = small_to_lehmer(context, perm, n, digits);
    if (status != PK_OK)
        return status;
    if (n <= MOST_ONE_WORD_ITEMS) {
        uint64_t word = 0;
        for (size_t i = 0; i < n; i++)
            word = word * (n - i) + digits[i];
        return pk_copy_words(&word, 1, words, rank);
    }
    struct number number = {(uint64_t[MOST_WORDS]){0}, 1, MOST_WORDS};
    append_code(&number, digits, n);
    return pk_copy_words(number.words, number.size, words, rank);
}

/* Both return false for a rank of n! or more. Unrolled, this one divides by constants, which the
 * compiler does by multiplying. */
static bool split_one_word(uint64_t rank, size_t n, uint32_t *digits) {
#pragma GCC unroll 20
    for (uint32_t radix = 1; radix <= MOST_ONE_WORD_ITEMS; radix++) {
        if (radix > n)
            break;
        digits[n - radix] = (uint32_t)(rank % radix);
        rank /= radix;
    }
    return rank == 0;
}

static bool split_words(const uint64_t *rank, size_t words, size_t n, uint32_t *digits) {
    struct number number = {(uint64_t[MOST_WORDS]){0}, words, MOST_WORDS};
    return pk_copy_words(rank, words, number.room, number.words) == PK_OK &&
           remove_code(&number, n, digits);
}

pk_status pk_small_from_rank(const pk_context *context, const uint64_t *rank, size_t words,
                             size_t n, uint32_t *perm) {
    uint32_t digits[MOST_SMALL_ITEMS];
    bool fits = n <= MOST_ONE_WORD_ITEMS && words == 1 ? split_one_word(*rank, n, digits)
                                                       : split_words(rank, words, n, digits);
    if (!fits)
        return PK_OUT_OF_RANGE;
    decode_small(context, digits, n, perm);
    return PK_OK;
}
