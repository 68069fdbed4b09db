/* The body is cut into pieces at line starts. A first pass counts each piece's rows, and a second
 * fills arrays of that size.
 *
 * A cut may fall inside a quoted line break, which shows when the piece before it runs past its
 * end. The piece is then counted again from the right place, so no result depends on the cuts. */
#include "tables/formats/row_scan.h"

#include "io/fatal.h"
#include "io/progress.h"
#include "support/pages.h"
#include "tables/keys.h"
#include "text/pieces.h"

struct piece {
    const char *begin, *end;
    bool may_escape;    /* a delimiter or a line end in it may be part of a field */
    size_t first, room; /* its part of the arrays */
    size_t count;
    pk_string last_row;
    const char *odd_rows[ODD_ROW_KINDS];
    struct arena arena;
};

struct scan {
    const struct table *table;
    const struct layout *layout;
    const struct scanner *scanner;
    struct byte_set line_ends;
    size_t least_width;
    struct piece *pieces;
    size_t piece_count;
    union span *rows, *keys; /* NULL if not wanted */
};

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
    const char *end = find_stop(reader->at, reader->end, NO_DELIMITER);
    for (const char *at = reader->at; at < end; at++)
        fields += *at == reader->dialect.delimiter;
    reader->at = end;
    return fields + 1;
}

/* Between tabs or spaces, two ditto or inch marks may read as one quoted field. That shows in a row
 * of several lines, the first two of which are as wide as a row each. */
static bool joins_two_rows(const struct layout *layout, pk_string row) {
    struct dialect plain = {layout->dialect.delimiter, QUOTES_NONE};
    if ((plain.delimiter != '\t' && plain.delimiter != SPACE_RUNS) || is_one_line(row))
        return false;
    if (plain.delimiter == SPACE_RUNS && *(layout->header ? layout->header : layout->body) != '"')
        return true; /* there the widths tell nothing, and only R is known to quote */
    struct row_shape first = measure_row(plain, row.data, layout->end);
    return first.width >= layout->named_width &&
           measure_row(plain, first.next, layout->end).width >= layout->named_width;
}

/* Moves the piece's end to that of its last row. */
static void count_by_reading(const struct scan *scan, struct piece *piece) {
    const char *at = piece->begin;
    piece->odd_rows[JOINED_ROW] = NULL;
    for (piece->room = 0; at < piece->end; piece->room++) {
        struct row_reader reader = start_row(scan->layout->dialect, at, scan->layout->end);
        finish_row(&reader, true);
        if (joins_two_rows(scan->layout, between(at, reader.at)))
            notice(piece, JOINED_ROW, at);
        at = skip_line_end(reader.at, reader.end);
    }
    piece->end = at;
}

static pk_string text_of_piece(const struct scan *scan, size_t index) {
    return nth_piece(between(scan->layout->body, scan->layout->end), index, &scan->line_ends);
}

/* The count includes rows of white space or bare delimiters, which the second pass drops. */
static void count_piece(void *shared, size_t index, uint32_t worker) {
    (void)worker;
    const struct scan *scan = shared;
    const struct layout *layout = scan->layout;
    pk_string text = text_of_piece(scan, index);
    struct piece *piece = &scan->pieces[index];
    piece->begin = text.data;
    piece->end = end_of(text);
    piece->may_escape = has_quotes(layout->dialect) ? has_byte(text, '"')
                                                    : layout->dialect.quotes == QUOTES_MARKDOWN;
    if (piece->may_escape || layout->empty_rows != DROP_EMPTY_ROWS)
        count_by_reading(scan, piece);
    else
        piece->room = scan->scanner->count_words(&scan->line_ends, text);
}

/* Mends the cuts that fell inside rows, and returns the room that all the pieces need. */
static size_t join_pieces(const struct scan *scan) {
    size_t total = 0;
    const char *reached = scan->layout->body;
    for (size_t i = 0; i < scan->piece_count; i++) {
        struct piece *piece = &scan->pieces[i];
        if (piece->begin < reached) {
            piece->begin = reached;
            piece->end = end_of(text_of_piece(scan, i));
            count_by_reading(scan, piece);
        }
        reached = piece->end;
        piece->first = total;
        total += piece->room;
    }
    return total;
}

struct row {
    pk_string text;
    size_t width; /* 0 if the row was not read to its end */
    bool may_be_blank, is_sound;
};

/* Stores the key's fields in `parts`, and reads no more of the row than the checks need: a field
 * too many or too few can shift any column but a first one that starts the line. */
PK_INLINE struct row read_row(const struct scan *scan, const struct layout *layout, const char *at,
                              struct field *parts) {
    const bool may_escape = layout->dialect.quotes != QUOTES_NONE;
    struct row_reader reader = start_row(layout->dialect, at, layout->end);
    char lead = reader.at[*reader.at == '"']; /* of the first field's content */
    bool is_measured = may_escape || layout->must_be_even || layout->has_rule ||
                       scan->least_width > 1 || reader.at > at;
    size_t width = 0;
    for (; width < scan->least_width && !reader.has_ended; width++) {
        struct field field = read_field(&reader);
        for (size_t part = 0; part < layout->key_parts; part++)
            if (layout->columns[part] == width)
                parts[part] = field;
    }
    is_measured |= reader.has_ended;
    if (is_measured)
        width += finish_row(&reader, may_escape);
    else
        reader.at = find_stop(reader.at, reader.end, NO_DELIMITER);
    return (struct row){
        .text = between(at, skip_line_end(reader.at, reader.end)),
        .width = is_measured ? width : 0,
        .may_be_blank = (uint8_t)lead <= ',' || lead == ';' || lead == layout->dialect.delimiter,
        .is_sound = !reader.bad_quote && width >= scan->least_width &&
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
    bool is_line = trimmed(row).size == 0 &&
                   !memchr(row.data, layout->dialect.delimiter, first_line(row).size);
    if (layout->empty_rows == KEEP_BLANK_LINES ||
        (layout->empty_rows == KEEP_EMPTY_ROWS && (!is_line || is_list(layout))))
        return true;
    notice(piece, is_line ? BLANK_LINE : EMPTY_ROW, row.data);
    return false;
}

PK_INLINE void store_row(const struct scan *scan, struct piece *piece, pk_string row,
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

PK_INLINE void fill_rows(const struct scan *shared, struct dialect dialect, size_t key_parts,
                         struct piece *result) {
    const struct scan scan = *shared;
    struct layout layout = *scan.layout;
    layout.dialect = dialect;
    layout.key_parts = key_parts;
    struct piece piece = *result;
    struct key_maker maker = key_maker_for(scan.table->settings, &piece.arena);
    struct field parts[MOST_COLUMNS] = {0};
    const pk_string no_key = {piece.begin, 0};
    for (const char *at = piece.begin; at < piece.end && !piece.odd_rows[BAD_ROW];) {
        struct row row = read_row(&scan, &layout, at, parts);
        if (row.may_be_blank && measure_row(scan.layout->dialect, at, layout.end).filled == 0) {
            if (keeps_blank_row(scan.layout, &piece, row.text))
                store_row(&scan, &piece, row.text, no_key);
        } else if (row.is_sound) {
            if (row.width != 0 && row.width != layout.named_width)
                notice_width(scan.layout, &piece, row);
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
static void fill_piece(void *shared, size_t index, uint32_t worker) {
    (void)worker;
    const struct scan *scan = shared;
    const struct layout *layout = scan->layout;
    struct piece *piece = &scan->pieces[index];
    const struct dialect plain = {layout->dialect.delimiter, QUOTES_NONE};
    if (!piece->may_escape && plain.delimiter != SPACE_RUNS && layout->key_parts == 1)
        fill_rows(scan, plain, 1, piece);
    else
        fill_rows(scan, piece->may_escape ? layout->dialect : plain, layout->key_parts, piece);
    progress_update(NULL, index, scan->piece_count);
}

static void move_down(union span *spans, size_t to, const struct piece *piece) {
    if (spans && piece->first > to)
        memmove(spans + to, spans + piece->first, piece->count * sizeof *spans);
}

/* Closes the gap that dropped rows have left before each piece. */
static bool gather(const struct scan *scan, struct table *table) {
    table->row_count = 0;
    for (struct piece *piece = scan->pieces; piece < scan->pieces + scan->piece_count; piece++) {
        move_down(scan->rows, table->row_count, piece);
        move_down(scan->keys, table->row_count, piece);
        table->row_count += piece->count;
        if (piece->count > 0)
            table->last_row = piece->last_row;
        arena_adopt(&table->arena, &piece->arena);
        for (size_t kind = 0; kind < ODD_ROW_KINDS; kind++)
            if (!table->odd_rows[kind])
                table->odd_rows[kind] = piece->odd_rows[kind];
    }
    return !table->odd_rows[BAD_ROW] && !table->arena.has_failed &&
           check_item_count(table, table->row_count);
}

static bool scan_pieces(const pk_context *context, struct scan *scan, struct table *table,
                        uint32_t wanted) {
    run_on_pieces(context, scan->piece_count, count_piece, scan);
    if (!allocate_items(table, join_pieces(scan), wanted))
        return false;
    scan->rows = wanted & WANT_ROWS ? table->rows : NULL;
    scan->keys = wanted & WANT_KEYS ? table->keys : NULL;
    run_on_pieces(context, scan->piece_count, fill_piece, scan);
    return gather(scan, table);
}

bool scan_rows(const pk_context *context, struct table *table, uint32_t wanted) {
    const struct layout *layout = &table->layout;
    struct scan scan = {
        .table = table,
        .layout = layout,
        .scanner = scanner_for(context),
        .line_ends = byte_set_of(LINE_ENDS),
        .least_width = least_width(layout),
        .piece_count = count_pieces(between(layout->body, layout->end)),
    };
    scan.pieces = pk_pages_new(scan.piece_count, sizeof *scan.pieces);
    bool ok = scan.pieces ? scan_pieces(context, &scan, table, wanted) : run_out_of_memory(table);
    pk_pages_free(scan.pieces);
    return ok;
}
