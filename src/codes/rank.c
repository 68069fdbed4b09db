/* Permutations to ranks. */
#include "permkit.h"

#include "base/cancel.h"
#include "base/context.h"
#include "codes/rank_tree.h"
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

struct ranking {
    const pk_context *context;
    const uint32_t *digits;
    size_t n;
};

static void evaluate_leaf(const struct ranking *job, struct span span, mpz_t value,
                          mpz_ptr radices) {
    if (radices)
        mpz_set_ui(radices, 1);
    for (size_t i = span.begin; i < span.end; i++) {
        mpz_mul_ui(value, value, job->n - i);
        mpz_add_ui(value, value, job->digits[i]);
        if (radices)
            mpz_mul_ui(radices, radices, job->n - i);
    }
    pk_report_progress(job->context, span.end, job->n);
}

/* Gives the span's value, which starts as 0, and the product of its radices unless that is NULL.
 * Recurses to a depth of log2 n. */
static void evaluate(const struct ranking *job, struct span span, mpz_t value, mpz_ptr radices) {
    if (pk_is_cancelled(job->context, 0))
        return;
    if (is_leaf(span)) {
        evaluate_leaf(job, span, value, radices);
        return;
    }
    mpz_t low_value, low_radices;
    mpz_inits(low_value, low_radices, NULL);
    evaluate(job, high_half(span), value, radices);
    evaluate(job, low_half(span), low_value, low_radices);
    if (!pk_is_cancelled(job->context, 0)) {
        mpz_mul(value, value, low_radices);
        mpz_add(value, value, low_value);
    }
    if (radices && !pk_is_cancelled(job->context, 0))
        mpz_mul(radices, radices, low_radices);
    mpz_clears(low_value, low_radices, NULL);
}

static pk_status rank_of_code(const pk_context *context, const uint32_t *lehmer, size_t n,
                              size_t words, uint64_t *rank) {
    size_t zeros = 0;
    while (zeros < n && lehmer[zeros] == 0)
        zeros++;
    mpz_t value;
    mpz_init(value);
    evaluate(&(struct ranking){context, lehmer, n}, (struct span){zeros, n}, value, NULL);
    pk_status status = pk_cancel_status(context);
    if (status == PK_OK)
        status = pk_export_words(value, words, rank);
    mpz_clear(value);
    return status;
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
        status = rank_of_code(context, lehmer, n, words, rank);
    pk_release(context, lehmer);
    return status;
}
