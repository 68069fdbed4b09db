/* Scans all the rows of delimited text, on several threads.
 *
 * The body is cut into pieces at line starts. A first pass counts each piece's rows, and a second
 * fills arrays of that size.
 *
 * A cut may fall inside a quoted line break, which shows when the piece before it runs past its
 * end. The piece is then counted again from the right place, so no result depends on the cuts. */
#include "formats/delimited.h"

#include "io/fatal.h"
#include "io/progress.h"
#include "support/pages.h"
#include "text/pieces.h"

struct piece {
    const char *begin, *end;
    bool has_quotes;
    size_t first, room; /* its part of the arrays */
    size_t count;
    const char *bad_row; /* the first one, where the scan stopped */
    const char *joined_row;
    struct arena arena;
};

struct scan {
    const struct layout *layout;
    const struct key_recipe *recipe;
    const struct scanner *scanner;
    struct byte_set line_ends;
    size_t least_width; /* to hold the key */
    struct piece *pieces;
    size_t piece_count;
    packed_row *rows;
    pk_string *keys;
};

PK_INLINE size_t finish_row(struct row_reader *reader) {
    size_t fields = 0;
    for (; !reader->has_ended; fields++)
        read_field(reader);
    return fields;
}

/* Between tabs, two ditto marks read as one quoted field. That shows in a row of several lines, the
 * first two of which are as wide as a row each. */
static bool joins_two_rows(const struct layout *layout, pk_string row) {
    struct dialect plain = {layout->dialect.delimiter, .has_quotes = false};
    if (plain.delimiter != '\t' || find_stop(row.data, end_of(row), NO_DELIMITER) == end_of(row))
        return false;
    struct row_shape first = measure_row(plain, row.data, layout->end);
    return first.width == layout->width &&
           measure_row(plain, first.next, layout->end).width == layout->width;
}

/* Moves the piece's end to that of its last row. */
static void count_by_reading(const struct scan *scan, struct piece *piece) {
    const char *at = piece->begin;
    piece->joined_row = NULL;
    for (piece->room = 0; at < piece->end; piece->room++) {
        struct row_reader reader = start_row(scan->layout->dialect, at, scan->layout->end);
        finish_row(&reader);
        if (!piece->joined_row && joins_two_rows(scan->layout, between(at, reader.at)))
            piece->joined_row = at;
        at = skip_line_end(reader.at, reader.end);
    }
    piece->end = at;
}

/* The count includes rows of white space or bare delimiters, which the second pass drops. */
static void count_piece(void *shared, size_t index, uint32_t worker) {
    (void)worker;
    const struct scan *scan = shared;
    const struct layout *layout = scan->layout;
    pk_string text = nth_piece(between(layout->body, layout->end), index, &scan->line_ends);
    struct piece *piece = &scan->pieces[index];
    piece->begin = text.data;
    piece->end = end_of(text);
    piece->has_quotes = layout->dialect.has_quotes && memchr(text.data, '"', text.size);
    if (piece->has_quotes || layout->keeps_blanks)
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
            pk_string text =
                nth_piece(between(scan->layout->body, scan->layout->end), i, &scan->line_ends);
            piece->begin = reached;
            piece->end = end_of(text);
            count_by_reading(scan, piece);
        }
        reached = piece->end;
        piece->first = total;
        total += piece->room;
    }
    return total;
}

struct row {
    const char *next;
    bool may_be_blank, is_sound;
};

/* Stores the key's fields in `parts`, and reads no more of the row than the checks need. */
PK_INLINE struct row read_row(const struct scan *scan, const struct layout *layout, const char *at,
                              bool has_quotes, struct field *parts) {
    struct row_reader reader = start_row(layout->dialect, at, layout->end);
    char lead = *reader.at;
    size_t width = 0;
    for (; width < scan->least_width && !reader.has_ended; width++) {
        struct field field = read_field(&reader);
        for (size_t part = 0; part < layout->key_parts; part++)
            if (layout->key_columns[part] == width)
                parts[part] = field;
    }
    if (has_quotes || layout->must_be_even)
        width += finish_row(&reader);
    else if (!reader.has_ended)
        reader.at = find_stop(reader.at, reader.end, NO_DELIMITER);
    return (struct row){
        .next = skip_line_end(reader.at, reader.end),
        .may_be_blank = (uint8_t)lead <= ',' || lead == ';' || lead == layout->dialect.delimiter,
        .is_sound = !reader.bad_quote && width >= scan->least_width &&
                    (!layout->must_be_even || width == layout->width),
    };
}

PK_INLINE void store_row(const struct scan *scan, const struct layout *layout, size_t index,
                         pk_string text, const struct field *parts, struct arena *arena) {
    const struct key_recipe *recipe = scan->recipe;
    if (scan->rows)
        scan->rows[index] =
            (uint64_t)(text.data - layout->body) << ROW_SIZE_BITS | min_size(text.size, LONG_ROW);
    if (recipe && layout->key_parts == 1)
        scan->keys[index] = key_of_field(recipe, parts[0], arena);
    else if (recipe)
        scan->keys[index] = key_of_fields(recipe, parts, layout->key_parts, arena);
}

static void fill_piece(void *shared, size_t index, uint32_t worker) {
    (void)worker;
    const struct scan *scan = shared;
    const struct layout *layout = scan->layout;
    struct piece piece = scan->pieces[index];
    struct field parts[MOST_KEY_COLUMNS];
    for (size_t part = 0; part < MOST_KEY_COLUMNS; part++)
        parts[part] = (struct field){{piece.begin, 0}, {piece.begin, 0}};
    for (const char *at = piece.begin, *next; at < piece.end && !piece.bad_row; at = next) {
        struct row row = read_row(scan, layout, at, piece.has_quotes, parts);
        next = row.next;
        bool is_blank =
            row.may_be_blank && measure_row(layout->dialect, at, layout->end).filled == 0;
        if (is_blank && !layout->keeps_blanks)
            continue;
        if (!row.is_sound && !is_blank)
            piece.bad_row = at;
        else if (piece.count == piece.room)
            fatal_input_changed(at);
        else
            store_row(scan, layout, piece.first + piece.count++, between(at, next), parts,
                      &piece.arena);
    }
    scan->pieces[index] = piece;
    progress_update(NULL, index, scan->piece_count);
}

/* Closes the gap that dropped rows have left before each piece. */
static bool gather(const struct scan *scan, struct table *table) {
    size_t count = 0;
    for (struct piece *piece = scan->pieces; piece < scan->pieces + scan->piece_count; piece++) {
        if (scan->rows && piece->first > count)
            memmove(scan->rows + count, scan->rows + piece->first,
                    piece->count * sizeof *scan->rows);
        if (scan->keys && piece->first > count)
            memmove(scan->keys + count, scan->keys + piece->first,
                    piece->count * sizeof *scan->keys);
        count += piece->count;
        arena_adopt(&table->arena, &piece->arena);
        table->bad_row = table->bad_row ? table->bad_row : piece->bad_row;
        table->joined_row = table->joined_row ? table->joined_row : piece->joined_row;
    }
    table->row_count = count;
    return !table->bad_row && !table->arena.has_failed && check_item_count(table, count);
}

static bool scan_pieces(const pk_context *context, struct scan *scan, struct table *table,
                        bool wants_rows) {
    run_on_pieces(context, scan->piece_count, count_piece, scan);
    size_t room = join_pieces(scan);
    if (wants_rows && !(table->rows = scan->rows = pk_pages_new(room, sizeof *scan->rows)))
        return run_out_of_memory(table);
    if (scan->recipe && !(table->keys = scan->keys = pk_pages_new(room, sizeof *scan->keys)))
        return run_out_of_memory(table);
    run_on_pieces(context, scan->piece_count, fill_piece, scan);
    return gather(scan, table);
}

bool scan_rows(const pk_context *context, struct table *table, const struct key_recipe *recipe,
               bool wants_rows) {
    const struct layout *layout = &table->layout;
    struct scan scan = {
        .layout = layout,
        .recipe = recipe,
        .scanner = scanner_for(context),
        .line_ends = byte_set_of(LINE_ENDS),
        .least_width = width_for_key(layout),
        .piece_count = count_pieces(between(layout->body, layout->end)),
    };
    if (bit_width(table->input->text.size) > 64 - ROW_SIZE_BITS)
        return set_fault(table, NULL, "a table can have at most 16 TiB");
    scan.pieces = pk_pages_new(scan.piece_count, sizeof *scan.pieces);
    bool ok =
        scan.pieces ? scan_pieces(context, &scan, table, wants_rows) : run_out_of_memory(table);
    pk_pages_free(scan.pieces);
    return ok;
}

size_t key_fields_at(const struct layout *layout, const char *at,
                     struct field fields[MOST_KEY_COLUMNS]) {
    for (size_t part = 0; part < layout->key_parts; part++) {
        struct row_reader reader = start_row(layout->dialect, at, layout->end);
        for (size_t column = 0; column < layout->key_columns[part] && !reader.has_ended; column++)
            read_field(&reader);
        fields[part] = reader.has_ended ? (struct field){{at, 0}, {at, 0}} : read_field(&reader);
    }
    return layout->key_parts;
}
