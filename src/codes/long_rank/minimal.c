/* Ranks without GMP, digit by digit. That takes quadratic time, so only a code's last digits may be
 * in use. */
#include "codes/long_rank.h"

#include "base/context.h"
#include "perm/words.h"

enum {
    MOST_DIGITS = 1000,
    MOST_WORDS = 134, /* 1000! has 8,530 bits */
};

pk_status pk_rank_of_code(const pk_context *context, const uint32_t *lehmer, size_t first, size_t n,
                          size_t words, uint64_t *rank) {
    if (n - first > MOST_DIGITS)
        return PK_NEEDS_GMP;
    struct number number = {(uint64_t[MOST_WORDS]){0}, 1, MOST_WORDS};
    append_code(&number, lehmer + first, n - first);
    pk_report_progress(context, n, n);
    return pk_copy_words(number.words, number.size, words, rank);
}

pk_status pk_code_of_rank(pk_context *context, const uint64_t *rank, size_t words, size_t n,
                          uint32_t *lehmer) {
    const size_t count = min_size(n, MOST_DIGITS);
    struct number number = {(uint64_t[MOST_WORDS]){0}, words, MOST_WORDS};
    if (pk_copy_words(rank, words, number.room, number.words) != PK_OK ||
        !remove_code(&number, count, lehmer + (n - count)))
        return count < n ? PK_NEEDS_GMP : PK_OUT_OF_RANGE;
    pk_report_progress(context, n, n);
    return PK_OK;
}
