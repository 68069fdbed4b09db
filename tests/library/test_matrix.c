/* Every way to a matrix of correlations gives the bits that each pair gives alone. */
#include "base/context.h"
#include "common/harness.h"
#include "rankings/matrix.h"
#include "rankings/products.h"

enum { ALL_DIFFERENT = 0 };

struct shape {
    size_t columns, n;
    size_t levels;    /* the numbers that a column draws from */
    size_t gap_every; /* column; 0 for none */
    size_t tiled;     /* how many columns must go into tiles */
};

struct table {
    struct shape shape;
    double *values;
    pk_column *columns;
};

/* The first two columns are sorted, one each way, which gives the largest sums. With levels, the
 * third is constant. */
static double draw_value(uint64_t *seed, struct shape shape, size_t column, size_t item) {
    if (shape.gap_every > 0 && column % shape.gap_every == 0 && draw_below(seed, 5) == 0)
        return NAN;
    if (shape.levels == ALL_DIFFERENT)
        return (double)item + (column < 2 ? 0 : draw_below(seed, column * shape.n) + 0.5) +
               (double)item / (double)(2 * shape.n);
    if (column < 3)
        return column == 2 ? 1 : (uint32_t)(item * shape.levels / shape.n);
    return draw_below(seed, 1 + draw_below(seed, shape.levels));
}

static struct table new_table(struct shape shape) {
    uint64_t seed = shape.n;
    struct table table = {shape, new_array(shape.columns * shape.n, sizeof(double)),
                          new_array(shape.columns, sizeof(pk_column))};
    for (size_t j = 0; j < shape.columns; j++) {
        for (size_t i = 0; i < shape.n; i++)
            table.values[j * shape.n + i] = draw_value(&seed, shape, j, i);
        table.columns[j] = (pk_column){.values = table.values + j * shape.n, .descending = j == 1};
    }
    return table;
}

static void free_table(const struct table *table) {
    free(table->values);
    free(table->columns);
}

/* The coefficients, and then the p-values. */
static double *correlate_each_pair(const struct table *table, pk_correlation method) {
    const size_t count = table->shape.columns;
    double *entries = new_array(2 * count * count, sizeof *entries);
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a; b < count; b++) {
            const pk_column *x = &table->columns[a];
            const pk_column *y = &table->columns[b];
            pk_kendall tau;
            pk_spearman rho;
            bool is_kendall = method == PK_CORRELATION_KENDALL;
            assert_ok(is_kendall ? pk_kendall_tau(NULL, x, y, table->shape.n, &tau)
                                 : pk_spearman_rho(NULL, x, y, table->shape.n, &rho));
            entries[a * count + b] = entries[b * count + a] = is_kendall ? tau.tau : rho.rho;
            entries[(count + a) * count + b] = entries[(count + b) * count + a] =
                is_kendall ? tau.p_value : rho.p_value;
        }
    }
    return entries;
}

static struct matrix matrix_of(pk_correlation method, size_t columns, size_t n, double *entries) {
    return (struct matrix){
        {.method = method}, {columns, columns, columns}, n, .result.coefficients = entries};
}

static size_t count_tiled(pk_context *context, const pk_column *columns, struct matrix matrix) {
    bool *is_tiled = new_array(matrix.pairing.columns, sizeof *is_tiled);
    assert_ok(
        pk_rank_columns(context, columns, matrix.pairing.columns, matrix.n, &matrix.rankings));
    assert_ok(pk_correlate_in_tiles(context, &matrix, is_tiled));
    size_t count = 0;
    for (size_t j = 0; j < matrix.pairing.columns; j++)
        count += is_tiled[j];
    pk_release(context, matrix.rankings);
    free(is_tiled);
    return count;
}

static size_t count_shared(const struct table *table, size_t a, size_t b) {
    const size_t n = table->shape.n;
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        count += isnan(table->values[a * n + i] + table->values[b * n + i]) == 0;
    return count;
}

/* The first `down` columns against the rest. Pairs that lack a fifth of the items are refused. */
static void check_rectangle(const struct table *table, pk_correlation method, size_t down,
                            const double *square) {
    const size_t count = table->shape.columns;
    const size_t across = count - down;
    const pk_matrix_settings settings = {method, .fewest_items = table->shape.n * 4 / 5};
    const pk_matrix_result result = {new_array(down * across, sizeof(double)),
                                     new_array(down * across, sizeof(double)),
                                     new_numbers(down * across)};
    assert_ok(pk_correlation_matrix_with(NULL, table->columns, down, table->columns + down, across,
                                         table->shape.n, &settings, &result));
    for (size_t k = 0; k < down * across; k++) {
        const size_t a = k / across;
        const size_t b = down + k % across;
        assert_int_equal(result.items[k], count_shared(table, a, b));
        const bool counts = result.items[k] >= settings.fewest_items;
        const double none = NAN;
        assert_memory_equal(&result.coefficients[k], counts ? &square[a * count + b] : &none,
                            sizeof none);
        assert_memory_equal(&result.p_values[k], counts ? &square[(count + a) * count + b] : &none,
                            sizeof none);
    }
    free(result.coefficients);
    free(result.p_values);
    free(result.items);
}

static void check_shape(pk_correlation method, struct shape shape) {
    const struct table table = new_table(shape);
    const size_t size = shape.columns * shape.columns;
    double *expected = correlate_each_pair(&table, method);
    double *found = new_array(2 * size, sizeof *found);
    const struct matrix matrix = matrix_of(method, shape.columns, shape.n, found);
    assert_in_range(count_tiled(every_context()[0], table.columns, matrix), shape.tiled,
                    shape.columns);
    for (size_t k = 0; every_context()[k]; k++) {
        bool wants_p_values = k != 1;
        memset(found, 0x55, 2 * size * sizeof *found);
        assert_ok(pk_correlation_matrix(every_context()[k], table.columns, shape.columns, shape.n,
                                        method, found, wants_p_values ? found + size : NULL));
        if (memcmp(found, expected, (1 + wants_p_values) * size * sizeof *found) != 0)
            fail_msg("%zu columns of %zu differ in context %zu", shape.columns, shape.n, k);
    }
    for (size_t i = 0; i < 3 && shape.columns > 0; i++)
        check_rectangle(&table, method, (size_t[]){1, shape.columns / 2, shape.columns - 1}[i],
                        expected);
    free(expected);
    free(found);
    free_table(&table);
}

static void few_columns_and_few_items(void **state) {
    (void)state;
    const struct shape shapes[] = {{0, 5, 3, 0, 0},  {9, 0, 3, 0, 0},     {9, 1, 3, 2, 0},
                                   {9, 2, 0, 0, 9},  {1, 9, 0, 0, 0},     {40, 3, 2, 1, 0},
                                   {7, 99, 9, 2, 0}, {2, 140000, 0, 2, 0}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        check_shape(PK_CORRELATION_KENDALL, shapes[i]);
        check_shape(PK_CORRELATION_SPEARMAN, shapes[i]);
    }
}

static void spearman_by_digits(void **state) {
    (void)state;
    const struct shape shapes[] = {
        {2 * TILE_SIDE + 1, 17, ALL_DIFFERENT, 0, 2 * TILE_SIDE + 1},
        {TILE_SIDE + 18, 497, 40, 5, TILE_SIDE + 4},
        {9, DIGIT_BASE, ALL_DIFFERENT, 0, 9},
        {9, DIGIT_BASE, 2, 0, 9},
        {TILE_SIDE / 2 + 1, DIGIT_BASE + 1, ALL_DIFFERENT, 0, TILE_SIDE / 2 + 1},
        {9, 40000, 1000, 9, 8},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        check_shape(PK_CORRELATION_SPEARMAN, shapes[i]);
}

/* Three digits, and products beyond 64 bits. The columns take turns between two sets of numbers. */
static void spearman_of_millions(void **state) {
    (void)state;
    skip_under_thread_sanitizer();
    enum { COLUMNS = 8, N = DIGIT_BASE * DIGIT_BASE + 1 };
    struct table table = new_table((struct shape){.columns = 2, .n = N});
    table.values[0] = 2.0 * N;
    pk_column columns[COLUMNS];
    for (size_t j = 0; j < COLUMNS; j++)
        columns[j] = table.columns[j % 2];
    double found[COLUMNS * COLUMNS];
    pk_spearman expected;
    assert_ok(pk_spearman_rho(NULL, &columns[0], &columns[1], N, &expected));
    const struct matrix matrix = matrix_of(PK_CORRELATION_SPEARMAN, COLUMNS, N, found);
    assert_int_equal(count_tiled(NULL, columns, matrix), COLUMNS);
    assert_true(expected.rho > -1 && expected.rho < -0.9999);
    for (size_t k = 0; k < COUNT_OF(found); k++)
        assert_true(found[k] == (k / COLUMNS % 2 == k % 2 ? 1 : expected.rho));
    free_table(&table);
}

static void kendall_by_signs(void **state) {
    (void)state;
    const struct shape shapes[] = {
        {2 * TILE_SIDE + 1, 12, ALL_DIFFERENT, 0, 2 * TILE_SIDE + 1},
        {TILE_SIDE + 18, 33, ALL_DIFFERENT, 5, TILE_SIDE + 4},
        {TILE_SIDE + 1, 64, 50, 0, TILE_SIDE + 1},
        {TILE_SIDE, 129, 99, 7, 41},
        {50, 300, ALL_DIFFERENT, 0, 50},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        check_shape(PK_CORRELATION_KENDALL, shapes[i]);
}

/* The portable kernel is too slow for so many. */
static void signs_reach_1024_items(void **state) {
    (void)state;
    enum { COLUMNS = 40 };
    if (pk_context_isa(NULL) < PK_ISA_AVX2)
        skip();
    for (size_t n = 1024; n <= 1025; n++) {
        const struct table table = new_table((struct shape){.columns = COLUMNS, .n = n});
        double found[COLUMNS * COLUMNS];
        const struct matrix matrix = matrix_of(PK_CORRELATION_KENDALL, COLUMNS, n, found);
        assert_int_equal(count_tiled(NULL, table.columns, matrix), n == 1024 ? COLUMNS : 0);
        check_shape(PK_CORRELATION_KENDALL, table.shape);
        free_table(&table);
    }
}

static void kendall_by_levels(void **state) {
    (void)state;
    const struct shape shapes[] = {
        {30, 20, 2, 1, 30},  {20, 257, 5, 2, 20}, {12, 9000, 1, 0, 12},
        {9, 9000, 16, 3, 9}, {9, 3000, 17, 0, 0}, {8, 140000, 3, 3, 8},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        check_shape(PK_CORRELATION_KENDALL, shapes[i]);
}

static void p_values_may_be_one_sided(void **state) {
    (void)state;
    enum { COLUMNS = 40, N = 8 };
    const struct table table = new_table((struct shape){.columns = COLUMNS, .n = N});
    double coefficients[COLUMNS * COLUMNS], p_values[COLUMNS * COLUMNS];
    const pk_column *x = table.columns;
    assert_ok(pk_correlation_matrix_with(NULL, x, COLUMNS, x, COLUMNS, N,
                                         &(pk_matrix_settings){.alternative = PK_ALTERNATIVE_LESS},
                                         &(pk_matrix_result){coefficients, p_values, NULL}));
    for (size_t k = 0; k < COUNT_OF(p_values); k++) {
        pk_kendall tau;
        assert_ok(pk_kendall_tau_with(NULL, &x[k / COLUMNS], &x[k % COLUMNS], N,
                                      &(pk_kendall_settings){.alternative = PK_ALTERNATIVE_LESS},
                                      &tau));
        assert_true(p_values[k] == tau.p_value);
    }
    pk_context *context = every_context()[0];
    assert_int_equal(pk_correlation_matrix_with(context, x, 1, (pk_column[2]){*x}, 2, N, NULL,
                                                &(pk_matrix_result){.coefficients = coefficients}),
                     PK_INVALID_ARGUMENT);
    assert_true(pk_error_array(context) == 1 && pk_error_index(context) == 1);
    free_table(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_columns_and_few_items), cmocka_unit_test(spearman_by_digits),
        cmocka_unit_test(spearman_of_millions),      cmocka_unit_test(kendall_by_signs),
        cmocka_unit_test(signs_reach_1024_items),    cmocka_unit_test(kendall_by_levels),
        cmocka_unit_test(p_values_may_be_one_sided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
