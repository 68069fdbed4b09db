/* Ranks and orders at the edge of what a minimal build can do. The oracle is arithmetic modulo a
 * prime, so this runs in both kinds of build. */
#include "common/harness.h"

enum { MOST_MOVED = 1000, PRIME = 2147483647 };

#ifdef PK_MINIMAL
static const pk_status beyond_the_edge = PK_NEEDS_GMP;
#else
static const pk_status beyond_the_edge = PK_OK;
#endif

static uint64_t residue_of(const uint64_t *number, size_t words) {
    uint64_t residue = 0;
    for (size_t k = words; k-- > 0;)
        residue = (residue * (UINT64_MAX % PRIME + 1) + number[k] % PRIME) % PRIME;
    return residue;
}

static uint64_t residue_of_rank(const uint32_t *perm, size_t n) {
    uint64_t residue = 0;
    for (size_t i = 0; i < n; i++) {
        residue *= n - i;
        for (size_t j = i + 1; j < n; j++)
            residue += perm[j] < perm[i];
        residue %= PRIME;
    }
    return residue;
}

/* Returns the rank, in pk_rank_words(n) words. */
static uint64_t *checked_rank(const uint32_t *perm, size_t n) {
    size_t words = pk_rank_words(n);
    uint64_t *rank = memset(new_array(words, sizeof *rank), 0xff, words * sizeof *rank);
    uint32_t *back = new_numbers(n);
    assert_ok(pk_to_rank(NULL, perm, n, words, rank));
    assert_int_equal(residue_of(rank, words), residue_of_rank(perm, n));
    assert_ok(pk_from_rank(NULL, rank, words, n, back));
    assert_numbers_equal(back, perm, n);
    free(back);
    return rank;
}

static void every_build_ranks_a_thousand_items(void **state) {
    (void)state;
    uint64_t seed = 1;
    uint32_t perm[MOST_MOVED];
    for (size_t n = MOST_MOVED; n > 0; n -= n > 70 ? 31 : 1) {
        fill_identity(perm, n);
        free(checked_rank(perm, n));
        fill_shuffled(&seed, perm, n);
        free(checked_rank(perm, n));
    }
    fill_shuffled(&seed, perm, MOST_MOVED);
    assert_int_equal(pk_to_rank(NULL, perm, MOST_MOVED, 1, &seed), PK_TOO_FEW_WORDS);
}

/* Reversing the last k items gives the rank k! - 1. The statuses are those of k!, and of a
 * rank with every bit set. */
static void check_factorial(size_t n, size_t k, pk_status status, pk_status status_of_all_ones) {
    size_t words = pk_rank_words(n);
    uint32_t *perm = new_numbers(n);
    for (size_t i = 0; i < n; i++)
        perm[i] = (uint32_t)(i < n - k ? i : 2 * n - k - 1 - i);
    uint64_t *rank = checked_rank(perm, n);
    for (size_t word = 0; ++rank[word] == 0;)
        word++;
    assert_int_equal(pk_from_rank(NULL, rank, words, n, perm), status);
    memset(rank, 0xff, words * sizeof *rank);
    assert_int_equal(pk_from_rank(NULL, rank, words, n, perm), status_of_all_ones);
    free(perm), free(rank);
}

static void a_rank_of_a_thousand_factorial_needs_gmp(void **state) {
    (void)state;
    pk_status too_large = beyond_the_edge == PK_OK ? PK_OUT_OF_RANGE : PK_NEEDS_GMP;
    check_factorial(65, 65, PK_OUT_OF_RANGE, PK_OUT_OF_RANGE);
    check_factorial(MOST_MOVED, MOST_MOVED, PK_OUT_OF_RANGE, PK_OUT_OF_RANGE);
    check_factorial(MOST_MOVED + 1, MOST_MOVED, beyond_the_edge, too_large);
    check_factorial(3000, MOST_MOVED - 1, PK_OK, too_large);
    check_factorial(3000, MOST_MOVED, beyond_the_edge, too_large);
}

static void moving_an_earlier_item_needs_gmp(void **state) {
    (void)state;
    enum { N = MOST_MOVED + 1, WORDS = 134 };
    uint32_t perm[N];
    uint64_t rank[WORDS];
    fill_identity(perm, N);
    perm[0] = 1;
    assert_int_equal(pk_to_rank(NULL, perm, N, WORDS, rank), PK_REPEATED);
    perm[1] = 0;
    assert_int_equal(pk_to_rank(NULL, perm, N, WORDS, rank), beyond_the_edge);
}

/* The highest power of `number` up to `most`, or 1 unless the number is a prime. */
static uint64_t highest_prime_power(uint32_t number, uint32_t most) {
    uint64_t power = 1;
    for (uint32_t divisor = 2; divisor < number; divisor++)
        if (number % divisor == 0)
            return 1;
    while (power * number <= most)
        power *= number;
    return power;
}

/* One cycle of each length from 1 to 500. Their least common multiple has 724 bits. */
static void every_build_finds_a_long_order(void **state) {
    (void)state;
    enum { LONGEST = 500, N = LONGEST * (LONGEST + 1) / 2, WORDS = 12 };
    uint32_t *perm = new_numbers(N);
    uint64_t expected = 1, order[WORDS + 1];
    for (uint32_t length = LONGEST, at = 0; length > 0; at += length--)
        for (uint32_t k = 0; k < length; k++)
            perm[at + k] = at + (k + 1) % length;
    for (uint32_t number = 2; number <= LONGEST; number++)
        expected = expected * highest_prime_power(number, LONGEST) % PRIME;
    for (size_t words = 0; words <= WORDS + 1; words++) {
        memset(order, 0xff, sizeof order);
        assert_int_equal(pk_order(NULL, perm, N, words, order),
                         words < WORDS ? PK_TOO_FEW_WORDS : PK_OK);
        assert_true(words > WORDS || order[words] == UINT64_MAX);
        assert_true(words < WORDS || residue_of(order, words) == expected);
    }
    free(perm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_build_ranks_a_thousand_items),
        cmocka_unit_test(a_rank_of_a_thousand_factorial_needs_gmp),
        cmocka_unit_test(moving_an_earlier_item_needs_gmp),
        cmocka_unit_test(every_build_finds_a_long_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
