/* The lines and fields of a table. This is the only code that knows how a dialect works.
 *
 * Text comes from an input, so whole words may be loaded past its end. */
#ifndef TABLES_FIELDS_H
#define TABLES_FIELDS_H

#include "io/lines.h"
#include "tables/arena.h"

/* Two ways to split a row that no one character stands for. They borrow the codes of the line ends,
 * which cannot be delimiters, so a search for either within a line finds nothing. */
enum {
    NO_DELIMITER = '\n', /* a list: each line is one field */
    SPACE_RUNS = '\r',   /* runs of spaces and tabs */
};

/* How a quote is written inside quotes. After the first, in the order of --quotes. */
enum quotes {
    QUOTES_UNSAID,
    QUOTES_DOUBLE,
    QUOTES_BACKSLASH,
    QUOTES_NONE,
    QUOTES_MARKDOWN, /* none, but a backslash keeps a delimiter inside its field */
};

/* After the first, in the order of --line-ends. Only under ENDS_LF is a lone CR a plain character.
 */
enum line_ends { ENDS_UNSAID, ENDS_LF, ENDS_ANY };

struct dialect {
    char delimiter;
    enum quotes quotes;
    enum line_ends line_ends;
};

PK_INLINE struct dialect split_at(struct dialect dialect, char delimiter) {
    dialect.delimiter = delimiter;
    return dialect;
}

static inline bool has_quotes(struct dialect dialect) {
    return dialect.quotes == QUOTES_DOUBLE || dialect.quotes == QUOTES_BACKSLASH;
}

static inline bool can_delimit(char byte) {
    return (uint8_t)byte < 0x80 && byte != '"' && !is_line_end(byte);
}

static inline bool has_delimiter(pk_string text, char delimiter) {
    return delimiter == SPACE_RUNS ? has_byte(text, ' ') || has_byte(text, '\t')
                                   : has_byte(text, delimiter);
}

/* What to write between two fields. The parts of a record's key get a tab. */
static inline char separator_of(struct dialect dialect) {
    if (dialect.delimiter == SPACE_RUNS)
        return ' ';
    return (char)(dialect.delimiter ? dialect.delimiter : '\t');
}

struct field {
    pk_string raw;      /* as written, between its delimiters */
    pk_string content;  /* inside its quotes, where a quote is still escaped */
    enum quotes quotes; /* how it is escaped; QUOTES_NONE if the field has none around it */
};

static inline bool is_quoted(struct field field) {
    return field.quotes != QUOTES_NONE;
}

PK_INLINE struct field plain_field(pk_string text) {
    return (struct field){text, text, QUOTES_NONE};
}

/* A field's text, without the escapes of its quotes. */
pk_string field_text(struct field field, struct arena *arena);

/* What a field brings to a filled row. White space around it is kept only if it was quoted. */
static inline pk_string text_for_filling(struct field field, struct arena *arena) {
    return is_quoted(field) ? field_text(field, arena) : trimmed(field.content);
}

PK_INLINE bool is_plain_cr(struct dialect dialect, const char *at, const char *end) {
    return dialect.line_ends == ENDS_LF && is_lone_cr(at, end);
}

PK_INLINE bool is_at_line_end(struct dialect dialect, const char *at, const char *end) {
    return at == end || (is_line_end(*at) && !is_plain_cr(dialect, at, end));
}

/* For a text that is not empty. */
PK_INLINE bool has_line_end(struct dialect dialect, pk_string text) {
    return is_at_line_end(dialect, end_of(text) - 1, end_of(text));
}

/* The first delimiter or line end from `at` on, or `end`. */
PK_INLINE const char *find_stop(struct dialect dialect, const char *at, const char *end) {
    while (at < end) {
        if (!(dialect.delimiter == SPACE_RUNS
                  ? search_step(&at, ' ', '\t')
                  : search_step(&at, dialect.delimiter, dialect.delimiter)))
            continue;
        if (!is_plain_cr(dialect, at, end))
            break;
        at++;
    }
    return at < end ? at : end;
}

/* These do as their namesakes in io/lines.h, with the dialect's line ends. Quotes do not matter. */
PK_INLINE pk_string line_in(struct dialect dialect, const char *at, const char *end) {
    return between(at, find_stop(split_at(dialect, NO_DELIMITER), at, end));
}

static inline const char *next_line_in(struct dialect dialect, const char *at, const char *end) {
    return skip_line_end(end_of(line_in(dialect, at, end)), end);
}

const char *start_of_line_in(struct dialect dialect, const char *top, const char *at);

/* The first line from `at` on that has more than white space and delimiters; or `end`. */
const char *skip_blank_lines_in(struct dialect dialect, const char *at, const char *end);

struct row_reader {
    struct dialect dialect;
    const char *at;  /* the next field; once the row has ended, its line end */
    const char *end; /* of the whole text */
    bool has_ended;
    const char *bad_quote; /* opens a field and is never closed as it should be */
};

PK_INLINE const char *skip_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

PK_INLINE struct row_reader start_row(struct dialect dialect, const char *at, const char *end) {
    return (struct row_reader){
        .dialect = dialect,
        .at = dialect.delimiter == SPACE_RUNS ? skip_blanks(at, end) : at,
        .end = end,
    };
}

/* Where the quotes are in a field that starts with a quote or a space, as a quoted one would. */
struct quote_marks {
    const char *open;  /* NULL if the field is plain after all */
    const char *close; /* NULL if the quote is bad */
    const char *stop;  /* the delimiter or line end after it */
};

struct quote_marks examine_quotes(struct dialect dialect, const char *at, const char *end);

/* Every row has a first field; call again until `has_ended`. */
PK_INLINE struct field read_field(struct row_reader *reader) {
    const char *start = reader->at;
    char delimiter = reader->dialect.delimiter;
    struct quote_marks marks = {0};
    if (has_quotes(reader->dialect) && (*start == '"' || *start == ' '))
        marks = examine_quotes(reader->dialect, start, reader->end);
    if (marks.open && !marks.close)
        reader->bad_quote = marks.open;
    const char *stop = marks.close ? marks.stop : find_stop(reader->dialect, start, reader->end);
    while (reader->dialect.quotes == QUOTES_MARKDOWN && stop < reader->end && *stop == delimiter &&
           stop[-1] == '\\')
        stop = find_stop(reader->dialect, stop + 1, reader->end);
    struct field field = plain_field(between(start, stop));
    if (marks.close)
        field =
            (struct field){field.raw, between(marks.open + 1, marks.close), reader->dialect.quotes};
    if (delimiter == SPACE_RUNS)
        stop = skip_blanks(stop, reader->end);
    reader->has_ended = is_at_line_end(reader->dialect, stop, reader->end);
    reader->at = stop + (!reader->has_ended && delimiter != SPACE_RUNS);
    return field;
}

struct row_shape {
    const char *start, *line_end, *next;
    size_t width;
    size_t filled; /* fields that hold more than white space; 0 makes a blank row */
    bool ends_empty, has_stray_quote;
    const char *bad_quote;
};

struct row_shape measure_row(struct dialect dialect, const char *at, const char *end);

/* The first row from `at` on that is not blank; if there is none, its `start` is `end`. */
struct row_shape next_filled_row(struct dialect dialect, const char *at, const char *end);

/* Stores up to `room` fields of a row, and returns how many it stored. */
size_t split_row(struct dialect dialect, const char *at, const char *end, struct field *fields,
                 size_t room);

/* The field in a column of a row, from 0; empty if the row is too short. */
struct field field_in(struct dialect dialect, pk_string row, size_t column);

/* Whether a text has \", as R writes a quote inside quotes. */
bool has_escaped_quote(pk_string text);

/* Whether a line only draws a table's border, as ----+--- or |:-:|---| does. */
bool is_rule(pk_string line);

/* The usual delimiters. The last entry, whose delimiter is 0, stands for any other. */
extern const struct delimiter_name {
    char delimiter;
    const char *option, *plural; /* as -d takes it, and as a message says it */
} delimiter_names[];

const struct delimiter_name *name_of_delimiter(char delimiter);

#endif
