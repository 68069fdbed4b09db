/* Calls on few items take paths of their own. Each size up to a little past the last of them is
 * held to the same input with fixed points added, which takes the general path. */
#include "common/every_call.h"

enum { MOST_SMALL = 64, PADDED = 100, TRIES = 20 };

typedef pk_status transform_fn(pk_context *, const uint32_t *, size_t, uint32_t *);

static void fill_padded(uint64_t *seed, uint32_t perm[static PADDED], size_t n) {
    fill_identity(perm, PADDED);
    fill_shuffled(seed, perm, n);
}

static void check_transform(pk_context *context, transform_fn *transform, const uint32_t *in,
                            size_t n) {
    uint32_t expected[PADDED];
    uint32_t *out = new_numbers(n);
    assert_ok(transform(context, in, PADDED, expected));
    assert_ok(transform(context, in, n, out));
    assert_numbers_equal(out, expected, n);
    memcpy(out, in, n * sizeof *in);
    assert_ok(transform(context, out, n, out));
    assert_numbers_equal(out, expected, n);
    free(out);
}

static pk_status square(pk_context *context, const uint32_t *perm, size_t n, uint32_t *out) {
    return pk_compose(context, perm, perm, n, out);
}

static pk_status negative_power(pk_context *context, const uint32_t *perm, size_t n,
                                uint32_t *out) {
    return pk_power(context, perm, n, -1234560, out);
}

static pk_status huge_power(pk_context *context, const uint32_t *perm, size_t n, uint32_t *out) {
    return pk_power_unsigned(context, perm, n, UINT64_MAX, out);
}

static void check_transforms(pk_context *context, const uint32_t *perm, size_t n) {
    transform_fn *const of_perm[] = {pk_invert, pk_to_lehmer,   pk_to_inversion_table,
                                     square,    negative_power, huge_power};
    transform_fn *const of_code[] = {pk_from_lehmer, pk_from_inversion_table,
                                     pk_inversion_table_to_lehmer};
    uint32_t code[PADDED];
    assert_ok(pk_to_lehmer(context, perm, PADDED, code));
    for (size_t i = 0; i < COUNT_OF(of_perm); i++)
        check_transform(context, of_perm[i], perm, n);
    for (size_t i = 0; i < COUNT_OF(of_code); i++)
        check_transform(context, of_code[i], code, n);
}

static void check_figures(pk_context *context, const uint32_t *perm, size_t n) {
    pk_stats stats, padded;
    assert_ok(pk_describe(context, perm, n, &stats));
    assert_ok(pk_describe(context, perm, PADDED, &padded));
    assert_int_equal(stats.inversions, padded.inversions);
    assert_int_equal(stats.descents, padded.descents);
    assert_int_equal(stats.cycles + PADDED - n, padded.cycles);
    assert_int_equal(stats.fixed_points + PADDED - n, padded.fixed_points);
    assert_int_equal(stats.longest_increasing + PADDED - n, padded.longest_increasing);
    uint64_t order, padded_order;
    assert_ok(pk_order(context, perm, n, 1, &order));
    assert_ok(pk_order(context, perm, PADDED, 1, &padded_order));
    assert_int_equal(order, padded_order);
}

static void check_lists(pk_context *context, const uint32_t *perm, size_t n) {
    uint32_t list[PADDED], ends[PADDED], padded_list[PADDED], padded_ends[PADDED];
    size_t count, padded_count;
    assert_ok(pk_to_cycles(context, perm, n, list, ends, &count));
    assert_ok(pk_to_cycles(context, perm, PADDED, padded_list, padded_ends, &padded_count));
    assert_int_equal(count + PADDED - n, padded_count);
    assert_numbers_equal(list, padded_list, n);
    assert_numbers_equal(ends, padded_ends, count);
    assert_ok(pk_longest_increasing(context, perm, n, list, &count));
    assert_ok(pk_longest_increasing(context, perm, PADDED, padded_list, &padded_count));
    assert_numbers_equal(list, padded_list, count);
}

/* Fixed points in front leave a rank as it is. */
static void check_rank(pk_context *context, const uint32_t *perm, size_t n) {
    enum { WORDS = 6 };
    uint32_t padded[PADDED], again[PADDED];
    fill_identity(padded, PADDED);
    for (size_t i = 0; i < n; i++)
        padded[PADDED - n + i] = (uint32_t)(PADDED - n) + perm[i];
    uint64_t rank[WORDS], expected[WORDS];
    assert_ok(pk_to_rank(context, padded, PADDED, WORDS, expected));
    for (size_t words = 0; words <= WORDS; words++)
        assert_int_equal(pk_to_rank(context, perm, n, words, rank),
                         pk_to_rank(context, padded, PADDED, words, expected));
    assert_memory_equal(rank, expected, sizeof rank);
    assert_ok(pk_from_rank(context, rank, WORDS, n, again));
    assert_numbers_equal(again, perm, n);
}

static void results_are_those_of_the_general_path(void **state) {
    (void)state;
    uint64_t seed = 1;
    uint32_t perm[PADDED];
    for (pk_context *const *context = every_context(); *context; context++) {
        for (size_t trial = 0; trial < (size_t)TRIES * (MOST_SMALL + 2); trial++) {
            size_t n = 1 + trial / TRIES;
            fill_padded(&seed, perm, n);
            check_transforms(*context, perm, n);
            check_figures(*context, perm, n);
            check_lists(*context, perm, n);
            check_rank(*context, perm, n);
        }
    }
}

static void the_last_rank_is_the_last_accepted(void **state) {
    (void)state;
    enum { WORDS = 6 };
    uint32_t reverse[MOST_SMALL], perm[MOST_SMALL];
    for (size_t n = 1; n <= MOST_SMALL; n++) {
        for (size_t i = 0; i < n; i++)
            reverse[i] = (uint32_t)(n - 1 - i);
        uint64_t rank[WORDS];
        assert_ok(pk_to_rank(NULL, reverse, n, WORDS, rank));
        assert_ok(pk_from_rank(NULL, rank, WORDS, n, perm));
        assert_numbers_equal(perm, reverse, n);
        rank[0]++; /* 2^64 does not divide 64!, so nothing carries */
        assert_int_equal(pk_from_rank(NULL, rank, WORDS, n, perm), PK_OUT_OF_RANGE);
        rank[WORDS - 1] = 1;
        assert_int_equal(pk_from_rank(NULL, rank, WORDS, n, perm), PK_OUT_OF_RANGE);
    }
}

static void *refuse(void *user, size_t size) {
    (void)user;
    (void)size;
    return NULL;
}

static pk_context *new_context_without_memory(void) {
    pk_context *context = pk_context_new();
    assert_non_null(context);
    pk_context_set_allocator(context, &(pk_allocator){.allocate = refuse});
    return context;
}

static bool needs_no_memory(const struct public_call *call) {
    return !takes_keys(call) && strncmp(call->name, "apply", strlen("apply")) != 0;
}

static void nothing_is_allocated(void **state) {
    (void)state;
    pk_context *context = new_context_without_memory();
    for (const struct public_call *call = every_call; call->name; call++) {
        for (size_t n = 10; needs_no_memory(call) && n <= MOST_SMALL; n++) {
            struct arguments arguments = new_arguments(call, n);
            assert_ok(make_call(call, context, &arguments));
            free_arguments(&arguments);
        }
    }
    pk_context_free(context);
}

/* Some wrong values equal the right one in their low bits. */
static void check_fault(pk_context *context, const struct public_call *call, size_t n, size_t at) {
    struct arguments a = new_arguments(call, n);
    bool takes_code = call->input == TAKES_CODE;
    const uint32_t too_large[] = {(uint32_t)(takes_code ? n - at : n), a.in[at] + 64,
                                  a.in[at] | UINT32_C(1) << 31, PK_NONE};
    for (size_t i = 0; i < COUNT_OF(too_large); i++) {
        a.in[at] = too_large[i];
        assert_int_equal(make_call(call, context, &a), PK_OUT_OF_RANGE);
        assert_int_equal(pk_error_index(context), at);
    }
    if (!takes_code && at > 0) {
        a.in[at] = a.in[at / 2];
        assert_int_equal(make_call(call, context, &a), PK_REPEATED);
        assert_int_equal(pk_error_index(context), at);
        assert_int_equal(pk_error_first_index(context), at / 2);
        assert_int_equal(pk_error_array(context), strcmp(call->name, "compose, as b") == 0);
    }
    free_arguments(&a);
}

static void a_fault_is_named_wherever_it_stands(void **state) {
    (void)state;
    static const size_t sizes[] = {10, 16, 18, 64};
    pk_context *context = new_context_without_memory();
    for (const struct public_call *call = every_call; call->name; call++) {
        if (!needs_no_memory(call) || call->takes_anything || call->input == TAKES_RANK)
            continue;
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            for (size_t at = 0; at < sizes[i]; at++)
                check_fault(context, call, sizes[i], at);
    }
    pk_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_those_of_the_general_path),
        cmocka_unit_test(the_last_rank_is_the_last_accepted),
        cmocka_unit_test(nothing_is_allocated),
        cmocka_unit_test(a_fault_is_named_wherever_it_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
