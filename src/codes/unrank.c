/* Ranks to permutations: the radices are multiplied up the tree, and the rank is divided down
 * it. */
#include "permkit.h"

#include "base/cancel.h"
#include "base/context.h"
#include "codes/rank_tree.h"
#include "codes/small_rank.h"
#include "perm/small.h"
#include "perm/words.h"
#include "support/bits.h"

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
            mpz_mul_ui(radices, radices, job->n - i);
    }
}

/* Only the first leaf can have something left over, and only from a rank of n! or more. */
static void divide_leaf(struct unranking *job, struct span span, mpz_t value) {
    for (size_t i = span.end; i-- > span.begin;)
        job->digits[i] = (uint32_t)mpz_tdiv_q_ui(value, value, job->n - i);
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

/* `lehmer` starts as zeros. */
static pk_status code_of_rank(pk_context *context, const uint64_t *rank, size_t words, size_t n,
                              uint32_t *lehmer) {
    struct span span = digits_in_use(words, n);
    size_t nodes = 2 * divide_up(span.end - span.begin, LEAF_DIGITS);
    struct unranking job = {context, n, pk_allocate(context, nodes, sizeof(mpz_t)), lehmer, false};
    if (!job.divisors)
        return PK_NO_MEMORY;
    mpz_t value;
    mpz_init(value);
    if (words > 0)
        pk_import_words(rank, words, value);
    multiply_up(&job, 1, span, NULL);
    divide_down(&job, 1, span, value);
    mpz_clear(value);
    pk_release(context, job.divisors);
    return job.overflows ? PK_OUT_OF_RANGE : pk_cancel_status(context);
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
    status = lehmer ? code_of_rank(context, rank, words, n, lehmer) : PK_NO_MEMORY;
    if (status == PK_OK)
        status = pk_from_lehmer(context, lehmer, n, perm);
    pk_release(context, lehmer);
    return status;
}
