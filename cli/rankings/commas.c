#include "rankings/commas.h"

#include "tables/cell.h"
#include "tables/explain/remarks.h"
#include "tables/guess/guess.h"

static bool ends_word(char byte) {
    return is_space(byte) || byte == ';' || byte == '|';
}

/* As decimal marks, or under the other mark between thousands. */
static bool has_commas_only_in_numbers(pk_string text, char decimal_mark) {
    const char *end = end_of(text);
    for (const char *at = text.data; (at = memchr(at, ',', (size_t)(end - at)));) {
        const char *start = at;
        while (start > text.data && !ends_word(start[-1]))
            start--;
        while (at < end && !ends_word(*at))
            at++;
        struct cell_number number;
        parse_cell(between(start, at), decimal_mark, &number);
        if (number.kind == NUMBER_NONE)
            return false;
    }
    return true;
}

static bool could_be_numbers(pk_string text, enum decimal_mark mark) {
    return (mark != DECIMAL_MARK_POINT && has_commas_only_in_numbers(text, ',')) ||
           (mark != DECIMAL_MARK_COMMA && has_commas_only_in_numbers(text, '.'));
}

/* The delimiter that a table has if the commas at which it was split are inside numbers. 0 if they
 * cannot be, or if too few columns would be left. */
static char find_other_delimiter(const struct layout *layout, enum decimal_mark mark,
                                 size_t least_columns) {
    if (layout->dialect.delimiter != ',' || layout->is_delimiter_given || !layout->body ||
        !could_be_numbers(between(layout->body, layout->end), mark))
        return 0;
    const char *first = first_row(layout).start;
    for (const char *other = (const char[]){'\t', ';', '|', SPACE_RUNS, 0}; *other; other++) {
        struct dialect dialect = {*other, layout->dialect.quotes};
        if (measure_row(dialect, first, layout->end).width >= max_size(least_columns, 2))
            return *other;
    }
    return least_columns <= 1 ? NO_DELIMITER : 0;
}

static bool is_header_split(const struct layout *layout) {
    return layout->header && measure_row(layout->dialect, layout->names, layout->end).width >=
                                 first_row(layout).width;
}

/* A header with a name for each field vouches for the commas, unless it may be a row of numbers. */
static bool is_in_doubt(const struct table *table, enum decimal_mark mark) {
    const struct layout *layout = &table->layout;
    if (layout->has_row_names)
        return false;
    return !is_header_split(layout) ||
           (mark == DECIMAL_MARK_COMMA && could_be_numbers(line_at(table, layout->names), mark));
}

static void warn_of_commas(const struct table *table, enum decimal_mark mark, char other,
                           bool are_in_numbers) {
    const char *prefix = table->settings->prefix;
    const char *first = first_row(&table->layout).start;
    warn_at(table->input, first, "commas are taken %s: %s",
            are_in_numbers ? "as parts of numbers, though they could separate columns"
                           : "to separate columns, though they could be parts of numbers",
            quote_line(table, first).text);
    if (!*prefix && mark == DECIMAL_MARK_UNSTATED)
        explain("Give --decimal comma if they are decimal marks.");
    explain("Give --%sdelimiter , if they separate columns, or --%sdelimiter '%s' if they do not.",
            prefix, prefix, name_of_delimiter(other)->option);
}

void warn_of_split_decimals(const struct table *table, enum decimal_mark mark) {
    char other = find_other_delimiter(&table->layout, mark, table->layout.column_count);
    if (other && is_in_doubt(table, mark))
        warn_of_commas(table, mark, other, false);
}

bool read_number_table(pk_context *context, struct table *table, struct file_settings *settings,
                       enum decimal_mark mark, size_t least_columns) {
    bool ok = read_alone(context, table);
    char other = find_other_delimiter(&table->layout, mark, least_columns);
    bool has_doubt = other && !lacks_memory(table) && is_in_doubt(table, mark);
    bool are_in_numbers = has_doubt && (mark == DECIMAL_MARK_COMMA || table->layout.header);
    if (has_doubt && mark != DECIMAL_MARK_COMMA)
        warn_of_commas(table, mark, other, are_in_numbers);
    if (are_in_numbers) {
        settings->dialect.delimiter = other;
        table_clear(table);
        ok = read_alone(context, table);
    }
    if (!ok)
        return report_fault(table);
    report_doubts(table);
    return true;
}
