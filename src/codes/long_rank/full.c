/* Ranks with GMP. Digit by digit they would take quadratic time. So a span of digits is halved,
 * again and again: its value is the high half's, times the product of the low half's radices, plus
 * the low half's. */
#include "codes/long_rank.h"

#include "base/cancel.h"
#include "base/context.h"
#include "perm/words.h"
#include "support/bits.h"

#include <gmp.h>

enum { LEAST_WORD_FIRST = -1, NATIVE_BYTE_ORDER = 0 };

struct span {
    size_t begin, end;
};

/* A span this short makes a number of a few words, and is taken digit by digit. */
enum { LEAF_DIGITS = 32 };

static bool is_leaf(struct span span) {
    return span.end - span.begin <= LEAF_DIGITS;
}

static struct span high_half(struct span span) {
    return (struct span){span.begin, span.begin + (span.end - span.begin) / 2};
}

static struct span low_half(struct span span) {
    return (struct span){high_half(span).end, span.end};
}

/* It fits GMP's `unsigned long`, which may have only 32 bits. */
static uint32_t radix_of(size_t digit, size_t n) {
    return (uint32_t)(n - digit);
}

/* ---- From a code to its rank ---- */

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
        mpz_mul_ui(value, value, radix_of(i, job->n));
        mpz_add_ui(value, value, job->digits[i]);
        if (radices)
            mpz_mul_ui(radices, radices, radix_of(i, job->n));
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

static pk_status export_words(const mpz_t number, size_t words, uint64_t *array) {
    if ((mpz_sizeinbase(number, 2) - 1) / WORD_BITS >= words)
        return PK_TOO_FEW_WORDS;
    memset(array, 0, words * sizeof *array);
    mpz_export(array, NULL, LEAST_WORD_FIRST, sizeof *array, NATIVE_BYTE_ORDER, 0, number);
    return PK_OK;
}

pk_status pk_rank_of_code(const pk_context *context, const uint32_t *lehmer, size_t first, size_t n,
                          size_t words, uint64_t *rank) {
    mpz_t value;
    mpz_init(value);
    evaluate(&(struct ranking){context, lehmer, n}, (struct span){first, n}, value, NULL);
    pk_status status = pk_cancel_status(context);
    if (status == PK_OK)
        status = export_words(value, words, rank);
    mpz_clear(value);
    return status;
}

/* ---- And back: the radices are multiplied up the tree, and the rank is divided down it ---- */

/* The root is node 1, and the halves of node k are nodes 2k and 2k + 1. */
struct unranking {
    const pk_context *context;
    size_t n;
    mpz_t *divisors; /* by node: the product of its low half's radices */
    uint32_t *digits;
    bool overflows;
};

/* Sets the divisors under a node and, unless it is NULL, the product of all the span's radices.
 * Recurses to a depth of log2 n. A cancelled call skips the arithmetic, here and on the way down,
 * but still visits each divisor to set it up and to free it. */
static void multiply_up(struct unranking *job, size_t node, struct span span, mpz_ptr radices) {
    if (!is_leaf(span)) {
        mpz_init(job->divisors[node]);
        multiply_up(job, 2 * node, high_half(span), radices);
        multiply_up(job, 2 * node + 1, low_half(span), job->divisors[node]);
        if (radices && !pk_is_cancelled(job->context, 0))
            mpz_mul(radices, radices, job->divisors[node]);
    } else if (radices && !pk_is_cancelled(job->context, 0)) {
        mpz_set_ui(radices, 1);
        for (size_t i = span.begin; i < span.end; i++)
            mpz_mul_ui(radices, radices, radix_of(i, job->n));
    }
}

/* Only the first leaf can have something left over, and only from a rank of n! or more. */
static void divide_leaf(struct unranking *job, struct span span, mpz_t value) {
    for (size_t i = span.end; i-- > span.begin;)
        job->digits[i] = (uint32_t)mpz_tdiv_q_ui(value, value, radix_of(i, job->n));
    job->overflows |= mpz_sgn(value) != 0;
    pk_report_progress(job->context, span.end, job->n);
}

/* Uses up `value` and the divisors under a node. Recurses to a depth of log2 n. */
static void divide_down(struct unranking *job, size_t node, struct span span, mpz_t value) {
    if (is_leaf(span)) {
        if (!pk_is_cancelled(job->context, 0))
            divide_leaf(job, span, value);
        return;
    }
    mpz_t low_value;
    mpz_init(low_value);
    if (!pk_is_cancelled(job->context, 0))
        mpz_tdiv_qr(value, low_value, value, job->divisors[node]);
    mpz_clear(job->divisors[node]);
    divide_down(job, 2 * node, high_half(span), value);
    divide_down(job, 2 * node + 1, low_half(span), low_value);
    mpz_clear(low_value);
}

/* The last k digits hold any rank below k!, so a small rank needs only a small tree. */
static struct span digits_in_use(size_t words, size_t n) {
    size_t count = 0;
    for (size_t bits = 0; count < n && bits < words * WORD_BITS;)
        bits += bit_width(++count) - 1;
    return (struct span){n - count, n};
}

pk_status pk_code_of_rank(pk_context *context, const uint64_t *rank, size_t words, size_t n,
                          uint32_t *lehmer) {
    struct span span = digits_in_use(words, n);
    size_t nodes = 2 * divide_up(span.end - span.begin, LEAF_DIGITS);
    struct unranking job = {context, n, pk_allocate(context, nodes, sizeof(mpz_t)), lehmer, false};
    if (!job.divisors)
        return PK_NO_MEMORY;
    mpz_t value;
    mpz_init(value);
    if (words > 0)
        mpz_import(value, words, LEAST_WORD_FIRST, sizeof *rank, NATIVE_BYTE_ORDER, 0, rank);
    multiply_up(&job, 1, span, NULL);
    divide_down(&job, 1, span, value);
    mpz_clear(value);
    pk_release(context, job.divisors);
    return job.overflows ? PK_OUT_OF_RANGE : pk_cancel_status(context);
}
