#include "call/options.h"
#include "io/progress.h"
#include "rankings/commands/score_options.h"
#include "rankings/heat_map.h"
#include "rankings/number_columns.h"
#include "support/pages.h"
#include "tables/explain/remarks.h"
#include "tables/guess/guess.h"
#include "text/escape.h"
#include "text/real.h"

#include <stdlib.h>

static const struct parameter option_method = {
    .name = "method",
    .kind = VALUE_CHOICE,
    .value_name = "NAME",
    .choices = CHOICES("kendall", "spearman"),
    .help = "Kendall's tau-b (the default), or Spearman's rho.",
};

static const struct parameter option_select = {
    .name = "select",
    .kind = VALUE_TEXT,
    .value_name = "A,B",
    .help = "Correlate only these columns, in this order: names, or numbers from 1 (name:2024 for "
            "a name made of digits).",
};

static const struct parameter option_p_values = {
    .name = "p-values",
    .help = "Print the two-sided p-values in place of the coefficients.",
};

static bool read_selection(const struct call *call, struct column_selection *selection) {
    const struct argument *list = call_find(call, &option_select, BOTH_SIDES);
    for (const char *rest = list ? list->text : NULL; rest;)
        if (!take_column(call, list, &rest, &selection->columns[selection->count++]))
            return false;
    return true;
}

/* Asking for a column holds the rows to one width, and a name finds the header below a title. */
static void ask_for_columns(const struct column_selection *selection,
                            struct file_settings *settings) {
    settings->key_scope = PER_FILE;
    settings->key_parts = settings->column_count = 1;
    settings->columns[0] = (struct column_choice){.number = 1};
    for (size_t i = selection->count; i-- > 0;)
        if (selection->columns[i].number == 0)
            settings->columns[0] = selection->columns[i];
    if (settings->header == UNSAID)
        settings->header = SAID_YES;
}

static bool read_matrix(pk_context *context, struct table *table,
                        const struct column_selection *selection, struct number_matrix *matrix) {
    const struct file_settings *settings = table->settings;
    bool may_have_one_column =
        settings->decimal_mark == DECIMAL_MARK_COMMA || settings->header == SAID_YES;
    bool is_read = read_number_table(context, table, may_have_one_column ? 1 : 2);
    report_doubts(table);
    if (!is_read)
        return report_fault(table);
    if (!read_number_matrix(context, table, selection, matrix))
        return false;
    doubt_assumed_header(table, matrix->names, matrix->count);
    report_doubts(table);
    return true;
}

struct table_writer {
    const struct number_matrix *matrix;
    const double *entries;
    size_t rows_per_chunk;
};

static void fill_header(const struct number_matrix *matrix, struct chunk *chunk) {
    for (size_t column = 0; column < matrix->count; column++) {
        chunk_append(chunk, "\t", 1);
        chunk_tsv_field(chunk, matrix->names[column]);
    }
    chunk_append(chunk, "\n", 1);
}

static void fill_rows(const void *shared, size_t index, struct chunk *chunk) {
    const struct table_writer *writer = shared;
    const size_t count = writer->matrix->count;
    const size_t end = min_size((index + 1) * writer->rows_per_chunk, count);
    if (index == 0)
        fill_header(writer->matrix, chunk);
    for (size_t row = index * writer->rows_per_chunk; row < end; row++) {
        chunk_tsv_field(chunk, writer->matrix->names[row]);
        for (size_t column = 0; column < count; column++) {
            char cell[1 + REAL_ROOM] = "\t";
            chunk_append(chunk, cell,
                         1 + format_real(cell + 1, writer->entries[row * count + column]));
        }
        chunk_append(chunk, "\n", 1);
    }
}

static void write_table(const struct call *call, const struct number_matrix *matrix,
                        const double *entries) {
    const struct table_writer writer = {matrix, entries,
                                        1 + CHUNK_BUFFER / REAL_ROOM / (1 + matrix->count)};
    const size_t chunks = divide_up(matrix->count, writer.rows_per_chunk);
    output_chunks(call->context, call->output, chunks, fill_rows, &writer);
}

static void write_array(struct output *output, size_t count, const double *entries) {
    const char *type = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? ">f8" : "<f8";
    write_npy_header(output, type, &(struct npy_shape){2, {count, count}});
    output_bytes(output, entries, count * count * sizeof *entries);
}

static bool plot(const struct call *call, const struct number_matrix *matrix, pk_correlation method,
                 const double *coefficients) {
    struct output *svg = output_open_side(call->output, call_text(call, &option_plot));
    const char *title = method == PK_CORRELATION_KENDALL ? "Kendall's tau-b" : "Spearman's rho";
    if (svg)
        write_heat_map(svg, &(struct heat_map){title, matrix->names, matrix->count, coefficients});
    return svg != NULL;
}

static bool write_correlations(const struct call *call, const struct number_matrix *matrix) {
    const pk_correlation method =
        (pk_correlation)call_number(call, &option_method, PK_CORRELATION_KENDALL);
    const bool wants_p_values = call_has(call, &option_p_values);
    const size_t count = matrix->count;
    double *coefficients =
        pk_pages_new(count, count * (wants_p_values ? 2 : 1) * sizeof *coefficients);
    if (!coefficients)
        return fail_no_memory();
    double *p_values = wants_p_values ? coefficients + count * count : NULL;
    const double *entries = p_values ? p_values : coefficients;

    progress_stage("correlating");
    bool ok = succeeded(pk_correlation_matrix(call->context, matrix->columns, count, matrix->rows,
                                              method, coefficients, p_values)) &&
              (!call_has(call, &option_plot) || plot(call, matrix, method, coefficients));
    if (ok && wants_npy(call))
        write_array(call->output, count, entries);
    else if (ok)
        write_table(call, matrix, entries);
    pk_pages_free(coefficients);
    return ok;
}

static int correlate(const struct call *call, struct column_selection *selection) {
    struct table_files files = {0};
    struct file_settings *settings = &files.settings[DATA];
    if (!read_file_settings(call, BOTH_SIDES, FOR_CORRELATING, settings) ||
        !read_selection(call, selection))
        return EXIT_WRONG_CALL;
    settings->is_alone = true;
    settings->is_quiet = call_has(call, &option_quiet);
    settings->decimal_mark = call_decimal_mark(call, BOTH_SIDES);
    ask_for_columns(selection, settings);

    struct number_matrix matrix = {0};
    bool ok = open_table(&files, DATA, call_text(call, &operand_file)) &&
              read_matrix(call->context, &files.tables[DATA], selection, &matrix) &&
              write_correlations(call, &matrix);
    number_matrix_free(&matrix);
    return exit_status(close_tables(&files) && ok);
}

static int run_correlate(const struct call *call) {
    const char *list = call_text(call, &option_select);
    struct column_selection selection = {
        .columns = calloc(list ? strlen(list) + 1 : 1, sizeof *selection.columns),
    };
    int status = selection.columns ? correlate(call, &selection) : exit_status(fail_no_memory());
    free(selection.columns);
    return status;
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_method, &option_select, &option_p_values, &option_plot,
                          &option_decimal, &option_quiet),
};

const struct command command_correlate = {
    .name = "correlate",
    .summary = "Find the rank correlations between a table's columns",
    .description =
        "Prints the matrix of rank correlations between the columns of numbers in FILE, as TSV "
        "with the names above and beside it. The first row is a header unless --no-header is "
        "given. Missing cells are left out pair by pair, and a constant column gives NA.\n"
        "A column in which at most half the filled cells are numbers is skipped with a note. In "
        "any other, a word is an error. FILE and the result may be .npy matrices. The plot is a "
        "heat map of the coefficients.",
    .example = "$ printf 'age,height,leaves\\n1,2,9\\n2,5,7\\n3,6,4\\n' > trees.csv\n"
               "$ permkit correlate trees.csv | tr '\\t' ,\n"
               ",age,height,leaves\nage,1,1,-1\nheight,1,1,-1\nleaves,-1,-1,1\n",
    .operands = PARAMETERS(&operand_file),
    .groups = GROUPS(&own_options, &layout_options),
    .writes_npy = true,
    .run = run_correlate,
};
