/* Every system gives the same results, to the last bit. Other tests show that they are right; these
 * hold them to a digest of what 64-bit Linux gives. */
#include "common/harness.h"

static void digest(uint64_t *sum, const void *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *sum = (*sum ^ load64((const uint64_t *)values + i)) * UINT64_C(0x9e3779b97f4a7c15);
        *sum ^= *sum >> 32;
    }
}

/* Columns of n numbers below `levels`, one after another, that agree a little. */
static double *new_columns(size_t columns, size_t n, size_t levels) {
    uint64_t seed = n;
    double *values = new_array(columns * n, sizeof *values);
    for (size_t i = 0; i < columns * n; i++)
        values[i] = i >= n && i % n % 1000 == 0 ? values[i - n] : draw_below(&seed, levels);
    return values;
}

static void digest_pair(uint64_t *sum, size_t n, size_t levels, pk_kendall_settings settings) {
    double *values = new_columns(2, n, levels);
    const pk_column x = {.values = values}, y = {.values = values + n};
    pk_kendall kendall;
    pk_spearman spearman;
    double overlap;
    assert_ok(pk_kendall_tau_with(NULL, &x, &y, n, &settings, &kendall));
    assert_ok(pk_spearman_rho_with(NULL, &x, &y, n, settings.alternative, &spearman));
    assert_ok(pk_rank_biased_overlap(NULL, &x, &y, min_size(n, 1000), 0.9, &overlap));
    digest(sum, &kendall, sizeof kendall / sizeof *sum);
    digest(sum, (double[]){spearman.rho, spearman.p_value, overlap}, 3);
    free(values);
}

static void short_pairs(void **state) {
    (void)state;
    uint64_t sum = 0;
    for (size_t n = 10; n < 200; n++) {
        pk_kendall_settings settings = {(pk_tau_variant)(n % 2), PK_P_VALUE_AUTOMATIC,
                                        (pk_alternative)(n % 3)};
        digest_pair(&sum, n, 7, settings);
        settings.p_value_method = PK_P_VALUE_EXACT;
        digest_pair(&sum, n, UINT32_MAX, settings);
    }
    assert_int_equal(sum, UINT64_C(0xe1d4e30884f9c82a));
}

/* So long that the triples of items, and the squares of their distances, pass 64 bits. */
static void long_pairs(void **state) {
    (void)state;
    enum { N = 5000000 };
    skip_under_thread_sanitizer();
    uint64_t sum = 0;
    digest_pair(&sum, N, 3, (pk_kendall_settings){.variant = PK_TAU_C});
    uint32_t *perm = new_numbers(N);
    for (size_t i = 0; i < N; i++)
        perm[i] = (uint32_t)(i < N / 10 ? i : N - 1 - (i - N / 10));
    pk_distances distances;
    assert_ok(pk_compare_orders(NULL, perm, NULL, N, &distances));
    digest(&sum, (uint64_t[]){distances.kendall_distance, distances.footrule}, 2);
    digest(&sum, (double[]){distances.kendall_tau, distances.spearman_rho}, 2);
    free(perm);
    assert_int_equal(sum, UINT64_C(0x277962f9dcc446e3));
}

static void digest_matrices(uint64_t *sum, size_t n, size_t levels) {
    enum { COLUMNS = 12, ENTRIES = COLUMNS * COLUMNS };
    double *values = new_columns(COLUMNS, n, levels);
    pk_column columns[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++)
        columns[i] = (pk_column){.values = values + i * n};
    for (pk_correlation method = 0; method <= PK_CORRELATION_SPEARMAN; method++) {
        double coefficients[ENTRIES], p_values[ENTRIES], q_values[ENTRIES];
        assert_ok(pk_correlation_matrix(NULL, columns, COLUMNS, n, method, coefficients, p_values));
        assert_ok(pk_q_values(NULL, p_values, ENTRIES, q_values));
        digest(sum, coefficients, ENTRIES);
        digest(sum, p_values, ENTRIES);
        digest(sum, q_values, ENTRIES);
        const pk_matrix_settings settings = {method, PK_ALTERNATIVE_LESS, 0};
        assert_ok(pk_correlation_matrix_with(NULL, columns, 1, columns + 1, COLUMNS - 1, n,
                                             &settings,
                                             &(pk_matrix_result){coefficients, p_values, NULL}));
        digest(sum, p_values, COLUMNS - 1);
    }
    free(values);
}

static void matrices(void **state) {
    (void)state;
    uint64_t sum = 0;
    for (size_t n = 20; n <= 20000; n *= 10) {
        digest_matrices(&sum, n, 3);
        digest_matrices(&sum, n, UINT32_MAX);
    }
    assert_int_equal(sum, UINT64_C(0x26fd70cf2bb3120b));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_pairs),
        cmocka_unit_test(long_pairs),
        cmocka_unit_test(matrices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
