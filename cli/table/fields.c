#include "table/fields.h"

static const char *skip_spaces(const char *at, const char *end) {
    while (at < end && *at == ' ')
        at++;
    return at;
}

/* The first quote that is not doubled, or NULL. */
static const char *find_closing_quote(const char *at, const char *end) {
    while ((at = memchr(at, '"', (size_t)(end - at))) && at + 1 < end && at[1] == '"')
        at += 2;
    return at;
}

/* Where the field ends if the quote at `close` wraps it, or NULL. */
static const char *stop_after(char delimiter, const char *close, const char *end) {
    const char *stop = delimiter == SPACES ? close + 1 : skip_spaces(close + 1, end);
    bool ends_field = stop == end || is_line_end(*stop) || *stop == delimiter ||
                      (delimiter == SPACES && *stop == '\t');
    return ends_field ? stop : NULL;
}

/* A quote that does not wrap its field is a plain character, with one exception. In the dialects of
 * RFC 4180, one that starts a field and finds no partner on its line would swallow rows, or leave
 * us guessing which lines are rows. */
struct quoting examine_quotes(struct dialect dialect, const char *at, const char *end) {
    char delimiter = dialect.delimiter;
    const char *open = skip_spaces(at, end);
    if (open == end || *open != '"')
        return (struct quoting){0};
    const char *close = find_closing_quote(open + 1, end);
    const char *stop = close ? stop_after(delimiter, close, end) : NULL;
    if (stop)
        return (struct quoting){open, close, stop};
    bool is_strict = delimiter != '\t' && delimiter != SPACES && delimiter != NO_DELIMITER;
    bool is_bad = is_strict && open == at && !(close && is_one_line(between(open, close)));
    return (struct quoting){.open = is_bad ? open : NULL};
}

/* A one-column sheet may have been saved with rows of bare separators. */
static bool is_filled(struct dialect dialect, struct field field) {
    pk_string text = trimmed(field.content);
    if (dialect.delimiter == NO_DELIMITER && dialect.has_quotes && !is_quoted(field))
        while (text.size > 0 && (end_of(text)[-1] == ',' || end_of(text)[-1] == ';'))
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
        row.has_stray_quote |= !is_quoted(field) && memchr(field.raw.data, '"', field.raw.size);
    }
    row.line_end = reader.at;
    row.next = skip_line_end(reader.at, end);
    row.bad_quote = reader.bad_quote;
    return row;
}

struct row_shape next_filled_row(struct dialect dialect, const char *at, const char *end) {
    struct row_shape row = measure_row(dialect, at, end);
    while (row.filled == 0 && row.start < end)
        row = measure_row(dialect, row.next, end);
    return row;
}

size_t split_row(struct dialect dialect, const char *at, const char *end, struct field *fields,
                 size_t room) {
    size_t count = 0;
    for (struct row_reader reader = start_row(dialect, at, end); !reader.has_ended && count < room;)
        fields[count++] = read_field(&reader);
    return count;
}

const struct delimiter_name delimiter_names[] = {
    {NO_DELIMITER, "none", "nothing"}, {'\t', "tab", "tabs"}, {';', "semicolon", "semicolons"},
    {',', "comma", "commas"},          {'|', "|", "bars"},    {SPACES, "space", "spaces"},
    {0, NULL, "the given delimiter"},
};

const struct delimiter_name *name_of_delimiter(char delimiter) {
    const struct delimiter_name *name = delimiter_names;
    while (name->delimiter && name->delimiter != delimiter)
        name++;
    return name;
}
