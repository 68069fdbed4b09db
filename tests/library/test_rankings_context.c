/* The header's rules, for the functions of rankings: arguments, memory, cancellation, threads. */
#include "common/harness.h"
#include "permkit.h"
#include "rankings/loops.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

enum call {
    ARGSORT,
    RANKS,
    KENDALL,
    TAU_C,
    SPEARMAN,
    KENDALL_MATRIX,
    SPEARMAN_MATRIX,
    OVERLAP,
    CALLS,
    EXACT_KENDALL /* not for columns with ties */
};
enum { COLUMNS = 2, TILED_COLUMNS = 9, SHORT = 12000, LONG = LONGEST_SHORT_COLUMN + 3000 };

struct table {
    size_t n, count;
    double *values;
    pk_column columns[TILED_COLUMNS];
    size_t out_size;
    void *out; /* with room for any call's results */
};

/* The first column has missing numbers. */
static struct table new_table_of(size_t count, size_t n, size_t levels) {
    uint64_t seed = 1;
    struct table table = {n, count, .values = new_array(count * n, sizeof(double))};
    for (size_t k = 0; k < count * n; k++)
        table.values[k] = k < n && k % 97 == 0 ? NAN : sqrt(draw_below(&seed, levels));
    for (size_t j = 0; j < count; j++)
        table.columns[j].values = table.values + j * n;
    table.out_size = (n + 2 * count * count) * sizeof(double);
    table.out = new_array(table.out_size, 1);
    return table;
}

/* Both columns have ties. */
static struct table new_table(size_t n) {
    return new_table_of(COLUMNS, n, n);
}

static void free_table(const struct table *table) {
    free(table->values);
    free(table->out);
}

static pk_status make_call(enum call call, pk_context *context, const struct table *table) {
    const pk_column *x = table->columns;
    double *out = table->out;
    switch (call) {
    case ARGSORT:
        return pk_argsort(context, x, table->n, table->out);
    case RANKS:
        return pk_rank_column(context, x, table->n, PK_TIES_MEAN, out);
    case KENDALL:
        return pk_kendall_tau(context, x, x + 1, table->n, table->out);
    case TAU_C:
        return pk_kendall_tau_with(context, x, x + 1, table->n,
                                   &(pk_kendall_settings){.variant = PK_TAU_C}, table->out);
    case EXACT_KENDALL:
        return pk_kendall_tau_with(context, x, x + 1, table->n,
                                   &(pk_kendall_settings){.p_value_method = PK_P_VALUE_EXACT},
                                   table->out);
    case SPEARMAN:
        return pk_spearman_rho(context, x, x + 1, table->n, table->out);
    case OVERLAP:
        return pk_rank_biased_overlap(context, x, x + 1, table->n, 0.9999, out);
    default:
        return pk_correlation_matrix(context, x, table->count, table->n,
                                     (pk_correlation)(call - KENDALL_MATRIX), out,
                                     out ? out + table->count * table->count : NULL);
    }
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    struct table good = new_table(5);
    for (enum call call = 0; call < CALLS; call++) {
        struct table bad[] = {good, good, good, good};
        bad[0].columns[0].values = NULL;
        bad[1].columns[0].type = (pk_number_type)3;
        bad[2].out = NULL;
        bad[3].n = (size_t)PK_MAX_ITEMS + 1;
        for (size_t i = 0; i < COUNT_OF(bad); i++)
            assert_int_equal(make_call(call, NULL, &bad[i]),
                             i == 3 ? PK_TOO_LARGE : PK_INVALID_ARGUMENT);
        bad[0].n = 0;
        assert_ok(make_call(call, NULL, &bad[0]));
    }
    const pk_column *x = good.columns;
    pk_context *context = every_context()[0];
    assert_int_equal(pk_kendall_tau(NULL, x, NULL, 0, good.out), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_rank_column(NULL, x, 5, (pk_ties)4, good.out), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_correlation_matrix(NULL, x, 2, 5, (pk_correlation)2, good.out, NULL),
                     PK_INVALID_ARGUMENT);
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(pk_rank_biased_overlap(NULL, x, x, 5, (double[]){0, 1, NAN}[i], good.out),
                         PK_INVALID_ARGUMENT);
    good.columns[1].values = NULL;
    assert_int_equal(make_call(KENDALL_MATRIX, context, &good), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_error_index(context), 1);
    free_table(&good);
}

/* Counts memory, and fails or cancels once its patience is used up. */
struct watcher {
    size_t bytes, peak, allocations_left, polls_left, polls;
    pthread_t caller;
};

enum { HEADER = _Alignof(max_align_t) };

static void *allocate(void *user, size_t size) {
    struct watcher *watcher = user;
    assert_true(pthread_equal(watcher->caller, pthread_self()));
    if (watcher->allocations_left-- == 0)
        return NULL;
    size_t *block = new_array(HEADER + size, 1);
    *block = size;
    watcher->bytes += size;
    watcher->peak = max_size(watcher->peak, watcher->bytes);
    return (char *)block + HEADER;
}

static void release(void *user, void *array) {
    size_t *block = (size_t *)((char *)array - HEADER);
    ((struct watcher *)user)->bytes -= *block;
    free(block);
}

static bool cancel(void *user) {
    struct watcher *watcher = user;
    assert_true(pthread_equal(watcher->caller, pthread_self()));
    return watcher->polls++ == watcher->polls_left;
}

static pk_status watch_call(enum call call, const struct table *table, uint32_t threads,
                            struct watcher *watcher) {
    pk_context *context = pk_context_new();
    watcher->caller = pthread_self();
    pk_context_set_threads(context, threads);
    pk_context_set_allocator(context, &(pk_allocator){allocate, release, watcher});
    pk_context_set_cancel(context, cancel, watcher);
    pk_status status = make_call(call, context, table);
    pk_context_free(context);
    assert_int_equal(watcher->bytes, 0);
    return status;
}

static struct watcher patient_watcher(void) {
    return (struct watcher){.allocations_left = SIZE_MAX, .polls_left = SIZE_MAX};
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    for (size_t n = SHORT; n <= LONG; n += LONG - SHORT) {
        struct table table = new_table(n);
        for (enum call call = 0; call < CALLS; call++) {
            struct watcher whole = patient_watcher();
            assert_ok(watch_call(call, &table, 2, &whole));
            assert_true(call == KENDALL_MATRIX || call == SPEARMAN_MATRIX || whole.peak <= 40 * n);
            for (size_t k = 0; k < SIZE_MAX - whole.allocations_left; k++) {
                struct watcher watcher = {.allocations_left = k, .polls_left = SIZE_MAX};
                assert_int_equal(watch_call(call, &table, 2, &watcher), PK_NO_MEMORY);
            }
        }
        free_table(&table);
    }
}

/* On one thread, a call always asks equally often. Most of the asking is in the sorts, so the
 * moments tried crowd towards the end. */
static void every_stage_can_be_cancelled(void **state) {
    (void)state;
    for (size_t n = SHORT; n <= LONG; n += LONG - SHORT) {
        struct table table = new_table(n);
        for (enum call call = 0; call < CALLS; call++) {
            struct watcher whole = patient_watcher();
            assert_ok(watch_call(call, &table, 1, &whole));
            for (size_t from_end = 1; from_end <= whole.polls; from_end = 3 * from_end + 2) {
                struct watcher watcher = patient_watcher();
                watcher.polls_left = whole.polls - from_end;
                assert_int_equal(watch_call(call, &table, 1, &watcher), PK_CANCELLED);
            }
            struct watcher at_once = {.allocations_left = SIZE_MAX};
            assert_true(n == SHORT || watch_call(call, &table, 3, &at_once) == PK_CANCELLED);
        }
        free_table(&table);
    }
}

/* So few items have both numbers that some loops over them ask once, and the others never. */
static void no_step_forgets_a_cancellation(void **state) {
    (void)state;
    struct table table = new_table(STEPS_BETWEEN_POLLS + STEPS_BETWEEN_POLLS / 96 + 8);
    for (enum call call = 0; call < CALLS; call++) {
        struct watcher whole = patient_watcher();
        assert_ok(watch_call(call, &table, 1, &whole));
        assert_true(whole.polls > 0);
        for (size_t polls = 0; polls < whole.polls; polls++) {
            struct watcher watcher = {.allocations_left = SIZE_MAX, .polls_left = polls};
            assert_int_equal(watch_call(call, &table, 1, &watcher), PK_CANCELLED);
        }
    }
    free_table(&table);
}

static void tiles_can_be_cancelled_and_can_do_without_memory(void **state) {
    (void)state;
    struct table table = new_table_of(TILED_COLUMNS, STEPS_BETWEEN_POLLS + 1, 4);
    struct table again = table;
    again.out = new_array(table.out_size, 1);
    for (enum call call = KENDALL_MATRIX; call <= SPEARMAN_MATRIX; call++) {
        struct watcher whole = patient_watcher();
        assert_ok(watch_call(call, &table, 1, &whole));
        for (size_t polls = 0; polls < whole.polls; polls += 3) {
            struct watcher watcher = {.allocations_left = SIZE_MAX, .polls_left = polls};
            assert_int_equal(watch_call(call, &again, 1, &watcher), PK_CANCELLED);
        }
        size_t successes = 0;
        for (size_t k = 0; k < SIZE_MAX - whole.allocations_left; k++) {
            struct watcher watcher = {.allocations_left = k, .polls_left = SIZE_MAX};
            memset(again.out, 0, table.out_size);
            pk_status status = watch_call(call, &again, 1, &watcher);
            successes += status == PK_OK;
            assert_true(status == PK_NO_MEMORY || !memcmp(table.out, again.out, table.out_size));
        }
        assert_true(successes > 0);
    }
    free(again.out);
    free_table(&table);
}

static void an_exact_p_value_can_be_cancelled_or_lack_memory(void **state) {
    (void)state;
    struct table table = new_table_of(COLUMNS, 400, UINT32_MAX);
    struct watcher whole = patient_watcher();
    assert_ok(watch_call(EXACT_KENDALL, &table, 1, &whole));
    struct watcher cancelling = {.allocations_left = SIZE_MAX, .polls_left = whole.polls / 2};
    assert_true(whole.polls > 100);
    assert_int_equal(watch_call(EXACT_KENDALL, &table, 1, &cancelling), PK_CANCELLED);
    struct watcher failing = {.allocations_left = SIZE_MAX - whole.allocations_left - 1,
                              .polls_left = SIZE_MAX};
    assert_int_equal(watch_call(EXACT_KENDALL, &table, 1, &failing), PK_NO_MEMORY);
    free_table(&table);
}

static void threads_change_nothing(void **state) {
    (void)state;
    struct table table = new_table(LONG);
    struct table again = table;
    again.out = new_array(table.out_size, 1);
    for (enum call call = 0; call < CALLS; call++) {
        struct watcher watcher = patient_watcher();
        assert_ok(watch_call(call, &table, 17, &watcher));
        assert_ok(make_call(call, every_context()[0], &again));
        assert_int_equal(memcmp(table.out, again.out, table.out_size), 0);
    }
    free(again.out);
    free_table(&table);
}

struct meddler {
    const struct table *table;
    atomic_bool must_stop;
};

/* The race is the point, so the sanitizer is not told of it. */
__attribute__((no_sanitize("thread"))) static void *meddle(void *argument) {
    struct meddler *meddler = argument;
    static const double numbers[] = {NAN, -INFINITY, 1e300, 0, 3};
    volatile double *values = meddler->table->values;
    for (uint64_t seed = 3; !meddler->must_stop;)
        values[draw_below(&seed, COLUMNS * meddler->table->n)] =
            numbers[draw_below(&seed, COUNT_OF(numbers))];
    return NULL;
}

static void changing_numbers_do_no_harm(void **state) {
    (void)state;
    struct table table = new_table(LONG);
    struct meddler meddler = {&table, false};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, meddle, &meddler), 0);
    size_t successes = 0;
    for (enum call call = CALLS; call-- > 0;)
        successes += make_call(call, NULL, &table) == PK_OK;
    meddler.must_stop = true;
    pthread_join(thread, NULL);
    assert_int_equal(successes, CALLS);
    assert_ok(pk_validate(NULL, table.out, LONG));
    free_table(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(every_stage_can_be_cancelled),
        cmocka_unit_test(no_step_forgets_a_cancellation),
        cmocka_unit_test(tiles_can_be_cancelled_and_can_do_without_memory),
        cmocka_unit_test(an_exact_p_value_can_be_cancelled_or_lack_memory),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(changing_numbers_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
