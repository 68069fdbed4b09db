/* Usage: rankings ROWS COLUMNS LEVELS ROUNDS [FILE]
 *
 * Makes a table of correlated, bell-shaped doubles, rounded to about LEVELS values unless that is
 * 0, and saves it in FILE, column after column. Then prints "SECONDS BYTES MEAN" for every round:
 * the time and the working memory of Kendall's tau (of the matrix, for more than two columns), and
 * the mean of the matrix, by which a peer's answer is checked. */
#include "clock.h"
#include "permkit.h"
#include "support/bits.h"
#include "support/pages.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct table {
    size_t rows, column_count;
    double *values, *matrix;
    pk_column *columns;
};

static double draw_normal(struct pk_rng *rng) {
    double radius = (double)((pk_rng_next(rng) >> 11) + 1) * 0x1p-53;
    double turn = (double)(pk_rng_next(rng) >> 11) * 0x1p-53;
    return sqrt(-2 * log(radius)) * cos(2 * M_PI * turn);
}

static void fill_table(const struct table *table, double levels) {
    struct pk_rng rng = pk_rng_seeded(1);
    for (size_t row = 0; row < table->rows; row++) {
        double common = draw_normal(&rng);
        for (size_t j = 0; j < table->column_count; j++) {
            double value = common + draw_normal(&rng);
            table->values[j * table->rows + row] = levels > 0 ? round(value * levels / 10) : value;
        }
    }
    for (size_t j = 0; j < table->column_count; j++)
        table->columns[j] = (pk_column){.values = table->values + j * table->rows};
}

static bool save_table(const struct table *table, const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    size_t count = table->rows * table->column_count;
    bool is_written = fwrite(table->values, sizeof *table->values, count, file) == count;
    return fclose(file) == 0 && is_written;
}

struct usage {
    size_t now, peak;
};

static void *allocate_counted(void *user, size_t size) {
    struct usage *usage = user;
    size_t *block = pk_pages_new(CACHE_LINE + size, 1);
    if (!block)
        return NULL;
    *block = size;
    usage->now += size;
    usage->peak = max_size(usage->peak, usage->now);
    return (char *)block + CACHE_LINE;
}

static void release_counted(void *user, void *array) {
    size_t *block = (size_t *)((char *)array - CACHE_LINE);
    ((struct usage *)user)->now -= *block;
    pk_pages_free(block);
}

/* The mean of the matrix, or NaN after an error. */
static double correlate(pk_context *context, const struct table *table) {
    const pk_column *columns = table->columns;
    if (table->column_count == 2) {
        pk_kendall kendall;
        pk_status status = pk_kendall_tau(context, &columns[0], &columns[1], table->rows, &kendall);
        return status == PK_OK ? (1 + kendall.tau) / 2 : NAN;
    }
    if (pk_correlation_matrix(context, columns, table->column_count, table->rows,
                              PK_CORRELATION_KENDALL, table->matrix, NULL) != PK_OK)
        return NAN;
    size_t entries = table->column_count * table->column_count;
    double sum = 0;
    for (size_t k = 0; k < entries; k++)
        sum += table->matrix[k];
    return sum / (double)entries;
}

static bool run_rounds(const struct table *table, size_t rounds) {
    enum { ENOUGH_ITEMS = 100000 }; /* a small call is repeated, to outlast the clock's own time */
    size_t calls = divide_up(ENOUGH_ITEMS, table->rows * table->column_count);
    struct usage usage = {0};
    pk_context *counting = pk_context_new();
    pk_context_set_allocator(counting, &(pk_allocator){allocate_counted, release_counted, &usage});
    double mean = correlate(counting, table);
    pk_context_free(counting);
    for (; rounds > 0 && !isnan(mean); rounds--) {
        double started = seconds_now();
        for (size_t call = 0; call < calls; call++)
            mean = correlate(NULL, table);
        printf("%g %zu %.17g\n", (seconds_now() - started) / (double)calls, usage.peak, mean);
    }
    return !isnan(mean);
}

int main(int argc, char **argv) {
    if (argc != 5 && argc != 6) {
        fputs("usage: rankings ROWS COLUMNS LEVELS ROUNDS [FILE]\n", stderr);
        return EXIT_FAILURE;
    }
    struct table table = {.rows = strtoull(argv[1], NULL, 10),
                          .column_count = strtoull(argv[2], NULL, 10)};
    table.values = pk_pages_new(table.rows * table.column_count, sizeof(double));
    table.matrix = pk_pages_new(table.column_count * table.column_count, sizeof(double));
    table.columns = pk_pages_new(table.column_count, sizeof(pk_column));
    bool ok = table.values && table.matrix && table.columns;
    if (ok)
        fill_table(&table, strtod(argv[3], NULL));
    ok = ok && (argc == 5 || save_table(&table, argv[5])) &&
         run_rounds(&table, strtoull(argv[4], NULL, 10));
    pk_pages_free(table.values);
    pk_pages_free(table.matrix);
    pk_pages_free(table.columns);
    if (!ok)
        fputs("rankings: the benchmark failed\n", stderr);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
