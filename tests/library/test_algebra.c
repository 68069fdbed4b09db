/* Inverses, products, powers, random permutations and their action on arrays. */
#include "common/harness.h"

/* The last is past the size from which cycles are followed in segments. */
static const size_t SIZES[] = {0, 1, 2, 7, 64, 1000, 300001};

static uint32_t *new_shuffled(uint64_t seed, size_t n) {
    uint32_t *perm = new_numbers(n);
    fill_shuffled(&seed, perm, n);
    return perm;
}

static void inverse_and_product_follow_their_formulas(void **state) {
    (void)state;
    for (size_t s = 0; s < COUNT_OF(SIZES); s++) {
        size_t n = SIZES[s];
        uint32_t *a = new_shuffled(1, n), *b = new_shuffled(2, n), *out = new_numbers(n);
        for (pk_context *const *context = every_context(); *context; context++) {
            assert_ok(pk_invert(*context, a, n, out));
            for (size_t i = 0; i < n; i++)
                assert_int_equal(out[a[i]], i);
            assert_ok(pk_compose(*context, a, b, n, out));
            for (size_t i = 0; i < n; i++)
                assert_int_equal(out[i], a[b[i]]);
        }
        free(a), free(b), free(out);
    }
}

/* Threads come in only for arrays that outgrow a cache. */
static void a_long_cycle_on_several_threads(void **state) {
    (void)state;
    enum { N = (1 << 21) + 1001 };
    pk_context *threaded = every_context()[1];
    uint32_t *elements = new_shuffled(4, N);
    uint32_t *cycle = new_numbers(N), *inverse = new_numbers(N), *out = new_numbers(N);
    assert_ok(pk_from_cycles(threaded, elements, &(uint32_t){N}, 1, N, cycle));
    assert_ok(pk_invert(threaded, cycle, N, inverse));
    assert_ok(pk_power(threaded, cycle, N, -1, out));
    assert_numbers_equal(out, inverse, N);
    assert_ok(pk_compose(threaded, cycle, inverse, N, out));
    fill_identity(elements, N);
    assert_numbers_equal(out, elements, N);
    cycle[N - 1] = cycle[1];
    assert_int_equal(pk_invert(threaded, cycle, N, inverse), PK_REPEATED);
    assert_int_equal(pk_error_index(threaded), N - 1);
    free(elements), free(cycle), free(inverse), free(out);
}

static void outputs_may_overlap_inputs(void **state) {
    (void)state;
    uint32_t a[] = {1, 0, 2, 3}, b[] = {0, 2, 3, 1};
    assert_ok(pk_compose(NULL, a, b, 4, a));
    assert_numbers_equal(a, (uint32_t[]){1, 2, 3, 0}, 4);
    assert_ok(pk_compose(NULL, a, b, 4, b));
    assert_numbers_equal(b, (uint32_t[]){1, 3, 0, 2}, 4);
    assert_ok(pk_compose(NULL, b, b, 4, b));
    assert_numbers_equal(b, (uint32_t[]){3, 2, 1, 0}, 4);
    assert_ok(pk_invert(NULL, a, 4, a));
    assert_numbers_equal(a, (uint32_t[]){3, 0, 1, 2}, 4);
    uint32_t shifted[] = {1, 2, 3, 0, 9};
    assert_ok(pk_power(NULL, shifted, 4, 2, shifted + 1));
    assert_numbers_equal(shifted + 1, (uint32_t[]){2, 3, 0, 1}, 4);
    assert_ok(pk_apply(NULL, a, shifted + 1, 4, sizeof *shifted, shifted));
    assert_numbers_equal(shifted, (uint32_t[]){1, 2, 3, 0}, 4);
}

/* On one thread, and far too slow for a long exponent if ThreadSanitizer watched it. */
__attribute__((no_sanitize("thread"))) static void
power_by_squaring(const uint32_t *perm, size_t n, uint64_t exponent, uint32_t *power) {
    uint32_t *square = new_numbers(n);
    fill_identity(power, n);
    for (uint32_t bit = bit_width(exponent); bit-- > 0;) {
        for (size_t i = 0; i < n; i++)
            square[i] = power[power[i]];
        for (size_t i = 0; i < n; i++)
            power[i] = square[exponent >> bit & 1 ? perm[i] : i];
    }
    free(square);
}

static void powers_equal_repeated_products(void **state) {
    (void)state;
    static const int64_t exponents[] = {0,  1,   -1,      2,         -12,      31,
                                        32, -33, 1000003, INT64_MAX, INT64_MIN};
    for (size_t s = 0; s < COUNT_OF(SIZES); s++) {
        size_t n = SIZES[s];
        uint32_t *perm = new_shuffled(3, n), *power = new_numbers(n), *expected = new_numbers(n);
        for (size_t e = 0; e < COUNT_OF(exponents); e++) {
            int64_t k = exponents[e];
            power_by_squaring(perm, n, k < 0 ? -(uint64_t)k : (uint64_t)k, expected);
            if (k < 0)
                assert_ok(pk_invert(NULL, expected, n, expected));
            assert_ok(pk_power(NULL, perm, n, k, power));
            assert_numbers_equal(power, expected, n);
        }
        power_by_squaring(perm, n, UINT64_MAX, expected);
        assert_ok(pk_power_unsigned(NULL, perm, n, UINT64_MAX, power));
        assert_numbers_equal(power, expected, n);
        free(perm), free(power), free(expected);
    }
}

static void check_apply(size_t n, size_t item_size) {
    uint32_t *perm = new_shuffled(4, n);
    char *block = new_array(n * item_size + 1, 1), *out = new_array(n, item_size);
    char *items = block + 1; /* at an odd address */
    uint64_t seed = 5;
    for (size_t i = 0; i < n * item_size; i++)
        items[i] = (char)draw_below(&seed, 256);
    assert_ok(pk_apply(NULL, perm, items, n, item_size, out));
    for (size_t i = 0; i < n; i++)
        assert_memory_equal(out + i * item_size, items + perm[i] * item_size, item_size);
    assert_ok(pk_apply_in_place(NULL, perm, n, item_size, items));
    assert_memory_equal(items, out, n * item_size);
    free(perm), free(block), free(out);
}

static void items_of_any_size_are_reordered(void **state) {
    (void)state;
    static const size_t item_sizes[] = {1, 3, 4, 8, 21};
    for (size_t s = 0; s < COUNT_OF(SIZES); s++)
        for (size_t i = 0; i < COUNT_OF(item_sizes); i++)
            check_apply(SIZES[s], item_sizes[i]);
    check_apply(9, 1 << 20);
}

/* The bound is passed once in a million times by a uniform source, at 23 degrees of freedom. */
static void random_permutations_are_uniform(void **state) {
    (void)state;
    enum { N = 4, KINDS = 24, EACH = 1000 };
    double counts[KINDS] = {0};
    for (uint64_t seed = 0; seed < (uint64_t)KINDS * EACH; seed++) {
        uint32_t perm[N];
        uint64_t rank;
        assert_ok(pk_random(NULL, N, seed, perm));
        assert_ok(pk_to_rank(NULL, perm, N, 1, &rank));
        counts[rank]++;
    }
    double chi_squared = 0;
    for (size_t kind = 0; kind < KINDS; kind++)
        chi_squared += (counts[kind] - EACH) * (counts[kind] - EACH) / EACH;
    assert_true(chi_squared < 71);
}

static void check_fault(pk_context *context, pk_status status, pk_status expected, size_t index) {
    assert_int_equal(status, expected);
    assert_int_equal(pk_error_index(context), index);
    assert_int_equal(pk_error_first_index(context), expected == PK_REPEATED ? 3 : PK_NONE);
}

static void the_first_bad_value_is_named(void **state) {
    (void)state;
    enum { N = 100000, AT = 70000 };
    uint32_t *good = new_shuffled(6, N), *bad = new_shuffled(7, N), *out = new_numbers(N);
    const uint32_t wrong[] = {bad[3], N, PK_NONE};
    for (size_t w = 0; w < COUNT_OF(wrong); w++) {
        bad[AT] = bad[N - 1] = wrong[w];
        pk_status expected = w == 0 ? PK_REPEATED : PK_OUT_OF_RANGE;
        for (pk_context *const *each = every_context(); *each; each++) {
            pk_context *context = *each;
            check_fault(context, pk_invert(context, bad, N, out), expected, AT);
            check_fault(context, pk_compose(context, bad, good, N, out), expected, AT);
            assert_int_equal(pk_error_array(context), 0);
            check_fault(context, pk_compose(context, good, bad, N, out), expected, AT);
            assert_int_equal(pk_error_array(context), 1);
            check_fault(context, pk_power(context, bad, N, 0, out), expected, AT);
            check_fault(context, pk_apply(context, bad, good, N, 4, out), expected, AT);
            check_fault(context, pk_apply_in_place(context, bad, N, 4, good), expected, AT);
        }
    }
    free(good), free(bad), free(out);
}

/* The quick checks look for a gap, which may lie anywhere in a set's last word or before it. */
static void every_gap_is_found(void **state) {
    (void)state;
    static const uint32_t sizes[] = {65, 128, 191};
    pk_context *context = every_context()[0];
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        uint32_t n = sizes[s];
        uint32_t *good = new_shuffled(8, n), *bad = new_shuffled(9, n), *out = new_numbers(n);
        for (size_t at = 4; at < n; at++) {
            const uint32_t right = bad[at], wrong[] = {bad[3], n};
            for (size_t w = 0; w < COUNT_OF(wrong); w++) {
                bad[at] = right;
                assert_ok(pk_compose(context, good, bad, n, out)); /* `out` must not hide a fault */
                bad[at] = wrong[w];
                pk_status expected = w == 0 ? PK_REPEATED : PK_OUT_OF_RANGE;
                check_fault(context, pk_validate(context, bad, n), expected, at);
                check_fault(context, pk_compose(context, good, bad, n, out), expected, at);
                check_fault(context, pk_compose(context, bad, good, n, out), expected, at);
                check_fault(context, pk_compose(context, bad, bad, n, bad), expected, at);
                assert_int_equal(pk_error_array(context), 0);
            }
            bad[at] = right;
        }
        free(good), free(bad), free(out);
    }
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    uint32_t two[2] = {0, 1}, out[2];
    assert_int_equal(pk_compose(NULL, NULL, two, 2, out), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_compose(NULL, two, NULL, 2, out), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_power(NULL, two, 2, 1, NULL), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_apply(NULL, NULL, two, 2, 4, out), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_apply(NULL, two, two, 2, 0, out), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_apply_in_place(NULL, two, 2, SIZE_MAX, out), PK_TOO_LARGE);
    assert_int_equal(pk_random(NULL, (size_t)PK_MAX_ITEMS + 1, 0, out), PK_TOO_LARGE);
    assert_ok(pk_apply_in_place(NULL, NULL, 0, 1, NULL));
    assert_ok(pk_random(NULL, 0, 0, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inverse_and_product_follow_their_formulas),
        cmocka_unit_test(a_long_cycle_on_several_threads),
        cmocka_unit_test(outputs_may_overlap_inputs),
        cmocka_unit_test(powers_equal_repeated_products),
        cmocka_unit_test(items_of_any_size_are_reordered),
        cmocka_unit_test(random_permutations_are_uniform),
        cmocka_unit_test(the_first_bad_value_is_named),
        cmocka_unit_test(every_gap_is_found),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
