#include "tables/fields.h"

const char *start_of_line_in(struct dialect dialect, const char *top, const char *at) {
    while (at > top && !has_line_end(dialect, between(top, at)))
        at--;
    return at;
}

const char *skip_blank_lines_in(struct dialect dialect, const char *at, const char *end) {
    const char *line = skip_blank_lines(at, end, (const char[]){dialect.delimiter, '\0'});
    return line < end ? start_of_line_in(dialect, at, line) : end;
}

/* Spaces may stand around a field's quotes, unless they are the delimiter. */
static const char *skip_padding(char delimiter, const char *at, const char *end) {
    while (at < end && *at == ' ' && delimiter != ' ' && delimiter != SPACE_RUNS)
        at++;
    return at;
}

/* The first quote that is not escaped, or NULL. */
static const char *find_closing_quote(enum quotes quotes, const char *at, const char *end) {
    while (at < end && (*at == '"' || (at = memchr(at, '"', (size_t)(end - at))))) {
        if (quotes == QUOTES_BACKSLASH ? at[-1] != '\\' : at + 1 == end || at[1] != '"')
            return at;
        at += quotes == QUOTES_BACKSLASH ? 1 : 2;
    }
    return NULL;
}

/* Where the field ends if the quote at `close` wraps it, or NULL. */
static const char *stop_after(struct dialect dialect, const char *close, const char *end) {
    const char *stop = skip_padding(dialect.delimiter, close + 1, end);
    bool ends_field = is_at_line_end(dialect, stop, end) ||
                      (dialect.delimiter == SPACE_RUNS ? *stop == ' ' || *stop == '\t'
                                                       : *stop == dialect.delimiter);
    return ends_field ? stop : NULL;
}

/* A quote that does not wrap its field is a plain character, with one exception. In the dialects of
 * RFC 4180, one that starts a field and finds no partner on its line would swallow rows, or leave
 * us guessing which lines are rows. */
struct quote_marks examine_quotes(struct dialect dialect, const char *at, const char *end) {
    char delimiter = dialect.delimiter;
    const char *open = skip_padding(delimiter, at, end);
    if (open == end || *open != '"')
        return (struct quote_marks){0};
    const char *close = find_closing_quote(dialect.quotes, open + 1, end);
    const char *stop = close ? stop_after(dialect, close, end) : NULL;
    if (stop)
        return (struct quote_marks){open, close, stop};
    bool is_strict = delimiter != '\t' && delimiter != SPACE_RUNS && delimiter != NO_DELIMITER;
    bool is_bad =
        is_strict && open == at && !(close && end_of(line_in(dialect, open, close)) == close);
    return (struct quote_marks){.open = is_bad ? open : NULL};
}

pk_string field_text(struct field field, struct arena *arena) {
    pk_string text = field.content;
    if (!is_quoted(field) || !has_byte(text, '"'))
        return text;
    char *copy = arena_take(arena, text.size);
    if (!copy)
        return text;
    size_t size = 0;
    char escape = field.quotes == QUOTES_BACKSLASH ? '\\' : '"';
    for (size_t i = 0; i < text.size; i++) {
        i += text.data[i] == escape && i + 1 < text.size && text.data[i + 1] == '"';
        copy[size++] = text.data[i];
    }
    return (pk_string){copy, size};
}

/* A one-column sheet may have been saved with rows of bare separators. */
static bool is_filled(struct dialect dialect, struct field field) {
    pk_string text = trimmed(field.content);
    if (dialect.delimiter == NO_DELIMITER && has_quotes(dialect) && !is_quoted(field))
        while (text.size > 0 && is_comma(end_of(text)[-1]))
            text.size--;
    return text.size > 0;
}

struct row_shape measure_row(struct dialect dialect, const char *at, const char *end) {
    struct row_shape row = {.start = at};
    struct row_reader reader = start_row(dialect, at, end);
    while (!reader.has_ended) {
        struct field field = read_field(&reader);
        row.width++;
        row.ends_empty = !is_filled(dialect, field);
        row.filled += !row.ends_empty;
        row.has_stray_quote |= !is_quoted(field) && has_byte(field.raw, '"');
    }
    row.line_end = reader.at;
    row.next = skip_line_end(reader.at, end);
    row.bad_quote = reader.bad_quote;
    return row;
}

/* Bare delimiters are passed over as padding, which is far faster than splitting them. */
struct row_shape next_filled_row(struct dialect dialect, const char *at, const char *end) {
    struct row_shape row = {.next = at};
    do
        row = measure_row(dialect, skip_blank_lines_in(dialect, row.next, end), end);
    while (row.filled == 0 && row.start < end);
    return row;
}

size_t split_row(struct dialect dialect, const char *at, const char *end, struct field *fields,
                 size_t room) {
    size_t count = 0;
    for (struct row_reader reader = start_row(dialect, at, end); !reader.has_ended && count < room;)
        fields[count++] = read_field(&reader);
    return count;
}

struct field field_in(struct dialect dialect, pk_string row, size_t column) {
    struct row_reader reader = start_row(dialect, row.data, end_of(row));
    for (; column > 0 && !reader.has_ended; column--)
        read_field(&reader);
    return reader.has_ended ? plain_field((pk_string){row.data, 0}) : read_field(&reader);
}

bool has_escaped_quote(pk_string text) {
    const char *at = text.data;
    while ((at = memchr(at, '\\', (size_t)(end_of(text) - at))) && ++at < end_of(text))
        if (*at == '"')
            return true;
    return false;
}

bool is_rule(pk_string line) {
    line = trimmed(line);
    size_t longest_run = 0;
    for (size_t i = 0, run = 0; i < line.size; i++) {
        if (!is_one_of(line.data[i], "-+=|: "))
            return false;
        run = line.data[i] == '-' || line.data[i] == '=' ? run + 1 : 0;
        longest_run = max_size(longest_run, run);
    }
    return longest_run >= 3 || (longest_run > 0 && *line.data == '|' && end_of(line)[-1] == '|');
}

const struct delimiter_name delimiter_names[] = {
    {NO_DELIMITER, "none", "nothing"},
    {'\t', "tab", "tabs"},
    {';', "semicolon", "semicolons"},
    {',', "comma", "commas"},
    {'|', "|", "bars"},
    {SPACE_RUNS, "space", "spaces"},
    {' ', "single-space", "single spaces"},
    {0, NULL, "the given delimiter"},
};

const struct delimiter_name *name_of_delimiter(char delimiter) {
    const struct delimiter_name *name = delimiter_names;
    while (name->delimiter && name->delimiter != delimiter)
        name++;
    return name;
}
