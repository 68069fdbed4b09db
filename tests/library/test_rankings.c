/* The statistics of rankings, against their definitions. */
#include "common/harness.h"
#include "permkit.h"
#include "rankings/loops.h"

#include <math.h>

static void assert_close(double actual, double expected) {
    if (isnan(expected) ? !isnan(actual) : !(fabs(actual - expected) <= 1e-13))
        fail_msg("%.17g is not %.17g", actual, expected);
}

/* ---- Quadratic oracles, on doubles with NaN for a missing number ---- */

enum { MOST_ITEMS = 300 };

static pk_kendall kendall_by_definition(const double *x, const double *y, size_t n) {
    pk_kendall k = {0};
    for (size_t i = 0; i < n; i++) {
        if (isnan(x[i] + y[i]))
            continue;
        k.items++;
        for (size_t j = 0; j < i; j++) {
            if (isnan(x[j] + y[j]))
                continue;
            k.concordant += (x[i] - x[j]) * (y[i] - y[j]) > 0;
            k.discordant += (x[i] - x[j]) * (y[i] - y[j]) < 0;
            k.tied_in_x += x[i] == x[j];
            k.tied_in_y += y[i] == y[j];
            k.tied_in_both += x[i] == x[j] && y[i] == y[j];
        }
    }
    uint64_t pairs = k.items * (k.items - 1) / 2;
    k.tau = ((double)k.concordant - (double)k.discordant) /
            sqrt((double)((pairs - k.tied_in_x) * (pairs - k.tied_in_y)));
    return k;
}

struct standing {
    double below, equal;
};

/* Among the items whose number in `other` is not missing. */
static struct standing standing_of(const double *x, const double *other, size_t n, size_t item) {
    struct standing standing = {0};
    for (size_t j = 0; j < n; j++) {
        standing.below += !isnan(other[j]) && x[j] < x[item];
        standing.equal += !isnan(other[j]) && x[j] == x[item];
    }
    return standing;
}

static double rho_by_definition(const double *x, const double *y, size_t n, double items) {
    double xx = 0;
    double yy = 0;
    double xy = 0;
    for (size_t i = 0; i < n; i++) {
        if (isnan(x[i] + y[i]))
            continue;
        struct standing in_x = standing_of(x, y, n, i);
        struct standing in_y = standing_of(y, x, n, i);
        double a = in_x.below + (in_x.equal - items) / 2;
        double b = in_y.below + (in_y.equal - items) / 2;
        xx += a * a;
        yy += b * b;
        xy += a * b;
    }
    return xy / sqrt(xx * yy);
}

static size_t count_numbers(const double *x, size_t n) {
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        count += isnan(x[i]) ? 0 : 1;
    return count;
}

static double share_seen(struct standing standing, double depth) {
    return standing.equal == 0 ? 0 : fmin(fmax((depth - standing.below) / standing.equal, 0), 1);
}

static double overlap_by_definition(const double *x, const double *y, size_t n, double p) {
    size_t s = count_numbers(x, n);
    size_t l = count_numbers(y, n);
    if (s > l || s == 0)
        return s > l ? overlap_by_definition(y, x, n, p) : NAN;
    struct standing in_x[MOST_ITEMS];
    struct standing in_y[MOST_ITEMS];
    for (size_t i = 0; i < n; i++) {
        in_x[i] = standing_of(x, x, n, i);
        in_y[i] = standing_of(y, y, n, i);
    }
    double sum = 0;
    double overlap = 0;
    double at_s = 0;
    for (size_t depth = 1; depth <= l; depth++) {
        double d = (double)depth;
        double alone = 0;
        double alone_count = 0;
        overlap = 0;
        for (size_t i = 0; i < n; i++) {
            overlap += share_seen(in_x[i], d) * share_seen(in_y[i], d);
            alone += isnan(x[i]) ? share_seen(in_y[i], d) : 0;
            alone_count += isnan(x[i]) && share_seen(in_y[i], d) > 0;
        }
        at_s = depth <= s ? overlap / d : at_s;
        double assumed = depth > s ? (double)(depth - s) * at_s * alone / alone_count : 0;
        sum += pow(p, d - 1) * (overlap + assumed) / d;
    }
    return (1 - p) * sum + pow(p, (double)l) * (overlap + (double)(l - s) * at_s) / (double)l;
}

static void check_pair(pk_context *context, const double *x, const double *y, size_t n) {
    pk_column a = {.values = x};
    pk_column b = {.values = y};
    pk_kendall expected = kendall_by_definition(x, y, n);
    pk_kendall kendall;
    assert_ok(pk_kendall_tau(context, &a, &b, n, &kendall));
    assert_memory_equal(&kendall, &expected, offsetof(pk_kendall, tau));
    assert_close(kendall.tau, expected.tau);
    assert_true(isnan(kendall.tau) ? isnan(kendall.p_value) : kendall.p_value <= 1);
    pk_spearman spearman;
    assert_ok(pk_spearman_rho(context, &a, &b, n, &spearman));
    assert_int_equal(spearman.items, expected.items);
    assert_close(spearman.rho, rho_by_definition(x, y, n, (double)expected.items));
    double overlap;
    assert_ok(pk_rank_biased_overlap(context, &a, &b, n, 0.8, &overlap));
    assert_close(overlap, overlap_by_definition(x, y, n, 0.8));
}

/* Counts through every column of the numbers 0..n-1 and NaN; false after the last. */
static bool next_column(double *x, size_t n) {
    for (size_t i = 0; i < n; i++) {
        bool carries = isnan(x[i]);
        x[i] = carries ? 0 : x[i] + 1 < (double)n ? x[i] + 1 : NAN;
        if (!carries)
            return true;
    }
    return false;
}

/* The order of the items changes nothing, so one side may be sorted: by steps of 0 or 1, with its
 * missing numbers last. */
static void every_pattern_of_ties(void **state) {
    (void)state;
    for (size_t n = 0; n <= 5; n++) {
        for (size_t count = n == 5 ? n : 0; count <= n; count++) {
            for (uint32_t steps = 0; steps < 1U << count; steps += 2) {
                double x[5];
                double y[5] = {0};
                for (size_t i = 0; i < n; i++)
                    x[i] = i < count ? (double)count_ones(steps & low_ones((uint32_t)i + 1)) : NAN;
                do
                    check_pair(NULL, x, y, n);
                while (next_column(y, n));
            }
        }
    }
}

static void fill_column(uint64_t *seed, double *x, size_t n) {
    static const size_t levels[] = {1, 2, 7, 100, 1000000000};
    size_t level_count = levels[draw_below(seed, COUNT_OF(levels))];
    uint32_t percent_missing = draw_below(seed, 2) * draw_below(seed, 100);
    for (size_t i = 0; i < n; i++)
        x[i] = draw_below(seed, 100) < percent_missing ? NAN : draw_below(seed, level_count) - 3.0;
}

static void random_columns(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (pk_context *const *context = every_context(); *context; context++) {
        for (size_t round = 0; round < 40; round++) {
            double x[MOST_ITEMS];
            double y[MOST_ITEMS];
            size_t n = draw_below(&seed, MOST_ITEMS);
            fill_column(&seed, x, n);
            fill_column(&seed, y, n);
            check_pair(*context, x, y, n);
        }
    }
}

/* ---- Sorting and ranks ---- */

static void assert_order(pk_column column, size_t n, const uint32_t *expected) {
    uint32_t *order = new_numbers(n);
    assert_ok(pk_argsort(NULL, &column, n, order));
    assert_numbers_equal(order, expected, n);
    free(order);
}

static void special_numbers_sort(void **state) {
    (void)state;
    double reals[] = {0.0, NAN, INFINITY, -0.0, -5e-324, -NAN, -INFINITY, 5e-324, 0.0};
    assert_order((pk_column){.values = reals}, 9, (uint32_t[]){6, 4, 0, 3, 8, 7, 2, 1, 5});
    assert_order((pk_column){.values = reals, .descending = true}, 9,
                 (uint32_t[]){2, 7, 0, 3, 8, 4, 6, 1, 5});
    int64_t whole[] = {INT64_MAX, -1, INT64_MAX - 1, INT64_MIN, 0};
    pk_column column = {.values = whole, .type = PK_NUMBER_INT64};
    assert_order(column, 5, (uint32_t[]){3, 1, 4, 2, 0});
    column.type = PK_NUMBER_UINT64;
    assert_order(column, 5, (uint32_t[]){4, 2, 0, 3, 1});
    column.missing = (uint8_t[]){0, 0, 1, 0, 255};
    assert_order(column, 5, (uint32_t[]){0, 3, 1, 2, 4});
}

static void columns_take_any_stride_and_alignment(void **state) {
    (void)state;
    char records[3][9] = {{0}};
    for (size_t i = 0; i < 3; i++)
        memcpy(&records[i][1], &(double[]){2, 3, 1}[i], sizeof(double));
    assert_order((pk_column){.values = &records[0][1], .stride = 9}, 3, (uint32_t[]){2, 0, 1});
    assert_order((pk_column){.values = &records[2][1], .stride = -9}, 3, (uint32_t[]){0, 2, 1});
}

/* Keys that are even, tied, sorted, nested in ever smaller ranges, or crowded beside an outlier. */
enum { KEY_SHAPES = 11 };

/* The key by which a double sorts. */
static uint64_t key_of_real(double real) {
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

static uint64_t draw_key(uint64_t *seed, size_t shape, size_t i) {
    uint64_t word = (uint64_t)draw_below(seed, UINT32_MAX) << 32 | draw_below(seed, UINT32_MAX);
    double real = (double)word / 0x1p63 - 1;
    uint64_t keys[KEY_SHAPES] = {
        word,
        word % 3 << 40,
        ~i / 3,
        word >> (word % 64),
        i == 7 ? UINT64_MAX : word % 100000,
        5,
        key_of_real(real * real * real),
        key_of_real((double)(word % 50)) + word % 3, /* crowded buckets of near keys */
        key_of_real(real * 0x1.fp1023),              /* a range that no double holds */
        key_of_real(real * 0x1p-985),                /* nearly the narrowest to be cut in steps */
        key_of_real(i == 9 ? INFINITY : real)};
    return keys[shape];
}

/* `order` is right, so each group of ties can be measured directly. */
static void check_ranks(pk_context *context, const pk_column *column, size_t n,
                        const uint32_t *order, pk_ties ties) {
    const uint64_t *keys = column->values;
    double *ranks = new_array(n, sizeof *ranks);
    assert_ok(pk_rank_column(context, column, n, ties, ranks));
    size_t begin = 0;
    for (size_t end = 0, groups = 1; begin < n && !column->missing[order[begin]]; groups++) {
        while (end < n && !column->missing[order[end]] && keys[order[end]] == keys[order[begin]])
            end++;
        size_t doubled[] = {begin + 1 + end, 2 * (begin + 1), 2 * end, 2 * groups};
        for (; begin < end; begin++)
            if (2 * ranks[order[begin]] != (double)doubled[ties])
                fail_msg("place %zu has rank %f", begin, ranks[order[begin]]);
    }
    for (; begin < n; begin++)
        assert_true(isnan(ranks[order[begin]]));
    free(ranks);
}

static bool comes_before(const pk_column *column, uint32_t a, uint32_t b) {
    const uint64_t *keys = column->values;
    if (column->missing[a] != column->missing[b])
        return column->missing[b];
    if (column->missing[a] || keys[a] == keys[b])
        return a < b;
    return (keys[a] < keys[b]) != column->descending;
}

static void check_sort(pk_context *context, size_t n, size_t shape, size_t variant) {
    uint64_t seed = n;
    uint64_t *keys = new_array(n, sizeof *keys);
    uint8_t *missing = new_array(n, 1);
    for (size_t i = 0; i < n; i++) {
        keys[i] = draw_key(&seed, shape, i);
        missing[i] = variant % 3 == 0 && draw_below(&seed, 9) == 0;
    }
    pk_column column = {keys, PK_NUMBER_UINT64, .descending = variant % 2, .missing = missing};
    uint32_t *order = new_numbers(n);
    assert_ok(pk_argsort(context, &column, n, order));
    assert_ok(pk_validate(NULL, order, n));
    for (size_t k = 1; k < n; k++)
        if (!comes_before(&column, order[k - 1], order[k]))
            fail_msg("shape %zu is out of order at %zu of %zu", shape, k, n);
    check_ranks(context, &column, n, order, (pk_ties)(variant % 4));
    free(keys);
    free(missing);
    free(order);
}

/* One descent must be noticed anywhere, even between two threads' ranges. */
static void nearly_sorted_columns(void **state) {
    (void)state;
    const size_t sizes[] = {PK_RANGE_SIZE + 2, LONGEST_SHORT_COLUMN + 1};
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        const size_t n = sizes[s], descents[] = {1, PK_RANGE_SIZE, n - 1, n};
        uint64_t *keys = new_array(n, sizeof *keys);
        uint32_t *order = new_numbers(n);
        for (size_t d = 0; d < COUNT_OF(descents); d++) {
            size_t at = descents[d];
            for (size_t i = 0; i < n; i++)
                keys[i] = order[i] = (uint32_t)(at == n ? i : i + (i + 1 == at) - (i == at));
            assert_order((pk_column){.values = keys, .type = PK_NUMBER_UINT64}, n, order);
        }
        free(keys), free(order);
    }
}

static void every_shape_sorts_and_ranks(void **state) {
    (void)state;
    const size_t sizes[] = {1,     17, 100, 5000, LONGEST_SHORT_COLUMN, LONGEST_SHORT_COLUMN + 1,
                            400000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (size_t shape = 0; shape < KEY_SHAPES; shape++)
            check_sort(every_context()[i % 2 == 0], sizes[i], shape, i + shape);
}

/* ---- Long columns ---- */

enum { LEVELS = 12 };

/* With few different numbers, pairs can be counted cell by cell. */
static void long_columns_with_ties(void **state) {
    (void)state;
    enum { N = 150000 };
    uint64_t seed = 2;
    int64_t *x = new_array(N, sizeof *x);
    double *y = new_array(N, sizeof *y);
    uint64_t cells[LEVELS * LEVELS] = {0};
    for (size_t i = 0; i < N; i++) {
        x[i] = draw_below(&seed, LEVELS);
        uint32_t level = draw_below(&seed, (size_t)x[i] + 1);
        y[i] = i % 50 == 0 ? NAN : level / 7.0;
        cells[x[i] * LEVELS + level] += i % 50 != 0;
    }
    pk_kendall expected = {0};
    for (size_t a = 0; a < COUNT_OF(cells); a++) {
        expected.tied_in_both += cells[a] * (cells[a] - 1) / 2;
        for (size_t b = 0; b < a - a % LEVELS; b++) {
            expected.concordant += b % LEVELS < a % LEVELS ? cells[a] * cells[b] : 0;
            expected.discordant += b % LEVELS > a % LEVELS ? cells[a] * cells[b] : 0;
        }
    }
    for (pk_context *const *context = every_context(); *context; context++) {
        pk_kendall kendall;
        assert_ok(pk_kendall_tau(*context, &(pk_column){.values = x, .type = PK_NUMBER_INT64},
                                 &(pk_column){.values = y}, N, &kendall));
        assert_int_equal(kendall.concordant, expected.concordant);
        assert_int_equal(kendall.discordant, expected.discordant);
        assert_int_equal(kendall.tied_in_both, expected.tied_in_both);
    }
    free(x);
    free(y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_of_ties),
        cmocka_unit_test(random_columns),
        cmocka_unit_test(special_numbers_sort),
        cmocka_unit_test(columns_take_any_stride_and_alignment),
        cmocka_unit_test(nearly_sorted_columns),
        cmocka_unit_test(every_shape_sorts_and_ranks),
        cmocka_unit_test(long_columns_with_ties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
