/* Counts and finds the rows of delimited text. Most of a table command's time is spent here. */
#include "io/fatal.h"
#include "tables/formats/item_scan.h"
#include "tables/formats/rows.h"
#include "tables/keys.h"

PK_INLINE void notice(struct piece *piece, enum odd_row kind, const char *row) {
    if (!piece->odd_rows[kind])
        piece->odd_rows[kind] = row;
}

/* Moves to the row's line end, and returns the fields that were left. */
PK_INLINE size_t finish_row(struct row_reader *reader, bool may_escape) {
    size_t fields = 0;
    if (may_escape || reader->dialect.delimiter == SPACE_RUNS || reader->has_ended) {
        for (; !reader->has_ended; fields++)
            read_field(reader);
        return fields;
    }
    const char *end = end_of(line_in(reader->dialect, reader->at, reader->end));
    for (const char *at = reader->at; at < end; at++)
        fields += *at == reader->dialect.delimiter;
    reader->at = end;
    return fields + 1;
}

/* Between tabs or spaces, two ditto or inch marks may read as one quoted field. That shows in a row
 * of several lines, the first two of which are as wide as a row each. */
static bool joins_two_rows(const struct layout *layout, pk_string row) {
    struct dialect plain = {layout->dialect.delimiter, QUOTES_NONE, layout->dialect.line_ends};
    if ((plain.delimiter != '\t' && plain.delimiter != SPACE_RUNS) ||
        line_in(plain, row.data, end_of(row)).size == row.size)
        return false;
    if (plain.delimiter == SPACE_RUNS && *(layout->header ? layout->header : layout->body) != '"')
        return true; /* there the widths tell nothing, and only R is known to quote */
    struct row_shape first = measure_row(plain, row.data, layout->end);
    return first.width >= layout->named_width &&
           measure_row(plain, first.next, layout->end).width >= layout->named_width;
}

static void count_by_reading(const struct layout *layout, struct piece *piece) {
    const char *at = piece->begin;
    for (piece->room = 0; at < piece->limit; piece->room++) {
        struct row_reader reader = start_row(layout->dialect, at, layout->end);
        finish_row(&reader, true);
        if (joins_two_rows(layout, between(at, reader.at)))
            notice(piece, JOINED_ROW, at);
        at = skip_line_end(reader.at, reader.end);
    }
    piece->reached = at;
}

/* The count includes rows of white space or bare delimiters, which filling drops. */
static void count_rows(const struct item_scan *scan, struct piece *piece) {
    const struct layout *layout = &scan->table->layout;
    piece->reached = piece->begin > piece->limit ? piece->begin : piece->limit;
    pk_string text = between(piece->begin, piece->reached);
    piece->may_escape = has_quotes(layout->dialect) ? has_byte(text, '"')
                                                    : layout->dialect.quotes == QUOTES_MARKDOWN;
    piece->may_escape |= layout->dialect.line_ends == ENDS_LF;
    if (piece->may_escape || layout->empty_rows != DROP_EMPTY_ROWS)
        count_by_reading(layout, piece);
    else
        piece->room = scan->scanner->count_words(&scan->line_ends, text);
}

struct row {
    pk_string text;
    size_t width; /* 0 if the row was not read to its end */
    bool may_be_blank, is_sound;
};

/* Stores the key's fields, which are among the first `needed`, in `parts`. Reads no more of the row
 * than the checks need: a field too many or too few can shift any column but a first one that
 * starts the line. */
PK_INLINE struct row read_row(const struct layout *layout, size_t needed, const char *at,
                              struct field *parts) {
    const bool may_escape = layout->dialect.quotes != QUOTES_NONE;
    struct row_reader reader = start_row(layout->dialect, at, layout->end);
    char lead = reader.at[*reader.at == '"']; /* of the first field's content */
    bool is_measured =
        may_escape || layout->must_be_even || layout->has_rule || needed > 1 || reader.at > at;
    size_t width = 0;
    for (; width < needed && !reader.has_ended; width++) {
        struct field field = read_field(&reader);
        for (size_t part = 0; part < layout->key_parts; part++)
            if (layout->columns[part] == width)
                parts[part] = field;
    }
    is_measured |= reader.has_ended;
    if (is_measured)
        width += finish_row(&reader, may_escape);
    else
        reader.at = end_of(line_in(reader.dialect, reader.at, reader.end));
    return (struct row){
        .text = between(at, skip_line_end(reader.at, reader.end)),
        .width = is_measured ? width : 0,
        .may_be_blank = (uint8_t)lead <= ',' || lead == ';' || lead == layout->dialect.delimiter,
        .is_sound = !reader.bad_quote && width >= needed &&
                    (!layout->must_be_even || width == layout->width),
    };
}

static void notice_width(const struct layout *layout, struct piece *piece, struct row row) {
    notice(piece, row.width > layout->named_width ? LONG_ROW : SHORT_ROW, row.text.data);
    if (row.width == 1)
        notice(piece, UNSPLIT_ROW, row.text.data);
}

/* Decides on a row without a filled field. */
static bool keeps_blank_row(const struct layout *layout, struct piece *piece, pk_string row) {
    bool is_line = trimmed(row).size == 0 && !has_byte(first_line(row), layout->dialect.delimiter);
    if (layout->empty_rows == KEEP_BLANK_LINES ||
        (layout->empty_rows == KEEP_EMPTY_ROWS && (!is_line || is_list(layout))))
        return true;
    notice(piece, is_line ? BLANK_LINE : EMPTY_ROW, row.data);
    return false;
}

PK_INLINE void store_row(const struct item_scan *scan, struct piece *piece, pk_string row,
                         pk_string key) {
    if (piece->count == piece->room)
        fatal_input_changed(row.data);
    size_t index = piece->first + piece->count++;
    pk_string file = scan->table->input->text;
    if (scan->rows)
        scan->rows[index] = span_of(file, row, &piece->arena);
    if (scan->keys)
        scan->keys[index] = span_of(file, key, &piece->arena);
    piece->last_row = row;
}

PK_INLINE void fill_rows_as(const struct item_scan *shared, struct dialect dialect,
                            size_t key_parts, struct piece *result) {
    const struct item_scan scan = *shared;
    const struct layout *whole = &scan.table->layout;
    const size_t needed = least_width(whole);
    struct layout layout = *whole;
    layout.dialect = dialect;
    layout.key_parts = key_parts;
    struct piece piece = *result;
    struct key_maker maker = key_maker_for(scan.table->settings, &piece.arena);
    struct field parts[MOST_COLUMNS] = {0};
    const pk_string no_key = {piece.begin, 0};
    for (const char *at = piece.begin; at < piece.reached && !piece.odd_rows[BAD_ROW];) {
        struct row row = read_row(&layout, needed, at, parts);
        if (row.may_be_blank && measure_row(whole->dialect, at, layout.end).filled == 0) {
            if (keeps_blank_row(whole, &piece, row.text))
                store_row(&scan, &piece, row.text, no_key);
        } else if (row.is_sound) {
            if (row.width != 0 && row.width != layout.named_width)
                notice_width(whole, &piece, row);
            store_row(&scan, &piece, row.text,
                      scan.keys ? key_of_fields(&maker, parts, key_parts) : no_key);
        } else {
            notice(&piece, BAD_ROW, at);
        }
        at = end_of(row.text);
    }
    piece.odd_rows[RUNAWAY_KEY] = key_maker_end(&maker);
    *result = piece;
}

/* The usual piece gets a copy of the loop from which the compiler drops all that it cannot need. */
static void fill_rows(const struct item_scan *scan, struct piece *piece) {
    const struct layout *layout = &scan->table->layout;
    const struct dialect plain = {layout->dialect.delimiter, QUOTES_NONE, ENDS_ANY};
    if (!piece->may_escape && plain.delimiter != SPACE_RUNS && layout->key_parts == 1)
        fill_rows_as(scan, plain, 1, piece);
    else
        fill_rows_as(scan, piece->may_escape ? layout->dialect : plain, layout->key_parts, piece);
}

bool scan_rows(const pk_context *context, struct table *table, uint32_t wanted) {
    return scan_items(context, table, wanted, &(struct scan_steps){NULL, count_rows, fill_rows});
}
