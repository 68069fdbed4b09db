#include "tables/guess/likeness.h"

#include "support/parallel.h"
#include "tables/cell.h"
#include "tables/guess/margins.h"
#include "tables/guess/survey.h"
#include "text/pieces.h"

#include <stdatomic.h>

/* ---- What a sample holds ---- */

enum { SAMPLE_ROWS = 100, SAMPLE_BYTES = 64 << 10, LEAST_SAMPLE_ROWS = 3 };

static enum cell_kind read_kind(const struct crowd *crowd, struct row_reader *reader) {
    return kind_under_marks(crowd->table->settings->marks, trimmed(read_field(reader).content));
}

static bool is_number(enum cell_kind kind) {
    return kind != NO_VALUE && kind != WORD;
}

static bool has_number_from(const struct crowd *crowd, struct row_reader reader) {
    while (!reader.has_ended)
        if (is_number(read_kind(crowd, &reader)))
            return true;
    return false;
}

static void count_cell(struct column_counts *column, enum cell_kind kind) {
    column->numbers += kind == NUMBER || kind == NUMBER_OR_WORD;
    column->dates += kind == DATE_OR_RANGE;
    column->words += kind == WORD;
}

static bool has_only_spaces_between(const struct crowd *crowd) {
    return crowd->dialect.delimiter == NO_DELIMITER || crowd->dialect.delimiter == SPACE_RUNS;
}

static void count_row(struct crowd *crowd, struct row_shape row) {
    crowd->split_rows += row.width > 1;
    crowd->tagged_rows += starts_with_hash(&crowd->table->layout, row.start);
    crowd->numbered_rows += has_only_spaces_between(crowd) &&
                            has_number_from(crowd, start_row(split_at(crowd->dialect, SPACE_RUNS),
                                                             row.start, row.line_end));
    struct row_reader reader = start_row(crowd->dialect, row.start, row.line_end);
    for (size_t i = 0; i < min_size(row.width, COLUMNS_COMPARED); i++) {
        crowd->prose_rows += i == 1 && *reader.at == ' ' && reader.at[-1] != '\t';
        count_cell(&crowd->columns[i], read_kind(crowd, &reader));
    }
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
    while (crowd->usual_width > 0 && first < end && widths[first] != crowd->usual_width)
        first++;
    while (crowd->usual_width > 0 && first < end && widths[end - 1] != crowd->usual_width)
        end--;
    crowd->least_width = SIZE_MAX;
    for (size_t i = first; i < end; i++) {
        crowd->least_width = min_size(crowd->least_width, max_size(widths[i], 2));
        crowd->most_width = max_size(crowd->most_width, widths[i]);
    }
}

static struct crowd sample_rows(const struct table *table, pk_string text, struct dialect dialect) {
    struct crowd crowd = {.table = table,
                          .text = text,
                          .is_table = dialect.delimiter != NO_DELIMITER,
                          .dialect = dialect};
    size_t widths[SAMPLE_ROWS];
    struct row_shape row = {.next = text.data};
    while (crowd.rows < SAMPLE_ROWS &&
           (crowd.rows < LEAST_SAMPLE_ROWS || row.next - text.data <= SAMPLE_BYTES) &&
           (row = next_filled_row(dialect, row.next, end_of(text))).start < end_of(text)) {
        if (starts_as_comment(row.start))
            continue;
        widths[crowd.rows++] = row.width;
        count_row(&crowd, row);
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

static bool is_even(const struct crowd *crowd) {
    return crowd->split_rows >= LEAST_SAMPLE_ROWS && crowd->usual_width > 1 &&
           crowd->least_width == crowd->most_width;
}

/* Sentences have spaces and commas too, but no column of numbers, and not as many commas each. */
static bool seems_to_be_table(const struct crowd *crowd) {
    if (crowd->dialect.delimiter == SPACE_RUNS)
        return crowd->usual_width > 1 && has_number_column(crowd);
    return 2 * crowd->split_rows > crowd->rows && (2 * crowd->prose_rows < crowd->split_rows ||
                                                   is_even(crowd) || has_number_column(crowd));
}

/* The dialect of a table that these lines hold, or one without a delimiter. Without a key, a list
 * has not been searched for quotes. */
static struct dialect find_columns(const struct table *table, pk_string text) {
    struct dialect dialect = table->layout.dialect;
    if (!table->settings->dialect.quotes) {
        pk_string top = {text.data, min_size(text.size, SAMPLE_BYTES)};
        dialect.quotes = has_escaped_quote(top) ? QUOTES_BACKSLASH : QUOTES_DOUBLE;
    }
    dialect.delimiter = best_delimiter(table->budget, dialect, text, false);
    const struct crowd crowd = sample_rows(table, text, dialect);
    return crowd.rows >= 2 && seems_to_be_table(&crowd)
               ? dialect
               : split_at(table->layout.dialect, NO_DELIMITER);
}

static bool is_table_at(const struct table *table, pk_string text, struct dialect dialect) {
    const struct crowd crowd = sample_rows(table, text, dialect);
    return seems_to_be_table(&crowd) && (dialect.delimiter != '\t' || is_even(&crowd));
}

/* Spaces may have split a title and the rows below it evenly, and so hidden their tabs. Below a
 * long title, only the lower half may show the delimiter. */
static struct dialect dialect_of(const struct table *table, pk_string text) {
    const struct layout *layout = &table->layout;
    const struct dialect tabs = split_at(layout->dialect, '\t');
    const bool has_spaces = layout->dialect.delimiter == SPACE_RUNS;
    if (has_spaces && !layout->is_delimiter_given && is_table_at(table, text, tabs))
        return tabs;
    if (has_spaces ? is_table_at(table, text, layout->dialect) : !is_list(layout))
        return layout->dialect;
    if (layout->is_delimiter_given)
        return split_at(layout->dialect, NO_DELIMITER);
    const struct dialect dialect = find_columns(table, text);
    const char *middle = start_of_line_in(dialect, text.data, text.data + text.size / 2);
    return dialect.delimiter != NO_DELIMITER ? dialect
                                             : find_columns(table, between(middle, end_of(text)));
}

struct crowd crowd_of(const struct table *table, pk_string text) {
    return sample_rows(table, text, dialect_of(table, text));
}

struct crowd part_of(const struct crowd *whole, pk_string text) {
    return sample_rows(whole->table, text, whole->dialect);
}

/* ---- What all the rows hold ---- */

enum { ROWS_PER_TASK = 1 << 14, ENOUGH_OF_A_KIND = 2 };

static bool is_mixed(struct column_counts column) {
    return column.words > 0 && column.numbers + column.dates > 0;
}

struct column_scan {
    const struct crowd *crowd;
    size_t column;
    atomic_bool is_mixed; /* so that nothing more is of interest */
    struct column_counts counts[PK_MAX_THREADS];
};

static void scan_column(void *shared, size_t task, uint32_t worker) {
    struct column_scan *scan = shared;
    const struct crowd *crowd = scan->crowd;
    struct column_counts counts = scan->counts[worker];
    size_t end = min_size((task + 1) * ROWS_PER_TASK, crowd->table->count);
    for (size_t item = task * ROWS_PER_TASK; item < end && !scan->is_mixed; item++) {
        pk_string row = row_at(crowd->table, item);
        if (row.data < crowd->text.data || row.data >= end_of(crowd->text) ||
            starts_as_comment(row.data))
            continue;
        pk_string cell = trimmed(field_in(crowd->dialect, row, scan->column).content);
        if (counts.numbers < ENOUGH_OF_A_KIND || is_word(cell))
            count_cell(&counts, kind_under_marks(crowd->table->settings->marks, cell));
        if (is_mixed(counts))
            scan->is_mixed = true;
    }
    scan->counts[worker] = counts;
}

/* Whether the column has none, one or more of each kind, unless it is mixed. Once the budget is
 * spent, the sample has to do. */
static struct column_counts whole_column(const pk_context *context, const struct crowd *crowd,
                                         size_t column) {
    const size_t tasks = divide_up(crowd->table->count, ROWS_PER_TASK);
    if (is_mixed(crowd->columns[column]) || !spend(crowd->table->budget, crowd->text.size / 2))
        return crowd->columns[column];
    struct column_scan scan = {.crowd = crowd, .column = column};
    pk_run_tasks(threads_for(context, tasks), tasks, scan_column, &scan);
    struct column_counts sum = {0};
    for (const struct column_counts *part = scan.counts; part < scan.counts + PK_MAX_THREADS;
         part++)
        sum = (struct column_counts){sum.numbers + part->numbers, sum.dates + part->dates,
                                     sum.words + part->words};
    return sum;
}

/* ---- One row beside them ---- */

/* NumPy puts "# " before names that spaces split. */
static struct row_reader start_cells(const struct crowd *crowd, const char *row) {
    const struct layout *layout = &crowd->table->layout;
    return start_row(crowd->dialect, row + starts_with_hash(layout, row), layout->end);
}

bool has_number(const struct crowd *crowd, const char *row) {
    return has_number_from(crowd, start_cells(crowd, row));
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
        enum cell_kind kind = read_kind(crowd, &reader);
        if (kind == WORD && is_mostly_numbers(crowd->columns[i]))
            return false;
        has_some |= is_number(kind) && is_mostly_numbers(crowd->columns[i]);
    }
    return has_some;
}

bool lacks_usual_number(const struct crowd *crowd, const char *row) {
    if (crowd->rows < 2 || 4 * crowd->numbered_rows < 3 * crowd->rows ||
        is_marked(crowd->table->settings->marks, line_at(crowd->table, row)))
        return false;
    const struct layout *layout = &crowd->table->layout;
    struct row_reader reader = start_row(split_at(crowd->dialect, SPACE_RUNS),
                                         row + starts_with_hash(layout, row), layout->end);
    while (!reader.has_ended)
        if (read_kind(crowd, &reader) != WORD)
            return false;
    return true;
}

bool has_word_above_numbers(const pk_context *context, const struct crowd *crowd, const char *row,
                            size_t shift) {
    struct row_reader reader = start_cells(crowd, row);
    for (size_t i = shift; i < COLUMNS_COMPARED && !reader.has_ended; i++) {
        if (read_kind(crowd, &reader) != WORD || crowd->columns[i].words > 0)
            continue;
        if (!crowd->table->rows)
            return true;
        const struct column_counts column = whole_column(context, crowd, i);
        if (column.numbers >= ENOUGH_OF_A_KIND && column.words == 0)
            return true;
    }
    return false;
}

/* What the sample lacks, later rows may have. */
static bool may_stand_out(enum cell_kind kind, struct column_counts column) {
    return kind == WORD ? column.words == 0 : is_number(kind) && column.numbers + column.dates == 0;
}

static bool stands_out(enum cell_kind kind, struct column_counts column) {
    return may_stand_out(kind, column) &&
           (column.numbers + column.dates > 0 || column.words >= ENOUGH_OF_A_KIND);
}

bool has_odd_cell(const pk_context *context, const struct crowd *crowd, const char *row) {
    struct row_reader reader = start_cells(crowd, row);
    for (size_t i = 0; i < COLUMNS_COMPARED && !reader.has_ended; i++) {
        enum cell_kind kind = read_kind(crowd, &reader);
        if (may_stand_out(kind, crowd->columns[i]) &&
            stands_out(kind, whole_column(context, crowd, i)))
            return true;
    }
    return false;
}
