/* Statistics and distances, against their definitions and their known distributions. */
#include "common/harness.h"

#include <math.h>

static void distributions_over_five_items(void **state) {
    (void)state;
    enum { N = 5 };
    uint32_t inversions[11] = {0}, descents[N] = {0}, cycles[N + 1] = {0}, fixed[N + 1] = {0};
    uint32_t longest[N + 1] = {0}, perm[N];
    fill_identity(perm, N);
    do {
        pk_stats stats;
        assert_ok(pk_describe(NULL, perm, N, &stats));
        assert_int_equal(stats.sign, (N - stats.cycles) % 2 == 0 ? 1 : -1);
        inversions[stats.inversions]++;
        descents[stats.descents]++;
        cycles[stats.cycles]++;
        fixed[stats.fixed_points]++;
        longest[stats.longest_increasing]++;
    } while (next_permutation(perm, N));
    /* The Mahonian, Eulerian, Stirling and rencontres numbers, and sums of squared dimensions. */
    assert_numbers_equal(inversions, (uint32_t[]){1, 4, 9, 15, 20, 22, 20, 15, 9, 4, 1}, 11);
    assert_numbers_equal(descents, (uint32_t[]){1, 26, 66, 26, 1}, N);
    assert_numbers_equal(cycles, (uint32_t[]){0, 24, 50, 35, 10, 1}, N + 1);
    assert_numbers_equal(fixed, (uint32_t[]){44, 45, 20, 10, 0, 1}, N + 1);
    assert_numbers_equal(longest, (uint32_t[]){0, 1, 41, 61, 16, 1}, N + 1);
}

static size_t longest_by_all_pairs(const uint32_t *perm, size_t n) {
    size_t *ending_at = new_array(n, sizeof *ending_at);
    size_t longest = 0;
    for (size_t right = 0; right < n; right++) {
        for (size_t left = 0; left < right; left++)
            if (perm[left] < perm[right])
                ending_at[right] = max_size(ending_at[right], ending_at[left]);
        longest = max_size(longest, ++ending_at[right]);
    }
    free(ending_at);
    return longest;
}

static void check_longest_increasing(const uint32_t *perm, size_t n) {
    uint32_t *positions = new_numbers(n);
    size_t length, length_alone;
    assert_ok(pk_longest_increasing(NULL, perm, n, positions, &length));
    assert_ok(pk_longest_increasing(NULL, perm, n, NULL, &length_alone));
    assert_int_equal(length, longest_by_all_pairs(perm, n));
    assert_int_equal(length_alone, length);
    for (size_t k = 1; k < length; k++)
        assert_true(positions[k - 1] < positions[k] && perm[positions[k - 1]] < perm[positions[k]]);
    free(positions);
}

/* Each round of swaps reaches farther, from sorted to shuffled. */
static void longest_increasing_at_every_degree_of_disorder(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t n = 0; n < 700; n += 1 + n / 8) {
        uint32_t *perm = new_numbers(n);
        fill_identity(perm, n);
        check_longest_increasing(perm, n);
        for (size_t reach = 2; reach < 2 * n; reach *= 2) {
            for (size_t i = 0; i < n; i += 3) {
                size_t j = (i + draw_below(&seed, reach)) % n;
                uint32_t kept = perm[i];
                perm[i] = perm[j];
                perm[j] = kept;
            }
            check_longest_increasing(perm, n);
        }
        free(perm);
    }
}

static size_t place_of(const uint32_t *order, uint32_t item) {
    size_t place = 0;
    while (order[place] != item)
        place++;
    return place;
}

static uint32_t swaps_to_sort(uint32_t *perm, size_t n) {
    uint32_t swaps = 0;
    for (uint32_t i = 0; i < n; i++) {
        swaps += perm[i] != i;
        perm[place_of(perm, i)] = perm[i];
        perm[i] = i;
    }
    return swaps;
}

static pk_distances by_definition(const uint32_t *a, const uint32_t *b, size_t n) {
    pk_distances expected = {0};
    uint32_t *places = new_numbers(n);
    double squares = 0, size = (double)n;
    for (size_t i = 0; i < n; i++) {
        places[i] = (uint32_t)place_of(b, a[i]);
        double distance = fabs(places[i] - (double)i);
        expected.footrule += (uint64_t)distance;
        expected.in_place += a[i] == b[i];
        squares += distance * distance;
        for (size_t earlier = 0; earlier < i; earlier++)
            expected.kendall_distance += places[earlier] > places[i];
    }
    expected.fewest_moves = (uint32_t)(n - longest_by_all_pairs(places, n));
    expected.fewest_swaps = swaps_to_sort(places, n);
    expected.kendall_tau = 1 - 4 * (double)expected.kendall_distance / (size * (size - 1));
    expected.spearman_rho = 1 - 6 * squares / (size * (size * size - 1));
    free(places);
    return expected;
}

static void check_distances(const uint32_t *a, const uint32_t *b, size_t n, pk_distances expected) {
    pk_distances actual;
    assert_ok(pk_compare_orders(NULL, a, b, n, &actual));
    assert_int_equal(actual.kendall_distance, expected.kendall_distance);
    assert_int_equal(actual.footrule, expected.footrule);
    assert_int_equal(actual.fewest_moves, expected.fewest_moves);
    assert_int_equal(actual.fewest_swaps, expected.fewest_swaps);
    assert_int_equal(actual.in_place, expected.in_place);
    assert_true(n < 2 ? isnan(actual.kendall_tau)
                      : fabs(actual.kendall_tau - expected.kendall_tau) < 1e-15);
    assert_true(n < 2 ? isnan(actual.spearman_rho)
                      : fabs(actual.spearman_rho - expected.spearman_rho) < 1e-15);
}

static void distances_follow_their_definitions(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (size_t n = 0; n < 500; n += 1 + n / 4) {
        uint32_t *a = new_numbers(n), *b = new_numbers(n);
        fill_shuffled(&seed, a, n);
        fill_shuffled(&seed, b, n);
        check_distances(a, b, n, by_definition(a, b, n));
        check_distances(b, a, n, by_definition(a, b, n));
        fill_identity(b, n);
        check_distances(a, NULL, n, by_definition(a, b, n));
        free(a), free(b);
    }
}

/* The squared distances add up to 2.1e19 here, and 2^64 is 1.8e19. */
static void a_long_reversal_does_not_overflow(void **state) {
    (void)state;
    const uint32_t n = 4000000;
    uint32_t *reversal = new_numbers(n);
    for (uint32_t i = 0; i < n; i++)
        reversal[i] = n - 1 - i;
    check_distances(reversal, NULL, n,
                    (pk_distances){.kendall_distance = (uint64_t)n * (n - 1) / 2,
                                   .footrule = (uint64_t)n * n / 2,
                                   .fewest_moves = n - 1,
                                   .fewest_swaps = n / 2,
                                   .kendall_tau = -1,
                                   .spearman_rho = -1});
    free(reversal);
}

static void bad_input_is_refused(void **state) {
    (void)state;
    pk_context *context = every_context()[0];
    const uint32_t good[] = {0, 1, 2}, repeats[] = {1, 1, 0}, too_large[] = {0, 1, 3};
    pk_distances distances;
    assert_int_equal(pk_compare_orders(context, repeats, too_large, 3, &distances), PK_REPEATED);
    assert_int_equal(pk_compare_orders(context, repeats, NULL, 3, &distances), PK_REPEATED);
    assert_int_equal(pk_compare_orders(context, good, too_large, 3, &distances), PK_OUT_OF_RANGE);
    assert_int_equal(pk_error_array(context), 1);
    assert_int_equal(pk_error_index(context), 2);
    assert_int_equal(pk_longest_increasing(context, repeats, 3, NULL, &(size_t){0}), PK_REPEATED);
    assert_int_equal(pk_count_inversions(context, too_large, 3, &(uint64_t){0}), PK_OUT_OF_RANGE);
    assert_int_equal(pk_compare_orders(context, good, good, 3, NULL), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_describe(context, good, 3, NULL), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_longest_increasing(context, good, 3, NULL, NULL), PK_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distributions_over_five_items),
        cmocka_unit_test(longest_increasing_at_every_degree_of_disorder),
        cmocka_unit_test(distances_follow_their_definitions),
        cmocka_unit_test(a_long_reversal_does_not_overflow),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
