/* The six conversions against their definitions. */
#include "common/harness.h"

struct forms {
    size_t n;
    uint32_t *perm, *lehmer, *table;
};

/* A Fenwick tree of the values seen so far, for sizes at which counting pairs would take too
 * long. */
static void count_with_tree(const struct forms *forms) {
    uint32_t *tree = new_numbers(forms->n + 1);
    for (size_t i = 0; i < forms->n; i++) {
        uint32_t value = forms->perm[i];
        uint32_t smaller_before = 0;
        for (size_t node = value; node > 0; node &= node - 1)
            smaller_before += tree[node];
        for (size_t node = value + (size_t)1; node <= forms->n; node += node & -node)
            tree[node]++;
        forms->lehmer[i] = value - smaller_before;
        forms->table[value] = (uint32_t)i - smaller_before;
    }
    free(tree);
}

static void count_pairs(const struct forms *forms) {
    for (size_t left = 0; left < forms->n; left++) {
        for (size_t right = left + 1; right < forms->n; right++) {
            if (forms->perm[left] > forms->perm[right]) {
                forms->lehmer[left]++;
                forms->table[forms->perm[right]]++;
            }
        }
    }
}

typedef pk_status conversion(pk_context *, const uint32_t *, size_t, uint32_t *);

static void check_conversion(conversion *convert, const uint32_t *in, size_t n,
                             const uint32_t *expected) {
    uint32_t *out = new_numbers(n);
    for (pk_context *const *context = every_context(); *context; context++) {
        memset(out, 0xff, n * sizeof *out);
        assert_ok(convert(*context, in, n, out));
        assert_numbers_equal(out, expected, n);
    }
    free(out);
}

static void check_permutation(uint32_t *perm, size_t n) {
    struct forms forms = {n, perm, new_numbers(n), new_numbers(n)};
    (n < 5000 ? count_pairs : count_with_tree)(&forms);
    check_conversion(pk_to_lehmer, perm, n, forms.lehmer);
    check_conversion(pk_from_lehmer, forms.lehmer, n, perm);
    check_conversion(pk_to_inversion_table, perm, n, forms.table);
    check_conversion(pk_from_inversion_table, forms.table, n, perm);
    check_conversion(pk_inversion_table_to_lehmer, forms.table, n, forms.lehmer);
    check_conversion(pk_lehmer_to_inversion_table, forms.lehmer, n, forms.table);
    free(forms.lehmer);
    free(forms.table);
}

static void every_permutation_up_to_eight(void **state) {
    (void)state;
    skip_under_thread_sanitizer();
    uint32_t perm[8];
    for (size_t n = 0; n <= COUNT_OF(perm); n++) {
        fill_identity(perm, n);
        do
            check_permutation(perm, n);
        while (next_permutation(perm, n));
    }
}

static void check_shapes(size_t n) {
    uint32_t *perm = new_numbers(n);
    uint64_t seed = n;
    fill_shuffled(&seed, perm, n);
    check_permutation(perm, n);
    for (size_t i = 0; i < n; i++)
        perm[i] = (uint32_t)(n - 1 - i);
    check_permutation(perm, n);
    for (size_t i = 0; i < n; i++)
        perm[i] = (uint32_t)((i + n / 3) % n);
    check_permutation(perm, n);
    free(perm);
}

/* The pipeline's lag, a leaf, a batch, each narrow level, a range, and the largest judge's test,
 * where encoding splits in two. */
static void sizes_around_every_edge(void **state) {
    (void)state;
    skip_under_thread_sanitizer();
    static const size_t edges[] = {24, 48, 64, 128, 2048, 4096, 32768, 65536, 262144};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        for (size_t n = edges[i] - 1; n <= edges[i] + 1; n++)
            check_shapes(n);
}

static void every_shape_where_decoding_splits(void **state) {
    (void)state;
    check_shapes((1 << 19) + 1);
}

static void sizes_around_a_wide_level(void **state) {
    (void)state;
    skip_under_thread_sanitizer();
    uint64_t seed = 1;
    for (size_t n = 1 << 20; n <= (1 << 20) + 1; n++) {
        uint32_t *perm = new_numbers(n);
        fill_shuffled(&seed, perm, n);
        check_permutation(perm, n);
        free(perm);
    }
}

static void output_may_overlap_input(void **state) {
    (void)state;
    static const uint32_t perm[] = {4, 8, 0, 7, 1, 5, 3, 6, 2};
    static const uint32_t table[] = {2, 3, 6, 4, 0, 2, 2, 1, 0};
    uint32_t shared[10];
    memcpy(shared, perm, sizeof perm);
    assert_ok(pk_to_inversion_table(NULL, shared, 9, shared));
    assert_numbers_equal(shared, table, 9);
    assert_ok(pk_from_inversion_table(NULL, shared, 9, shared + 1));
    assert_numbers_equal(shared + 1, perm, 9);
    assert_int_equal(pk_from_lehmer(NULL, shared + 1, 9, shared + 1), PK_OUT_OF_RANGE);
    assert_numbers_equal(shared + 1, perm, 9);
}

static void check_fault(conversion *convert, const uint32_t *in, size_t n, pk_status status,
                        size_t index, size_t first_index) {
    uint32_t *out = new_numbers(n);
    for (pk_context *const *context = every_context(); *context; context++) {
        assert_int_equal(convert(*context, in, n, out), status);
        assert_int_equal(pk_error_index(*context), index);
        assert_int_equal(pk_error_first_index(*context), first_index);
    }
    free(out);
}

enum { SPLIT_SIZE = (1 << 19) + 1 }; /* large enough for two halves */

static const size_t fault_places[] = {1, 2047, SPLIT_SIZE / 2, SPLIT_SIZE - 1};

static void a_code_entry_past_its_bound_is_named(void **state) {
    (void)state;
    uint32_t *code = new_numbers(SPLIT_SIZE);
    for (size_t i = COUNT_OF(fault_places); i-- > 0;) {
        size_t at = fault_places[i];
        code[at] = (uint32_t)(SPLIT_SIZE - at);
        check_fault(pk_from_lehmer, code, SPLIT_SIZE, PK_OUT_OF_RANGE, at, PK_NONE);
        check_fault(pk_from_inversion_table, code, SPLIT_SIZE, PK_OUT_OF_RANGE, at, PK_NONE);
        check_fault(pk_inversion_table_to_lehmer, code, SPLIT_SIZE, PK_OUT_OF_RANGE, at, PK_NONE);
    }
    free(code);
}

static void a_bad_value_is_named(void **state) {
    (void)state;
    uint32_t *perm = new_numbers(SPLIT_SIZE);
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(fault_places); i++) {
        size_t at = fault_places[i];
        fill_shuffled(&seed, perm, SPLIT_SIZE);
        perm[at] = perm[0];
        check_fault(pk_to_lehmer, perm, SPLIT_SIZE, PK_REPEATED, at, 0);
        check_fault(pk_to_inversion_table, perm, SPLIT_SIZE, PK_REPEATED, at, 0);
        perm[at] = i % 2 ? SPLIT_SIZE : PK_NONE;
        check_fault(pk_to_lehmer, perm, SPLIT_SIZE, PK_OUT_OF_RANGE, at, PK_NONE);
    }
    free(perm);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    uint32_t one[1] = {0};
    assert_ok(pk_to_lehmer(NULL, NULL, 0, NULL));
    assert_int_equal(pk_to_lehmer(NULL, NULL, 1, one), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_from_lehmer(NULL, one, 1, NULL), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_from_lehmer(NULL, one, (size_t)PK_MAX_ITEMS + 1, one), PK_TOO_LARGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_permutation_up_to_eight),
        cmocka_unit_test(sizes_around_every_edge),
        cmocka_unit_test(every_shape_where_decoding_splits),
        cmocka_unit_test(sizes_around_a_wide_level),
        cmocka_unit_test(output_may_overlap_input),
        cmocka_unit_test(a_code_entry_past_its_bound_is_named),
        cmocka_unit_test(a_bad_value_is_named),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
