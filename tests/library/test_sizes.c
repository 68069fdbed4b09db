/* Sizes and sums that would overflow a size_t of 32 bits. */
#include "common/every_call.h"

/* The arrays are short, so a call that did not refuse at once would overrun them. */
static void check_length_is_refused(size_t n) {
    for (const struct public_call *call = every_call; call->name; call++) {
        struct arguments arguments = new_arguments(call, 10);
        arguments.n = n;
        assert_int_equal(make_call(call, NULL, &arguments), PK_TOO_LARGE);
        free_arguments(&arguments);
    }
    double out[1] = {0};
    const pk_column x = {.values = out};
    assert_int_equal(pk_argsort(NULL, &x, n, (uint32_t[]){0}), PK_TOO_LARGE);
    assert_int_equal(pk_rank_column(NULL, &x, n, PK_TIES_MEAN, out), PK_TOO_LARGE);
    assert_int_equal(pk_kendall_tau(NULL, &x, &x, n, &(pk_kendall){0}), PK_TOO_LARGE);
    assert_int_equal(pk_spearman_rho(NULL, &x, &x, n, &(pk_spearman){0}), PK_TOO_LARGE);
    assert_int_equal(pk_rank_biased_overlap(NULL, &x, &x, n, 0.5, out), PK_TOO_LARGE);
    assert_int_equal(pk_correlation_matrix(NULL, &x, 1, n, 0, out, NULL), PK_TOO_LARGE);
    assert_int_equal(pk_correlation_matrix(NULL, &x, n, 1, 0, out, NULL), PK_TOO_LARGE);
    assert_int_equal(pk_q_values(NULL, out, n, out), PK_TOO_LARGE);
}

static void every_call_refuses_too_many_items(void **state) {
    (void)state;
    check_length_is_refused((size_t)PK_MAX_ITEMS + 1);
    for (uint32_t bits = 27; sizeof(size_t) == 4 && bits < 32; bits++)
        check_length_is_refused((size_t)1 << bits);
}

static void *note_and_refuse(void *largest, size_t size) {
    *(size_t *)largest = max_size(*(size_t *)largest, size);
    return NULL;
}

static void the_most_items_of_32_bits_ask_for_all_their_memory(void **state) {
    (void)state;
    const size_t n = (1 << 27) - 1;
    size_t largest = 0;
    pk_context *context = pk_context_new();
    assert_non_null(context);
    pk_context_set_allocator(context, &(pk_allocator){note_and_refuse, NULL, &largest});
    const pk_column x = {.values = (double[]){0}};
    assert_int_equal(pk_kendall_tau(context, &x, &x, n, &(pk_kendall){0}), PK_NO_MEMORY);
    assert_in_range(largest / n, 16, 32);
    assert_int_equal(pk_argsort(context, &x, n, (uint32_t[]){0}), PK_NO_MEMORY);
    assert_in_range(largest / n, 20, 32);
    pk_context_free(context);
}

static void a_block_near_the_largest_size_is_not_rounded_past_it(void **state) {
    (void)state;
#ifdef PK_SANITIZED
    skip(); /* a sanitizer dies of such a request */
#endif
    for (size_t less = 1; less <= 1 << 24; less *= 2)
        assert_int_equal(
            pk_apply_in_place(NULL, (uint32_t[]){0}, 1, SIZE_MAX - less + 1, (char[]){0}),
            PK_NO_MEMORY);
}

static void a_matrix_must_fit_the_address_space(void **state) {
    (void)state;
    enum { COLUMNS = 23171 }; /* the fewest whose entries take more than 2^32 bytes */
    if (sizeof(size_t) > 4)
        skip();
    pk_column *columns = new_array(COLUMNS, sizeof *columns);
    assert_int_equal(pk_correlation_matrix(NULL, columns, COLUMNS, 0, 0, (double[]){0}, NULL),
                     PK_TOO_LARGE);
    free(columns);
}

static void sums_of_places_pass_32_bits(void **state) {
    (void)state;
    enum { N = 200000 };
    uint32_t *reverse = new_numbers(N);
    for (size_t i = 0; i < N; i++)
        reverse[i] = (uint32_t)(N - 1 - i);
    const pk_statistic wanted[] = {PK_STAT_MAJOR_INDEX, PK_STAT_INVERSIONS};
    int64_t values[COUNT_OF(wanted)];
    assert_ok(pk_measure(NULL, reverse, N, wanted, COUNT_OF(wanted), values));
    assert_int_equal(values[0], INT64_C(19999900000));
    assert_int_equal(values[1], INT64_C(19999900000));
    free(reverse);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_refuses_too_many_items),
        cmocka_unit_test(the_most_items_of_32_bits_ask_for_all_their_memory),
        cmocka_unit_test(a_block_near_the_largest_size_is_not_rounded_past_it),
        cmocka_unit_test(a_matrix_must_fit_the_address_space),
        cmocka_unit_test(sums_of_places_pass_32_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
