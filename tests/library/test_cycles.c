/* Lists of cycles against a plain walk, on shapes that take each path of the fast one. */
#include "common/harness.h"

#include "perm/segments.h"

/* Past the size at which segments are surveyed, and not a whole number of blocks. */
enum { LARGE = 300001 };

static void check_against_plain_walk(const uint32_t *perm, size_t n, const uint32_t *elements,
                                     const uint32_t *ends, size_t count) {
    bool *visited = new_array(n, sizeof *visited);
    size_t place = 0, cycle = 0;
    for (size_t first = 0; first < n; first++) {
        if (visited[first])
            continue;
        for (size_t at = first; !visited[at]; at = perm[at]) {
            visited[at] = true;
            assert_int_equal(elements[place++], at);
        }
        assert_int_equal(ends[cycle++], place);
    }
    assert_int_equal(count, cycle);
    free(visited);
}

static void check_cycles(const uint32_t *perm, size_t n) {
    uint32_t *elements = new_numbers(n), *ends = new_numbers(n), *back = new_numbers(n);
    size_t count;
    assert_ok(pk_to_cycles(NULL, perm, n, elements, ends, &count));
    check_against_plain_walk(perm, n, elements, ends, count);
    assert_ok(pk_from_cycles(NULL, elements, ends, count, n, back));
    assert_numbers_equal(back, perm, n);
    free(elements), free(ends), free(back);
}

/* Cuts a list of all the elements into cycles of one length. */
static void check_cut(const uint32_t *elements, size_t length) {
    uint32_t *perm = new_numbers(LARGE);
    for (size_t k = 0; k < LARGE; k++)
        perm[elements[k]] =
            elements[(k + 1) % length == 0 || k + 1 == LARGE ? k - k % length : k + 1];
    check_cycles(perm, LARGE);
    free(perm);
}

static void every_permutation_up_to_seven(void **state) {
    (void)state;
    uint32_t perm[7];
    for (size_t n = 0; n <= COUNT_OF(perm); n++) {
        fill_identity(perm, n);
        do
            check_cycles(perm, n);
        while (next_permutation(perm, n));
    }
}

static void cycles_of_many_lengths_in_order_and_scattered(void **state) {
    (void)state;
    static const size_t lengths[] = {1, 2, 3, 50, 1000, 65535, 65536, 65537, 131072, LARGE};
    uint32_t *elements = new_numbers(LARGE);
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        fill_identity(elements, LARGE);
        check_cut(elements, lengths[i]);
        fill_shuffled(&seed, elements, LARGE);
        check_cut(elements, lengths[i]);
    }
    free(elements);
}

/* With all the markers in a row, most segments have one element, and one is longer than any buffer.
 */
static void cycles_that_crowd_or_miss_the_markers(void **state) {
    (void)state;
    uint32_t *elements = new_numbers(LARGE);
    size_t front = 0, back = LARGE;
    for (uint32_t element = 0; element < LARGE; element++)
        elements[is_marker(element) ? front++ : --back] = element;
    check_cut(elements, LARGE);
    check_cut(elements, LARGE / 2);
    for (size_t k = 1; k < front; k += front / 3) {
        uint32_t marker = elements[k];
        elements[k] = elements[LARGE - 40 * k];
        elements[LARGE - 40 * k] = marker;
    }
    check_cut(elements, LARGE);
    free(elements);
}

static void cycles_may_be_partial_unordered_or_empty(void **state) {
    (void)state;
    uint32_t perm[6];
    assert_ok(
        pk_from_cycles(NULL, (uint32_t[]){4, 3, 2, 0, 1}, (uint32_t[]){0, 2, 2, 5, 5}, 5, 6, perm));
    assert_numbers_equal(perm, (uint32_t[]){1, 2, 0, 4, 3, 5}, 6);
    assert_ok(pk_from_cycles(NULL, NULL, NULL, 0, 3, perm));
    assert_numbers_equal(perm, (uint32_t[]){0, 1, 2}, 3);
}

static void bad_cycles_are_named(void **state) {
    (void)state;
    pk_context *context = every_context()[0];
    const uint32_t elements[] = {0, 3, 1, 3}, ends[] = {2, 4, 3};
    uint32_t perm[4];
    assert_int_equal(pk_from_cycles(context, elements, ends, 2, 4, perm), PK_REPEATED);
    assert_int_equal(pk_error_index(context), 3);
    assert_int_equal(pk_error_first_index(context), 1);
    assert_int_equal(pk_from_cycles(context, elements, ends, 1, 3, perm), PK_OUT_OF_RANGE);
    assert_int_equal(pk_error_index(context), 1);
    assert_int_equal(pk_from_cycles(context, elements, ends, 3, 4, perm), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_error_index(context), 2);
    assert_int_equal(pk_from_cycles(context, NULL, ends, 1, 4, perm), PK_INVALID_ARGUMENT);
    uint32_t out_ends[4];
    assert_int_equal(pk_to_cycles(context, elements, 4, perm, out_ends, &(size_t){0}), PK_REPEATED);
    assert_int_equal(pk_to_cycles(context, elements, 1, perm, out_ends, NULL), PK_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_permutation_up_to_seven),
        cmocka_unit_test(cycles_of_many_lengths_in_order_and_scattered),
        cmocka_unit_test(cycles_that_crowd_or_miss_the_markers),
        cmocka_unit_test(cycles_may_be_partial_unordered_or_empty),
        cmocka_unit_test(bad_cycles_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
