#include "rankings/correlations.h"

#include "io/progress.h"
#include "support/pages.h"
#include "text/decimal.h"
#include "text/escape.h"
#include "text/real.h"

static size_t count_pairs(const struct correlations *correlations) {
    return correlations->down.count * correlations->across.count;
}

bool correlate_columns(pk_context *context, const struct number_matrix *matrix,
                       const pk_matrix_settings *settings, uint32_t wanted,
                       struct correlations *correlations) {
    const struct named_columns down = {matrix->columns, matrix->names,
                                       matrix->count - matrix->against};
    const struct named_columns against = {down.columns + down.count, down.names + down.count,
                                          matrix->against};
    const struct named_columns across = against.count > 0 ? against : down;
    *correlations =
        (struct correlations){.method = settings->method, .down = down, .across = across};

    pk_matrix_result *entries = &correlations->entries;
    const size_t count = count_pairs(correlations);
    if (!(entries->coefficients = pk_pages_new(count, sizeof *entries->coefficients)) ||
        (wanted & WANT_P_VALUES &&
         !(entries->p_values = pk_pages_new(count, sizeof *entries->p_values))) ||
        (wanted & WANT_COUNTS && !(entries->items = pk_pages_new(count, sizeof *entries->items))))
        return fail_no_memory();
    progress_stage("correlating");
    return succeeded(pk_correlation_matrix_with(context, down.columns, down.count, across.columns,
                                                across.count, matrix->rows, settings, entries));
}

void correlations_free(struct correlations *correlations) {
    pk_pages_free(correlations->entries.coefficients);
    pk_pages_free(correlations->entries.p_values);
    pk_pages_free(correlations->entries.items);
}

/* Columns against themselves have their distinct pairs above the diagonal. */
static size_t first_partner(const struct correlations *correlations, size_t row) {
    return correlations->across.columns == correlations->down.columns ? row + 1 : 0;
}

void drop_mirrored_p_values(struct correlations *correlations) {
    for (size_t row = 0; row < correlations->down.count; row++)
        for (size_t column = 0; column < first_partner(correlations, row); column++)
            correlations->entries.p_values[row * correlations->across.count + column] = NAN;
}

size_t fewest_rows_tested(const struct correlations *correlations) {
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < count_pairs(correlations); i++)
        if (!isnan(correlations->entries.p_values[i]))
            fewest = min_size(fewest, correlations->entries.items[i]);
    return fewest;
}

/* ---- Text, a row of the matrix at a time ---- */

struct text_writer {
    const struct correlations *correlations;
    const double *entries; /* those of a matrix, or the q-values of pairs */
    void (*fill_header)(const struct correlations *correlations, struct chunk *chunk);
    void (*fill_row)(const struct text_writer *writer, size_t row, struct chunk *chunk);
    size_t rows_per_chunk;
};

static void fill_rows(const void *shared, size_t index, struct chunk *chunk) {
    const struct text_writer *writer = shared;
    const size_t end =
        min_size((index + 1) * writer->rows_per_chunk, writer->correlations->down.count);
    if (index == 0)
        writer->fill_header(writer->correlations, chunk);
    for (size_t row = index * writer->rows_per_chunk; row < end; row++)
        writer->fill_row(writer, row, chunk);
}

static void write_rows(const pk_context *context, struct output *output, struct text_writer writer,
                       size_t cells_per_row) {
    writer.rows_per_chunk = 1 + CHUNK_BUFFER / REAL_ROOM / cells_per_row;
    const size_t chunks = divide_up(writer.correlations->down.count, writer.rows_per_chunk);
    output_chunks(context, output, chunks, fill_rows, &writer);
}

static void append_real(struct chunk *chunk, double value) {
    char cell[1 + REAL_ROOM] = "\t";
    chunk_append(chunk, cell, 1 + format_real(cell + 1, value));
}

/* ---- A matrix ---- */

static void fill_matrix_header(const struct correlations *correlations, struct chunk *chunk) {
    for (size_t column = 0; column < correlations->across.count; column++) {
        chunk_append(chunk, "\t", 1);
        chunk_tsv_field(chunk, correlations->across.names[column]);
    }
    chunk_append(chunk, "\n", 1);
}

static void fill_matrix_row(const struct text_writer *writer, size_t row, struct chunk *chunk) {
    const size_t count = writer->correlations->across.count;
    chunk_tsv_field(chunk, writer->correlations->down.names[row]);
    for (size_t column = 0; column < count; column++)
        append_real(chunk, writer->entries[row * count + column]);
    chunk_append(chunk, "\n", 1);
}

void write_matrix_as_text(const pk_context *context, struct output *output,
                          const struct correlations *correlations, const double *entries) {
    const struct text_writer writer = {correlations, entries, fill_matrix_header,
                                       .fill_row = fill_matrix_row};
    write_rows(context, output, writer, 1 + correlations->across.count);
}

void write_matrix_as_npy(struct output *output, const struct correlations *correlations,
                         const double *entries) {
    const char *type = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? ">f8" : "<f8";
    write_npy_header(
        output, type,
        &(struct npy_shape){2, {correlations->down.count, correlations->across.count}});
    output_bytes(output, entries, count_pairs(correlations) * sizeof *entries);
}

/* ---- A list of pairs ---- */

static void append_count(struct chunk *chunk, uint32_t count) {
    char cell[1 + LONGEST_DECIMAL] = "\t";
    chunk_append(chunk, cell, (size_t)(format_decimal(cell + 1, count) - cell));
}

static void fill_pairs_header(const struct correlations *correlations, struct chunk *chunk) {
    const char *header = correlations->method == PK_CORRELATION_KENDALL
                             ? "a\tb\tn\tkendall_tau\tp\tq\n"
                             : "a\tb\tn\tspearman_rho\tp\tq\n";
    chunk_append(chunk, header, strlen(header));
}

static void fill_pairs(const struct text_writer *writer, size_t row, struct chunk *chunk) {
    const struct correlations *correlations = writer->correlations;
    const size_t count = correlations->across.count;
    for (size_t column = first_partner(correlations, row); column < count; column++) {
        const size_t pair = row * count + column;
        chunk_tsv_field(chunk, correlations->down.names[row]);
        chunk_append(chunk, "\t", 1);
        chunk_tsv_field(chunk, correlations->across.names[column]);
        append_count(chunk, correlations->entries.items[pair]);
        append_real(chunk, correlations->entries.coefficients[pair]);
        append_real(chunk, correlations->entries.p_values[pair]);
        append_real(chunk, writer->entries[pair]);
        chunk_append(chunk, "\n", 1);
    }
}

bool write_pairs(pk_context *context, struct output *output,
                 const struct correlations *correlations) {
    enum { CELLS_PER_PAIR = 6 };
    const size_t count = count_pairs(correlations);
    double *q_values = pk_pages_new(count, sizeof *q_values);
    bool ok = (q_values || fail_no_memory()) &&
              succeeded(pk_q_values(context, correlations->entries.p_values, count, q_values));
    const struct text_writer writer = {correlations, q_values, fill_pairs_header,
                                       .fill_row = fill_pairs};
    if (ok)
        write_rows(context, output, writer, CELLS_PER_PAIR * correlations->across.count);
    pk_pages_free(q_values);
    return ok;
}
