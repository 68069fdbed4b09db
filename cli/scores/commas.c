#include "scores/commas.h"

#include "hints/remarks.h"
#include "reading/reading.h"
#include "scores/number.h"

static bool ends_word(char byte) {
    return is_space(byte) || byte == ';' || byte == '|';
}

static bool has_only_decimal_commas(pk_string text) {
    const char *end = end_of(text);
    for (const char *at = text.data; (at = memchr(at, ',', (size_t)(end - at)));) {
        const char *start = at;
        while (start > text.data && !ends_word(start[-1]))
            start--;
        while (at < end && !ends_word(*at))
            at++;
        struct cell_number number;
        parse_cell(between(start, at), ',', &number);
        if (number.kind == NUMBER_NONE)
            return false;
    }
    return true;
}

/* The delimiter that a table has if the commas at which it was split are decimal marks. 0 if they
 * cannot be, or if too few columns would be left. */
static char find_other_delimiter(const struct layout *layout, size_t least_columns) {
    if (layout->dialect.delimiter != ',' || layout->is_delimiter_given || !layout->body ||
        !has_only_decimal_commas(between(layout->body, layout->end)))
        return 0;
    const char *first = first_row(layout).start;
    for (const char *other = (const char[]){'\t', ';', '|', SPACES, 0}; *other; other++) {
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

/* A header with a name for each field vouches for the commas. */
static bool is_in_doubt(const struct table *table, enum decimal_mark mark) {
    return mark == DECIMAL_MARK_COMMA ||
           (mark == DECIMAL_MARK_UNSTATED && !is_header_split(&table->layout) &&
            !table->layout.has_row_names);
}

static void warn_of_commas(const struct table *table, bool are_decimal) {
    const char *prefix = table->settings->prefix;
    const char *first = first_row(&table->layout).start;
    warn_at(table->input, first, "commas are taken %s: %s",
            are_decimal ? "as decimal marks, though they could separate columns"
                        : "to separate columns, though they could be decimal marks",
            quote_line(table, first).text);
    if (*prefix)
        explain("Name the delimiter with --%sdelimiter.", prefix);
    else
        explain(
            "Give --decimal comma if they are decimal marks, or --delimiter , if they are not.");
}

void warn_of_split_decimals(const struct table *table, enum decimal_mark mark) {
    if (find_other_delimiter(&table->layout, table->layout.column_count) &&
        is_in_doubt(table, mark))
        warn_of_commas(table, false);
}

bool read_number_table(pk_context *context, struct table *table, struct file_settings *settings,
                       enum decimal_mark mark, size_t least_columns) {
    bool ok = read_alone(context, table);
    char other = find_other_delimiter(&table->layout, least_columns);
    bool has_doubt = other && !table->arena.has_failed && is_in_doubt(table, mark);
    bool are_decimal = has_doubt && (mark == DECIMAL_MARK_COMMA || table->layout.header);
    if (has_doubt && mark == DECIMAL_MARK_UNSTATED)
        warn_of_commas(table, are_decimal);
    if (are_decimal) {
        settings->dialect.delimiter = other;
        table_clear(table);
        ok = read_alone(context, table);
    }
    if (!ok)
        return report_fault(table);
    report_doubts(table);
    return true;
}
