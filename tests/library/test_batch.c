/* The next permutation, chosen statistics and batches, against their definitions. */
#include "common/harness.h"

#include "permkit.h"

#include <pthread.h>

static void next_agrees_with_ranks_and_wraps(void **state) {
    (void)state;
    uint32_t perm[7], expected[7];
    for (size_t n = 0, total = 1; n <= COUNT_OF(perm); total *= ++n) {
        fill_identity(perm, n);
        for (uint64_t step = 1; step <= total; step++) {
            bool was_last;
            assert_ok(pk_next_permutation(NULL, perm, n, &was_last));
            assert_int_equal(was_last, step == total);
            assert_ok(pk_from_rank(NULL, &(uint64_t){step % total}, 1, n, expected));
            assert_numbers_equal(perm, expected, n);
        }
    }
}

static int64_t longest_by_definition(const uint32_t *perm, size_t n, bool increases) {
    uint32_t *ending_at = new_numbers(n);
    size_t longest = 0;
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < i; j++)
            if ((perm[j] < perm[i]) == increases && ending_at[j] > ending_at[i])
                ending_at[i] = ending_at[j];
        longest = max_size(longest, ++ending_at[i]);
    }
    free(ending_at);
    return (int64_t)longest;
}

static size_t length_of_cycle(const uint32_t *perm, size_t start) {
    size_t length = 1;
    for (size_t at = perm[start]; at != start; at = perm[at])
        length++;
    return length;
}

static const pk_statistic ALL[] = {
    PK_STAT_INVERSIONS,         PK_STAT_SIGN,        PK_STAT_CYCLES,
    PK_STAT_FIXED_POINTS,       PK_STAT_DESCENTS,    PK_STAT_LONGEST_INCREASING,
    PK_STAT_LONGEST_DECREASING, PK_STAT_MAJOR_INDEX, PK_STAT_EXCEDANCES,
};

/* Holds the cycle type to the length of each item's cycle, and returns the number of cycles. */
static int64_t check_cycle_type(const uint32_t *perm, size_t n) {
    uint32_t *lengths = new_numbers(n), *items_by_length = new_numbers(n + 1);
    size_t count;
    assert_ok(pk_cycle_type(NULL, perm, n, lengths, &count));
    for (size_t i = 0; i < count; i++) {
        assert_true(i == 0 || lengths[i] <= lengths[i - 1]);
        items_by_length[lengths[i]] += lengths[i];
    }
    for (size_t i = 0; i < n; i++)
        items_by_length[length_of_cycle(perm, i)]--;
    for (size_t length = 0; length <= n; length++)
        assert_int_equal(items_by_length[length], 0);
    free(lengths);
    free(items_by_length);
    return (int64_t)count;
}

static void check_statistics(const uint32_t *perm, size_t n) {
    int64_t expected[COUNT_OF(ALL)] = {0}, values[COUNT_OF(ALL)];
    for (size_t i = 0; i < n; i++) {
        for (size_t j = i + 1; j < n; j++)
            expected[PK_STAT_INVERSIONS] += perm[i] > perm[j];
        bool descends = i + 1 < n && perm[i] > perm[i + 1];
        expected[PK_STAT_DESCENTS] += descends;
        expected[PK_STAT_MAJOR_INDEX] += descends ? (int64_t)i + 1 : 0;
        expected[PK_STAT_FIXED_POINTS] += perm[i] == i;
        expected[PK_STAT_EXCEDANCES] += perm[i] > i;
    }
    expected[PK_STAT_CYCLES] = check_cycle_type(perm, n);
    expected[PK_STAT_SIGN] = ((int64_t)n - expected[PK_STAT_CYCLES]) % 2 == 0 ? 1 : -1;
    expected[PK_STAT_LONGEST_INCREASING] = longest_by_definition(perm, n, true);
    expected[PK_STAT_LONGEST_DECREASING] = longest_by_definition(perm, n, false);
    assert_ok(pk_measure(NULL, perm, n, ALL, COUNT_OF(ALL), values));
    for (size_t k = 0; k < COUNT_OF(ALL); k++) {
        assert_int_equal(values[k], expected[k]);
        assert_ok(pk_measure(NULL, perm, n, &ALL[k], 1, &values[0]));
        assert_int_equal(values[0], expected[k]);
    }
}

static void statistics_match_their_definitions(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t n = 0; n <= 140; n++) {
        uint32_t *perm = new_numbers(n);
        fill_identity(perm, n);
        check_statistics(perm, n);
        fill_shuffled(&seed, perm, n);
        check_statistics(perm, n);
        free(perm);
    }
}

static void sums_cross_ranges_and_32_bits(void **state) {
    (void)state;
    enum { N = 100000 };
    uint32_t *perm = new_numbers(N);
    for (uint32_t i = 0; i < N; i++)
        perm[i] = N - 1 - i;
    const int64_t pairs = (int64_t)N * (N - 1) / 2;
    int64_t values[COUNT_OF(ALL)], expected[] = {pairs, 1, N / 2, 0, N - 1, 1, N, pairs, N / 2};
    assert_ok(pk_measure(NULL, perm, N, ALL, COUNT_OF(ALL), values));
    assert_memory_equal(values, expected, sizeof expected);
    free(perm);
}

static void bad_input_is_refused(void **state) {
    (void)state;
    pk_context *context = every_context()[0];
    uint32_t perm[] = {2, 0, 2}, lengths[3];
    int64_t value;
    for (size_t k = 0; k < COUNT_OF(ALL); k++)
        assert_int_equal(pk_measure(context, perm, 3, &ALL[k], 1, &value), PK_REPEATED);
    assert_int_equal(pk_cycle_type(context, perm, 3, lengths, &(size_t){0}), PK_REPEATED);
    assert_int_equal(pk_next_permutation(context, perm, 3, &(bool){0}), PK_REPEATED);
    assert_int_equal(pk_error_index(context), 2);
    assert_numbers_equal(perm, (uint32_t[]){2, 0, 2}, 3);
    perm[2] = 1;
    assert_int_equal(pk_measure(context, perm, 3, &(pk_statistic){99}, 1, &value),
                     PK_INVALID_ARGUMENT);
    assert_int_equal(pk_measure(context, perm, 3, ALL, 1, NULL), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_cycle_type(context, perm, 3, lengths, NULL), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_next_permutation(context, perm, 3, NULL), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_for_rows(context, 1, 3, NULL, NULL, NULL), PK_INVALID_ARGUMENT);
}

struct rows {
    size_t count, n;
    uint32_t *a, *b, *product;
};

static struct rows new_rows(size_t count, size_t n) {
    struct rows rows = {count, n, new_numbers(count * n), new_numbers(count * n),
                        new_numbers(count * n)};
    uint64_t seed = n;
    for (size_t row = 0; row < count; row++) {
        fill_shuffled(&seed, rows.a + row * n, n);
        fill_shuffled(&seed, rows.b + row * n, n);
    }
    return rows;
}

static void free_rows(struct rows rows) {
    free(rows.a);
    free(rows.b);
    free(rows.product);
}

static pk_status compose_row(pk_context *context, size_t row, void *user) {
    const struct rows *rows = user;
    size_t at = row * rows->n;
    return pk_compose(context, rows->a + at, rows->b + at, rows->n, rows->product + at);
}

static void every_row_is_done(void **state) {
    (void)state;
    static const size_t shapes[][2] = {{0, 5}, {5, 0}, {50001, 8}, {6001, 65}, {2, 1 << 20}};
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        struct rows rows = new_rows(shapes[shape][0], shapes[shape][1]);
        size_t items = rows.count * rows.n, failed_row = 0;
        uint32_t *expected = new_numbers(items);
        for (size_t i = 0; i < items; i++)
            expected[i] = rows.a[i - i % rows.n + rows.b[i]];
        for (pk_context *const *context = every_context(); *context; context++) {
            memset(rows.product, 0, items * sizeof *rows.product);
            assert_ok(pk_for_rows(*context, rows.count, rows.n, compose_row, &rows, &failed_row));
            assert_int_equal(failed_row, SIZE_MAX);
            assert_numbers_equal(rows.product, expected, items);
        }
        free(expected);
        free_rows(rows);
    }
}

static void the_first_bad_row_is_named(void **state) {
    (void)state;
    enum { N = 8, FIRST_BAD = 20479 };
    struct rows rows = new_rows(60000, N);
    for (size_t row = FIRST_BAD + 1; row < rows.count; row++)
        rows.a[row * N] = N;
    rows.b[FIRST_BAD * N + 5] = rows.b[FIRST_BAD * N + 2];
    for (pk_context *const *context = every_context(); *context; context++) {
        size_t failed_row;
        assert_int_equal(pk_for_rows(*context, rows.count, N, compose_row, &rows, &failed_row),
                         PK_REPEATED);
        assert_int_equal(failed_row, FIRST_BAD);
        assert_int_equal(pk_error_array(*context), 1);
        assert_int_equal(pk_error_index(*context), 5);
        assert_int_equal(pk_error_first_index(*context), 2);
    }
    assert_int_equal(pk_for_rows(NULL, rows.count, N, compose_row, &rows, NULL), PK_REPEATED);
    free_rows(rows);
}

struct observer {
    pthread_t caller;
    size_t calls, calls_elsewhere;
};

static void observe(struct observer *observer) {
    observer->calls++;
    observer->calls_elsewhere += !pthread_equal(pthread_self(), observer->caller);
}

static void *allocate_observed(void *user, size_t size) {
    observe(user);
    return malloc(size);
}

static void release_observed(void *user, void *block) {
    observe(user);
    free(block);
}

static bool cancel_at_second_call(void *user) {
    struct observer *observer = user;
    observe(observer);
    return observer->calls >= 2;
}

static void callbacks_stay_on_the_calling_thread(void **state) {
    (void)state;
    struct rows rows = new_rows(5000, 100);
    struct observer memory = {pthread_self(), 0, 0};
    pk_context *context = pk_context_new();
    pk_context_set_threads(context, 3);
    pk_context_set_allocator(context,
                             &(pk_allocator){allocate_observed, release_observed, &memory});
    assert_ok(pk_for_rows(context, rows.count, rows.n, compose_row, &rows, NULL));
    assert_true(memory.calls >= rows.count);
    assert_int_equal(memory.calls_elsewhere, 0);
    pk_context_free(context);
    free_rows(rows);
}

static pk_status do_nothing(pk_context *context, size_t row, void *user) {
    (void)context, (void)row, (void)user;
    return PK_OK;
}

static void a_batch_can_be_cancelled(void **state) {
    (void)state;
    struct observer cancel = {pthread_self(), 0, 0};
    pk_context *context = pk_context_new();
    pk_context_set_threads(context, 3);
    pk_context_set_cancel(context, cancel_at_second_call, &cancel);
    assert_int_equal(pk_for_rows(context, 1000000000, 10, do_nothing, NULL, NULL), PK_CANCELLED);
    /* Within its only row, too. */
    struct rows rows = new_rows(1, 200000);
    size_t failed_row;
    cancel.calls = 0;
    assert_int_equal(pk_for_rows(context, 1, rows.n, compose_row, &rows, &failed_row),
                     PK_CANCELLED);
    assert_int_equal(failed_row, SIZE_MAX);
    assert_int_equal(cancel.calls_elsewhere, 0);
    pk_context_free(context);
    free_rows(rows);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(next_agrees_with_ranks_and_wraps),
        cmocka_unit_test(statistics_match_their_definitions),
        cmocka_unit_test(sums_cross_ranges_and_32_bits),
        cmocka_unit_test(bad_input_is_refused),
        cmocka_unit_test(every_row_is_done),
        cmocka_unit_test(the_first_bad_row_is_named),
        cmocka_unit_test(callbacks_stay_on_the_calling_thread),
        cmocka_unit_test(a_batch_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
