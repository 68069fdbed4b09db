#include "tables/guess/likeness.h"

#include "support/parallel.h"
#include "tables/cell.h"
#include "tables/guess/survey.h"
#include "text/pieces.h"

#include <stdatomic.h>

/* ---- What a sample holds ---- */

enum { SAMPLE_ROWS = 100, SAMPLE_BYTES = 64 << 10, LEAST_SAMPLE_ROWS = 3 };

static enum cell_kind read_kind(struct row_reader *reader) {
    return kind_of_cell(trimmed(read_field(reader).content));
}

static bool is_number(enum cell_kind kind) {
    return kind != NO_VALUE && kind != WORD;
}

static void count_cells(struct crowd *crowd, struct row_shape row) {
    bool has_any_number = false;
    struct row_reader reader = start_row(crowd->dialect, row.start, row.line_end);
    for (size_t i = 0; i < min_size(row.width, COLUMNS_COMPARED); i++) {
        crowd->prose_rows += i == 1 && *reader.at == ' ';
        enum cell_kind kind = read_kind(&reader);
        crowd->columns[i].numbers += kind == NUMBER || kind == NUMBER_OR_WORD;
        crowd->columns[i].dates += kind == DATE_OR_RANGE;
        crowd->columns[i].words += kind == WORD;
        has_any_number |= is_number(kind);
    }
    crowd->numbered_rows += has_any_number;
}

/* 0 unless more than half of them are equal. */
static size_t commonest(const size_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t equal = 0;
        for (size_t k = i; k < count; k++)
            equal += values[k] == values[i];
        if (2 * equal > count)
            return values[i];
    }
    return 0;
}

/* Odd widths at either end may be a title's or a footer's. Between usual rows, they are rows'. */
static void find_widths(struct crowd *crowd, const size_t *widths) {
    crowd->usual_width = commonest(widths, crowd->rows);
    size_t first = 0;
    size_t end = crowd->rows;
    while (crowd->usual_width > 0 && widths[first] != crowd->usual_width)
        first++;
    while (crowd->usual_width > 0 && widths[end - 1] != crowd->usual_width)
        end--;
    crowd->least_width = SIZE_MAX;
    for (size_t i = first; i < end; i++) {
        crowd->least_width = min_size(crowd->least_width, max_size(widths[i], 2));
        crowd->most_width = max_size(crowd->most_width, widths[i]);
    }
}

static struct crowd sample_rows(const struct table *table, pk_string text, struct dialect dialect) {
    struct crowd crowd = {.table = table, .text = text, .dialect = dialect};
    size_t widths[SAMPLE_ROWS];
    struct row_shape row = {.next = text.data};
    while (crowd.rows < SAMPLE_ROWS &&
           (crowd.rows < LEAST_SAMPLE_ROWS || row.next - text.data <= SAMPLE_BYTES) &&
           (row = next_filled_row(dialect, row.next, end_of(text))).start < end_of(text)) {
        widths[crowd.rows++] = row.width;
        crowd.split_rows += row.width > 1;
        crowd.hashed_rows += *row.start == '#';
        count_cells(&crowd, row);
    }
    find_widths(&crowd, widths);
    return crowd;
}

static bool is_mostly_numbers(struct column_counts column) {
    return column.numbers > 0 && column.numbers >= column.words;
}

bool has_number_column(const struct crowd *crowd) {
    for (size_t i = 0; i < COLUMNS_COMPARED; i++)
        if (is_mostly_numbers(crowd->columns[i]))
            return true;
    return false;
}

/* Sentences have spaces and commas too, but no column of numbers, and not as many commas each. */
static bool seems_to_be_table(const struct crowd *crowd) {
    if (crowd->dialect.delimiter == SPACE_RUNS)
        return crowd->usual_width > 1 && has_number_column(crowd);
    bool is_even = crowd->rows >= LEAST_SAMPLE_ROWS && crowd->split_rows == crowd->rows &&
                   crowd->usual_width > 0 && crowd->least_width == crowd->most_width;
    return 2 * crowd->split_rows > crowd->rows &&
           (2 * crowd->prose_rows < crowd->split_rows || is_even || has_number_column(crowd));
}

/* Without a key, a list has not been searched for quotes. */
static struct dialect dialect_among_lines(const struct table *table, pk_string text) {
    struct dialect dialect = table->layout.dialect;
    if (!table->settings->dialect.quotes) {
        pk_string top = {text.data, min_size(text.size, SAMPLE_BYTES)};
        dialect.quotes = has_escaped_quote(top) ? QUOTES_BACKSLASH : QUOTES_DOUBLE;
    }
    return split_at(dialect, best_delimiter(table->budget, dialect, text, false));
}

/* Spaces may have split a title and the rows below it evenly, and so hidden their real delimiter.
 */
struct crowd crowd_of(const struct table *table, pk_string text) {
    const struct layout *layout = &table->layout;
    struct crowd crowd = sample_rows(table, text, layout->dialect);
    crowd.is_table =
        !is_list(layout) && (layout->dialect.delimiter != SPACE_RUNS || seems_to_be_table(&crowd));
    if (!crowd.is_table && !layout->is_delimiter_given) {
        crowd = sample_rows(table, text, dialect_among_lines(table, text));
        crowd.is_table = seems_to_be_table(&crowd);
    }
    return crowd.is_table ? crowd
                          : sample_rows(table, text, split_at(layout->dialect, NO_DELIMITER));
}

/* ---- What all the rows hold ---- */

enum { ROWS_PER_TASK = 1 << 14 };

struct cell_search {
    const struct crowd *crowd;
    size_t column;
    bool wants_word; /* or else a number */
    atomic_bool is_found;
};

static void search_rows(void *shared, size_t task, uint32_t worker) {
    (void)worker;
    struct cell_search *search = shared;
    const struct crowd *crowd = search->crowd;
    size_t end = min_size((task + 1) * ROWS_PER_TASK, crowd->table->count);
    for (size_t item = task * ROWS_PER_TASK; item < end && !search->is_found; item++) {
        pk_string row = row_at(crowd->table, item);
        if (row.data < crowd->text.data || row.data >= end_of(crowd->text))
            continue;
        pk_string cell = trimmed(field_in(crowd->dialect, row, search->column).content);
        if (search->wants_word ? is_word(cell) : is_number(kind_of_cell(cell)))
            search->is_found = true;
    }
}

/* Whether no row has a word in this column, or none a number. False once the budget is spent. */
static bool no_row_has(const pk_context *context, const struct crowd *crowd, size_t column,
                       bool wants_word) {
    struct cell_search search = {crowd, column, wants_word, false};
    const size_t tasks = divide_up(crowd->table->count, ROWS_PER_TASK);
    if (tasks > 0 && !spend(crowd->table->budget, crowd->text.size / 2))
        return false;
    pk_run_tasks(threads_for(context, tasks), tasks, search_rows, &search);
    return !search.is_found;
}

/* ---- One row beside them ---- */

/* NumPy puts "# " before names that spaces split. */
static struct row_reader start_cells(const struct crowd *crowd, const char *row) {
    return start_row(crowd->dialect, row + (*row == '#'), crowd->table->layout.end);
}

bool has_number(const struct crowd *crowd, const char *row) {
    for (struct row_reader reader = start_cells(crowd, row); !reader.has_ended;)
        if (is_number(read_kind(&reader)))
            return true;
    return false;
}

bool splits_alike(const struct crowd *crowd, const char *row) {
    struct row_reader reader = start_cells(crowd, row);
    size_t width = measure_row(reader.dialect, reader.at, reader.end).width;
    return width >= crowd->least_width && width <= crowd->most_width;
}

bool has_numbers_alike(const struct crowd *crowd, const char *row) {
    bool has_some = false;
    struct row_reader reader = start_cells(crowd, row);
    for (size_t i = 0; i < COLUMNS_COMPARED && !reader.has_ended; i++) {
        enum cell_kind kind = read_kind(&reader);
        if (kind == WORD && is_mostly_numbers(crowd->columns[i]))
            return false;
        has_some |= is_number(kind) && is_mostly_numbers(crowd->columns[i]);
    }
    return has_some;
}

bool lacks_usual_number(const struct crowd *crowd, const char *row) {
    if (crowd->is_table && crowd->dialect.delimiter != SPACE_RUNS)
        return false;
    const struct crowd words =
        sample_rows(crowd->table, crowd->text, split_at(crowd->dialect, SPACE_RUNS));
    for (struct row_reader reader = start_cells(&words, row); !reader.has_ended;)
        if (read_kind(&reader) != WORD)
            return false;
    return words.rows >= 2 && 4 * words.numbered_rows >= 3 * words.rows;
}

bool has_word_above_numbers(const pk_context *context, const struct crowd *crowd, const char *row,
                            size_t shift) {
    struct row_reader reader = start_cells(crowd, row);
    for (size_t i = shift; i < COLUMNS_COMPARED && !reader.has_ended; i++)
        if (read_kind(&reader) == WORD && crowd->columns[i].numbers >= 2 &&
            crowd->columns[i].words == 0 && no_row_has(context, crowd, i, true))
            return true;
    return false;
}

static bool stands_out(enum cell_kind kind, struct column_counts column) {
    const bool has_numbers = column.numbers + column.dates > 0;
    return kind == WORD ? has_numbers && column.words == 0
                        : is_number(kind) && !has_numbers && column.words >= 2;
}

bool has_odd_cell(const pk_context *context, const struct crowd *crowd, const char *row) {
    struct row_reader reader = start_cells(crowd, row);
    for (size_t i = 0; i < COLUMNS_COMPARED && !reader.has_ended; i++) {
        enum cell_kind kind = read_kind(&reader);
        if (stands_out(kind, crowd->columns[i]) &&
            (no_row_has(context, crowd, i, kind == WORD) || crowd->table->budget->left == 0))
            return true;
    }
    return false;
}
