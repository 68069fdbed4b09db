#include "rankings/matrix.h"

#include "rankings/columns.h"
#include "support/pages.h"
#include "tables/explain/remarks.h"
#include "tables/guess/guess.h"
#include "tables/keys.h"
#include "text/decimal.h"

static bool make_room(struct number_matrix *matrix, size_t rows, size_t columns) {
    matrix->rows = rows;
    matrix->columns = pk_pages_new(columns, sizeof *matrix->columns);
    matrix->names = pk_pages_new(columns, sizeof *matrix->names);
    return (matrix->columns && matrix->names) || fail_no_memory();
}

/* The matrix takes over the scores. `number` counts from 1. */
static bool add_column(struct number_matrix *matrix, const struct scores *scores, pk_string name,
                       size_t number) {
    char *digits = name.size == 0 ? arena_take(&matrix->arena, LONGEST_DECIMAL) : NULL;
    matrix->names[matrix->count] =
        digits ? between(digits, format_decimal(digits, (uint32_t)number)) : name;
    matrix->columns[matrix->count++] = scores->column;
    return !matrix->arena.has_failed || fail_no_memory();
}

void number_matrix_free(struct number_matrix *matrix) {
    for (size_t i = 0; i < matrix->count; i++)
        free_scores(&(struct scores){.column = matrix->columns[i]});
    pk_pages_free(matrix->columns);
    pk_pages_free(matrix->names);
    arena_free(&matrix->arena);
}

bool read_npy_matrix(const struct input *input, const struct matrix_settings *settings,
                     struct number_matrix *matrix) {
    struct npy_array array;
    if (!read_npy_numbers(input, 2, &array))
        return false;
    if (array.count == 0)
        return fail_at(input, NULL, "the array is empty");
    size_t count = settings->selected_count ? settings->selected_count : npy_columns(&array);
    bool ok = make_room(matrix, array.shape.lengths[0], count);
    for (size_t i = 0; i < count && ok; i++) {
        struct column_choice choice = settings->selected_count
                                          ? settings->selected[i]
                                          : (struct column_choice){.number = i + 1};
        struct scores scores;
        ok = read_npy_column(input, &array, choice, &scores) &&
             add_column(matrix, &scores, (pk_string){0}, choice.number);
    }
    return ok;
}

struct table_reader {
    const pk_context *context;
    struct table *table;
    const struct matrix_settings *settings;
    size_t width;
    struct field *fields; /* of one row, with room for one too many */
    size_t count;
    size_t *sources;  /* the table's columns that are read, from 0 */
    pk_string *cells; /* theirs, one column after another */
};

static bool choose_sources(struct table_reader *reader) {
    struct table *table = reader->table;
    for (size_t i = 0; i < reader->count; i++) {
        reader->sources[i] = i + table->layout.header_shift;
        if (reader->settings->selected_count == 0)
            continue;
        struct column_choice choice = reader->settings->selected[i];
        if (choice.number > reader->width || (choice.number == 0 && !table->layout.header)) {
            fail_at(table->input, NULL, "there is no column %s; the table has %s",
                    quote(choice.name).text, counted(reader->width, "column").text);
            return table->layout.header &&
                   explain("For a column whose name is made of digits, write name: before them.");
        }
        if (!resolve_column(table, choice, &reader->sources[i]))
            return report_fault(table);
    }
    return true;
}

/* A field too many or too few may have moved any number into another column. An empty row that was
 * kept has none to move. */
static bool split_into_cells(struct table_reader *reader, size_t row) {
    const struct table *table = reader->table;
    const struct dialect dialect = table->layout.dialect;
    pk_string text = row_at(table, row);
    size_t width = split_row(dialect, text.data, end_of(text), reader->fields, reader->width + 1);
    if (width != reader->width) {
        struct row_shape shape = measure_row(dialect, text.data, end_of(text));
        if (shape.filled > 0)
            return fail_at(table->input, text.data, "this row has %s, but the table has %zu: %s",
                           counted(shape.width, "field").text, reader->width,
                           quote_line(table, text.data).text);
    }
    for (size_t i = 0; i < reader->count; i++)
        reader->cells[i * table->count + row] = width == reader->width
                                                    ? reader->fields[reader->sources[i]].content
                                                    : (pk_string){text.data, 0};
    return true;
}

/* Leaves the header in `fields`, each name in the place of its column. */
static void split_header(struct table_reader *reader) {
    const struct layout *layout = &reader->table->layout;
    for (size_t i = 0; i < reader->width; i++)
        reader->fields[i] = plain_field(string_of(""));
    if (layout->header)
        split_row(layout->dialect, layout->names, layout->end,
                  reader->fields + layout->header_shift, reader->width - layout->header_shift);
}

static void note_skipped(const struct table_reader *reader, pk_string name, size_t number,
                         const char *why) {
    if (reader->settings->is_quiet)
        return;
    if (name.size > 0)
        note("skipped the column %s, %s", quote(name).text, why);
    else
        note("skipped column %zu, %s", number, why);
}

/* pandas and R leave the name of their index empty. */
static bool read_column(struct table_reader *reader, size_t index, struct number_matrix *matrix) {
    const struct table *table = reader->table;
    const size_t number = reader->sources[index] + 1;
    pk_string name = trimmed(field_text(reader->fields[number - 1], &matrix->arena));
    struct scores scores;
    bool ok = read_scores(reader->context, reader->cells + index * table->count, table->count,
                          reader->settings->mark, &scores);
    bool is_index = number == 1 && name.size == 0 && table->layout.header;
    if (scores.fault.kind == SCORES_NO_MEMORY || reader->settings->selected_count > 0 ||
        (is_mostly_numbers(&scores) && !is_index))
        return ok ? add_column(matrix, &scores, name, number)
                  : fail_table_scores(table, &scores.fault);
    if (ok)
        free_scores(&scores);
    if (scores.filled > 0 || name.size > 0)
        note_skipped(reader, name, number,
                     is_index             ? "which has no name and so labels the rows"
                     : scores.filled == 0 ? "which is empty"
                                          : "in which at most half the filled cells are numbers");
    return true;
}

static bool read_columns(struct table_reader *reader, struct number_matrix *matrix) {
    const struct table *table = reader->table;
    bool ok = choose_sources(reader) && make_room(matrix, table->count, reader->count);
    for (size_t row = 0; row < table->count && ok; row++)
        ok = split_into_cells(reader, row);
    split_header(reader);
    for (size_t i = 0; i < reader->count && ok; i++)
        ok = read_column(reader, i, matrix);
    if (!ok || matrix->count > 0)
        return ok;
    fail_at(table->input, NULL, "no column holds numbers");
    explain_reading(table);
    return is_list(&table->layout) && table->count > 0 &&
           explain("If it starts with a title, declare that with --skip N.");
}

bool read_table_matrix(const pk_context *context, struct table *table,
                       const struct matrix_settings *settings, struct number_matrix *matrix) {
    const struct layout *layout = &table->layout;
    if (!is_text(layout))
        return fail_at(table->input, NULL, "expected a table with a delimiter, or a .npy matrix");
    struct table_reader reader = {context, table, settings, .width = layout->width};
    reader.count =
        settings->selected_count ? settings->selected_count : layout->width - layout->header_shift;
    reader.fields = pk_pages_new(reader.width + 1, sizeof *reader.fields);
    reader.sources = pk_pages_new(reader.count, sizeof *reader.sources);
    reader.cells = pk_pages_new(table->count, reader.count * sizeof *reader.cells);
    bool ok = ((reader.fields && reader.sources && reader.cells) || fail_no_memory()) &&
              read_columns(&reader, matrix);
    pk_pages_free(reader.fields);
    pk_pages_free(reader.sources);
    pk_pages_free(reader.cells);
    return ok;
}
