#include "tables/guess/margins.h"

#include "tables/formats/format.h"

/* Whether a line is `before`, a number, and then `after`; any text may follow. */
static bool has_count(pk_string line, const char *before, const char *after) {
    if (!starts_with(line, string_of(before)))
        return false;
    const char *digits = line.data + strlen(before);
    const char *at = digits;
    while (at < end_of(line) && is_digit(*at))
        at++;
    return at > digits && starts_with(between(at, end_of(line)), string_of(after));
}

static bool is_row_count(pk_string line) {
    return has_count(line, "(", " rows)") || has_count(line, "(", " row)");
}

/* What the prompts of MySQL and psql print after a table. */
static bool is_timing(pk_string line) {
    return has_count(line, "", " rows in set") || has_count(line, "", " row in set") ||
           has_count(line, "Time: ", "");
}

const char *find_closing(struct dialect dialect, pk_string lines) {
    pk_string line = last_filled_line(dialect, lines);
    if (is_timing(line))
        line = last_filled_line(dialect, between(lines.data, line.data));
    if (!is_row_count(line))
        return is_rule(line) ? line.data : end_of(lines);
    pk_string above = last_filled_line(dialect, between(lines.data, line.data));
    return is_rule(above) ? above.data : line.data;
}

pk_string within_rules(struct dialect dialect, pk_string lines) {
    if (!is_rule(line_in(dialect, lines.data, end_of(lines))))
        return lines;
    lines = between(next_line_in(dialect, lines.data, end_of(lines)), end_of(lines));
    return between(lines.data, find_closing(dialect, lines));
}

/* A bare --- may well be a line of a list. */
static bool is_rule_with_columns(pk_string line) {
    line = trimmed(line);
    return is_rule(line) && (has_byte(line, '|') || has_byte(line, '+') || has_byte(line, ' '));
}

static const char *first_filled_line(const struct layout *layout) {
    return skip_blank_lines_in(split_at(layout->dialect, NO_DELIMITER), layout->start, layout->end);
}

const char *first_uncommented_line(const struct layout *layout) {
    struct layout rest = *layout;
    while ((rest.start = first_filled_line(&rest)) < rest.end &&
           starts_with_hash(layout, rest.start))
        rest.start = next_line_in(rest.dialect, rest.start, rest.end);
    return rest.start;
}

static bool is_ruled_header(const struct layout *layout, const char *header) {
    const struct dialect dialect = layout->dialect;
    const char *end = layout->end;
    pk_string below = between(next_line_in(dialect, header, end), end);
    pk_string rule = line_in(dialect, below.data, end);
    return is_rule(rule) && !is_rule(line_in(dialect, header, end)) &&
           (is_rule_with_columns(rule) ||
            is_row_count(line_in(dialect, end_of(within_rules(dialect, below)), end)));
}

bool starts_with_ruled_header(const struct layout *layout) {
    return is_ruled_header(layout, first_filled_line(layout));
}

/* The rule above a boxed table is a title. */
static void skip_top_rule(struct layout *layout) {
    pk_string top = line_in(layout->dialect, first_filled_line(layout), layout->end);
    const char *header = skip_line_end(end_of(top), layout->end);
    if (is_rule_with_columns(top) && is_ruled_header(layout, header))
        layout->start = header;
}

/* Excel takes a first line sep=X as the delimiter's name. Returns 0 for any other line. */
static char delimiter_named_by(pk_string line) {
    line = without_quotes(line);
    if (line.size != strlen("sep=X") || !starts_with(line, string_of("sep=")))
        return 0;
    return (char)(can_delimit(end_of(line)[-1]) ? end_of(line)[-1] : 0);
}

static void read_sep_line(const struct file_settings *settings, struct layout *layout) {
    char delimiter = delimiter_named_by(line_in(layout->dialect, layout->start, layout->end));
    if (!delimiter || settings->rules_are_rows || (settings->skip_scope && settings->skip == 0))
        return;
    if (!layout->dialect.delimiter)
        layout->dialect.delimiter = delimiter;
    if (!settings->skip_scope)
        layout->start = next_line_in(layout->dialect, layout->start, layout->end);
}

struct layout outer_layout(const struct table *table) {
    const struct file_settings *settings = table->settings;
    struct layout layout = {
        .format = has_column_items(table) ? &format_columns : &format_text,
        .dialect = {settings->dialect.delimiter,
                    settings->dialect.quotes ? settings->dialect.quotes : QUOTES_DOUBLE,
                    settings->dialect.line_ends},
        .start = table->input->text.data,
        .end = end_of(table->input->text),
        .empty_rows = settings->empty_rows,
        .marks = settings->marks,
    };
    read_sep_line(settings, &layout);
    layout.is_delimiter_given = layout.dialect.delimiter != 0;
    for (uint64_t line = 0; line < settings->skip && layout.start < layout.end; line++)
        layout.start = next_line_in(layout.dialect, layout.start, layout.end);
    for (uint64_t line = 0; line < settings->footer && layout.start < layout.end; line++)
        layout.end = last_filled_line(layout.dialect, between(layout.start, layout.end)).data;
    if (!settings->rules_are_rows && settings->header != SAID_NO && !settings->header_rows)
        skip_top_rule(&layout);
    return layout;
}
