/* Ranks and orders, against slow arithmetic. */
#include "common/harness.h"

#include <gmp.h>

static uint64_t *new_words(const mpz_t number, size_t words) {
    assert_true(mpz_sizeinbase(number, 2) <= 64 * words);
    uint64_t *array = new_array(words, sizeof *array);
    mpz_export(array, NULL, -1, sizeof *array, 0, 0, number);
    return array;
}

static void ranks_count_in_lexicographic_order(void **state) {
    (void)state;
    uint32_t perm[7], back[7];
    for (size_t n = 0; n <= COUNT_OF(perm); n++) {
        uint64_t place = 0, rank;
        fill_identity(perm, n);
        do {
            assert_ok(pk_to_rank(NULL, perm, n, 1, &rank));
            assert_int_equal(rank, place++);
            assert_ok(pk_from_rank(NULL, &rank, 1, n, back));
            assert_numbers_equal(back, perm, n);
        } while (next_permutation(perm, n));
        assert_int_equal(pk_from_rank(NULL, &place, 1, n, back), PK_OUT_OF_RANGE);
    }
}

static void check_rank(const uint32_t *perm, size_t n) {
    uint32_t *numbers = new_numbers(n);
    assert_ok(pk_to_lehmer(NULL, perm, n, numbers));
    mpz_t slow;
    mpz_init(slow);
    for (size_t i = 0; i < n; i++) {
        mpz_mul_ui(slow, slow, n - i);
        mpz_add_ui(slow, slow, numbers[i]);
    }
    size_t words = pk_rank_words(n);
    uint64_t *expected = new_words(slow, words), *rank = new_array(words, sizeof *rank);
    memset(rank, 0xff, words * sizeof *rank);
    assert_ok(pk_to_rank(NULL, perm, n, words, rank));
    assert_memory_equal(rank, expected, words * sizeof *rank);
    assert_ok(pk_from_rank(NULL, rank, words, n, numbers));
    assert_numbers_equal(numbers, perm, n);
    mpz_clear(slow);
    free(numbers), free(expected), free(rank);
}

static void check_factorial_is_refused(size_t n, uint32_t *perm) {
    mpz_t factorial;
    mpz_init(factorial);
    mpz_fac_ui(factorial, n);
    uint64_t *rank = new_words(factorial, pk_rank_words(n));
    assert_int_equal(pk_from_rank(NULL, rank, pk_rank_words(n), n, perm), PK_OUT_OF_RANGE);
    mpz_clear(factorial);
    free(rank);
}

/* Reversing only a tail gives the largest rank of each length, in a tree of its own size. */
static void trees_of_every_shape(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t n = 1; n < 10000; n += n < 270 ? 1 : n / 2) {
        uint32_t *perm = new_numbers(n);
        fill_shuffled(&seed, perm, n);
        check_rank(perm, n);
        for (size_t head = 0; head < n; head += 1 + n / 3) {
            for (size_t i = 0; i < n; i++)
                perm[i] = (uint32_t)(i < head ? i : n - 1 - (i - head));
            check_rank(perm, n);
        }
        check_factorial_is_refused(n, perm);
        free(perm);
    }
}

static void limits_are_refused(void **state) {
    (void)state;
    uint32_t perm[21];
    uint64_t rank[2] = {0, 1};
    assert_int_equal(pk_from_rank(NULL, rank, 2, 3, perm), PK_OUT_OF_RANGE);
    assert_ok(pk_from_rank(NULL, rank, 2, 21, perm));
    assert_int_equal(pk_to_rank(NULL, perm, 21, 1, rank), PK_TOO_FEW_WORDS);
    assert_int_equal(pk_to_rank(NULL, perm, PK_MAX_RANK_ITEMS + 1, 2, rank), PK_TOO_LARGE);
    assert_int_equal(pk_from_rank(NULL, rank, 2, PK_MAX_RANK_ITEMS + 1, perm), PK_TOO_LARGE);
    assert_int_equal(pk_to_rank(NULL, perm, 21, 2, NULL), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_from_rank(NULL, NULL, 1, 21, perm), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_order(NULL, perm, 21, 1, NULL), PK_INVALID_ARGUMENT);
    perm[1] = perm[0];
    assert_int_equal(pk_to_rank(NULL, perm, 21, 2, rank), PK_REPEATED);
    assert_int_equal(pk_order(NULL, perm, 21, 2, rank), PK_REPEATED);
}

static void the_order_is_the_first_power_that_is_the_identity(void **state) {
    (void)state;
    enum { N = 7 };
    uint32_t perm[N], power[N], identity[N];
    fill_identity(identity, N);
    fill_identity(perm, N);
    do {
        uint64_t order, expected = 1;
        for (memcpy(power, perm, sizeof perm); memcmp(power, identity, sizeof power) != 0;
             expected++)
            assert_ok(pk_compose(NULL, power, perm, N, power));
        assert_ok(pk_order(NULL, perm, N, 1, &order));
        assert_int_equal(order, expected);
    } while (next_permutation(perm, N));
}

/* One cycle of each prime length. */
static void an_order_of_many_words(void **state) {
    (void)state;
    enum { N = 300000 };
    uint32_t *perm = new_numbers(N);
    fill_identity(perm, N);
    mpz_t prime, product;
    mpz_init_set_ui(prime, 2);
    mpz_init_set_ui(product, 1);
    for (size_t at = 0, length; at + (length = mpz_get_ui(prime)) <= N; at += length) {
        for (size_t k = 0; k < length; k++)
            perm[at + k] = (uint32_t)(at + (k + 1) % length);
        mpz_mul(product, product, prime);
        mpz_nextprime(prime, prime);
    }
    size_t words = pk_order_words(N);
    uint64_t *expected = new_words(product, words), *order = new_array(words, sizeof *order);
    assert_ok(pk_order(NULL, perm, N, words, order));
    assert_memory_equal(order, expected, words * sizeof *order);
    assert_int_equal(pk_order(NULL, perm, N, 2, order), PK_TOO_FEW_WORDS);
    mpz_clears(prime, product, NULL);
    free(perm), free(expected), free(order);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_count_in_lexicographic_order),
        cmocka_unit_test(trees_of_every_shape),
        cmocka_unit_test(limits_are_refused),
        cmocka_unit_test(the_order_is_the_first_power_that_is_the_identity),
        cmocka_unit_test(an_order_of_many_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
