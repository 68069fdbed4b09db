#include "tables/guess/header.h"

#include "tables/guess/margins.h"
#include "tables/guess/survey.h"

static bool all_are_quoted(struct dialect dialect, const char *at, const char *end) {
    struct row_reader reader = start_row(dialect, at, end);
    while (!reader.has_ended)
        if (!is_quoted(read_field(&reader)))
            return false;
    return true;
}

/* Whether the header leaves the rows' first column unnamed, as R's write.table does. Rows that all
 * end in a delimiter are one wider too, but their columns line up from the left. Only R's habit of
 * quoting row names between tabs tells those from a last column of blanks. */
static bool is_shifted(enum yes_or_no row_names, struct dialect dialect, size_t names,
                       const struct survey *rows) {
    bool is_one_short = rows->least_width == names + 1;
    if (row_names != UNSAID)
        return row_names == SAID_YES &&
               (is_one_short || rows->most_width == names + 1 || rows->rows == 0);
    return is_one_short &&
           (!rows->all_end_empty || (rows->all_start_quoted && dialect.delimiter == '\t'));
}

/* Unquoted, R and pandas write a cell that is empty or has spaces as fewer or more fields. Their
 * short header then shows only in most of the rows. */
static bool most_rows_have(const struct layout *layout, size_t width) {
    enum { ROWS_SEEN = 20 };
    if (layout->dialect.delimiter != SPACE_RUNS && layout->dialect.delimiter != '\t')
        return false;
    size_t rows = 0;
    size_t as_wide = 0;
    for (struct row_shape row = first_row(layout); row.start < layout->end && rows < ROWS_SEEN;
         rows++) {
        as_wide += row.width == width;
        row = next_filled_row(layout->dialect, row.next, layout->end);
    }
    return as_wide >= 2 && 2 * as_wide >= rows;
}

static void line_up_names(const struct file_settings *settings, struct layout *layout,
                          struct row_shape header, const struct survey *rows) {
    layout->names = start_of_names(layout->dialect, header, rows);
    size_t names = header.width - (layout->names != header.start);
    bool is_one_short = rows->least_width == names + 1;
    layout->is_one_short =
        is_one_short || (rows->most_width > names && most_rows_have(layout, names + 1));
    layout->header_shift =
        !is_list(layout) && is_shifted(settings->row_names, layout->dialect, names, rows);
    layout->has_row_names =
        settings->row_names == SAID_YES ||
        (layout->header_shift && all_are_quoted(layout->dialect, layout->names, layout->end));
    layout->must_be_even = layout->header_shift > 0;
    size_t named = names + layout->header_shift;
    layout->width = rows->is_even ? max_size(rows->width, named) : named;
    layout->named_width = is_one_short || rows->all_end_empty ? layout->width : named;
}

/* Sets `header` and `body` around the row with the names, and takes off what closes a ruled table.
 */
static void span_header(const struct file_settings *settings, struct layout *layout,
                        const char *names) {
    struct row_shape row = next_filled_row(
        layout->dialect, settings->header_rows ? layout->start : names, layout->end);
    layout->header = row.start;
    for (layout->header_rows = 1;
         layout->header_rows < settings->header_rows && row.next < layout->end;
         layout->header_rows++)
        row = next_filled_row(layout->dialect, row.next, layout->end);
    if (!settings->header_rows && !settings->rules_are_rows &&
        is_rule(first_line(between(row.next, layout->end)))) {
        row = measure_row(layout->dialect, row.next, layout->end);
        layout->header_rows++;
    }
    layout->body = row.next;
    layout->has_rule = layout->header_rows > 1 && is_rule(between(row.start, row.line_end));
    /* No program that draws rules quotes its fields. Only Markdown has bars in its rule. */
    if (layout->has_rule && layout->dialect.delimiter == '|' && !has_quotes(settings->dialect))
        layout->dialect.quotes = memchr(row.start, '|', (size_t)(row.line_end - row.start))
                                     ? QUOTES_MARKDOWN
                                     : QUOTES_NONE;
    if (layout->has_rule && !settings->footer_scope)
        layout->end = find_closing(between(layout->body, layout->end));
}

/* Blank lines above the first item stand between no items, so nothing need be said of them. One
 * that holds a delimiter is an empty row. */
static const char *first_line_of_body(const struct layout *layout) {
    const char delimiter = layout->dialect.delimiter;
    const char *filled = skip_blank_lines(layout->start, layout->end, "");
    const char *row = memchr(layout->start, delimiter, (size_t)(filled - layout->start));
    return start_of_line(layout->start, row && !is_line_end(delimiter) ? row : filled);
}

void place_header(const struct table *table, struct layout *layout, const char *names) {
    if (names)
        span_header(table->settings, layout, names);
    else
        layout->body =
            layout->empty_rows == DROP_EMPTY_ROWS ? first_line_of_body(layout) : layout->start;
    struct survey rows =
        survey_rows(table->budget, layout->dialect, between(layout->body, layout->end));
    layout->width = layout->named_width = max_size(rows.width, 1);
    if (names)
        line_up_names(table->settings, layout, measure_row(layout->dialect, names, layout->end),
                      &rows);
}

void place_first_row(const struct table *table, struct layout *layout, bool is_header) {
    const char *first = next_filled_row(layout->dialect, layout->start, layout->end).start;
    place_header(table, layout, is_header && first < layout->end ? first : NULL);
}
