/* The text is cut into pieces, and each thread reads from the first line of its piece that seems to
 * start a record. If the piece before ends elsewhere, that was no start, and the piece is read
 * again from the right place. So no result depends on the cuts. */
#include "tables/formats/records.h"

#include "io/fatal.h"
#include "io/progress.h"
#include "support/pages.h"
#include "tables/keys.h"
#include "text/pieces.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *record_fault(struct record_reader *reader, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->fault.text, sizeof reader->fault.text, format, arguments);
    va_end(arguments);
    reader->fault_at = at;
    return NULL;
}

void take_first_word(struct record_reader *reader, pk_string line) {
    const char *word = skip_blanks(line.data + 1, end_of(line));
    reader->found.fields[0] = plain_field(between(word, find_stop(word, end_of(line), SPACE_RUNS)));
    reader->found.key_parts = 1;
}

bool is_sequence(pk_string line) {
    for (size_t i = 0; i < line.size; i++)
        if (!(line.data[i] >= 'A' && line.data[i] <= 'Z') &&
            !(line.data[i] && strchr("acgtun*-.", line.data[i])))
            return false;
    return line.size > 0;
}

struct record {
    union span row, key;
};

struct piece {
    const char *begin, *limit; /* its records start between these */
    const char *reached;       /* where the next record starts */
    bool has_stopped;          /* at a faulty record */
    const char *runaway_key;
    struct record *records;
    size_t count, room;
    struct arena arena;
};

struct scan {
    const struct table *table;
    const struct record_syntax *syntax;
    uint32_t wanted;
    struct byte_set line_ends;
    struct piece *pieces;
    size_t piece_count;
};

static struct record_reader start_reading(const struct table *table, const char *end,
                                          struct arena *arena) {
    return (struct record_reader){.settings = table->settings, .end = end, .arena = arena};
}

static void stop_reading(const struct table *table, struct record_reader *reader) {
    if (reader->state)
        table->layout.format->syntax->free_state(reader->state);
}

static void add_record(struct piece *piece, struct record record) {
    enum { FIRST_ROOM = 16 };
    if (piece->count == piece->room) {
        size_t room = max_size(4 * piece->room, FIRST_ROOM);
        struct record *records = realloc(piece->records, room * sizeof *records);
        piece->arena.has_failed |= !records;
        if (!records)
            return;
        piece->records = records;
        piece->room = room;
    }
    piece->records[piece->count++] = record;
}

static void read_piece(const struct scan *scan, struct piece *piece) {
    const struct table *table = scan->table;
    pk_string file = table->input->text;
    struct record_reader reader = start_reading(table, table->layout.end, &piece->arena);
    struct key_maker maker = key_maker_for(table->settings, &piece->arena);
    const char *at = piece->begin;
    piece->count = 0;
    for (const char *next;
         at < piece->limit && !piece->arena.has_failed && (next = scan->syntax->read(&reader, at));
         at = skip_blank_lines(next, reader.end, "")) {
        pk_string key = scan->wanted & WANT_KEYS
                            ? key_of_fields(&maker, reader.found.fields, reader.found.key_parts)
                            : between(at, at);
        add_record(piece, (struct record){span_of(file, between(at, next), &piece->arena),
                                          span_of(file, key, &piece->arena)});
    }
    piece->reached = at;
    piece->has_stopped = at < piece->limit;
    piece->runaway_key = key_maker_end(&maker);
    stop_reading(table, &reader);
}

static void guess_and_read_piece(void *shared, size_t index, uint32_t worker) {
    (void)worker;
    const struct scan *scan = shared;
    const struct layout *layout = &scan->table->layout;
    pk_string text = nth_piece(between(layout->body, layout->end), index, &scan->line_ends);
    struct piece piece = {.begin = text.data, .limit = end_of(text)};
    while (piece.begin < piece.limit && !scan->syntax->seems_to_start(piece.begin, layout->end))
        piece.begin = next_line(piece.begin, piece.limit);
    read_piece(scan, &piece);
    scan->pieces[index] = piece;
    progress_update(NULL, index, scan->piece_count);
}

static bool describe_fault(struct table *table, const char *record) {
    struct record_reader reader = start_reading(table, table->layout.end, &table->arena);
    bool is_sound_now = table->layout.format->syntax->read(&reader, record) != NULL;
    stop_reading(table, &reader);
    if (is_sound_now)
        fatal_input_changed(record);
    return set_fault(table, reader.fault_at, "%s", reader.fault.text);
}

/* Mends the pieces that did not start where the one before ended, and counts the records. */
static bool join_pieces(const struct scan *scan, struct table *table) {
    const char *reached = skip_blank_lines(table->layout.body, table->layout.end, "");
    table->row_count = 0;
    for (struct piece *piece = scan->pieces; piece < scan->pieces + scan->piece_count; piece++) {
        if (piece->begin != reached) {
            piece->begin = reached;
            read_piece(scan, piece);
        }
        if (piece->arena.has_failed)
            return run_out_of_memory(table);
        if (piece->has_stopped)
            return describe_fault(table, piece->reached);
        if (!table->odd_rows[RUNAWAY_KEY])
            table->odd_rows[RUNAWAY_KEY] = piece->runaway_key;
        reached = piece->reached;
        table->row_count += piece->count;
    }
    return check_item_count(table, table->row_count);
}

static void gather(const struct scan *scan, struct table *table) {
    size_t item = 0;
    for (const struct piece *piece = scan->pieces; piece < scan->pieces + scan->piece_count;
         piece++) {
        for (size_t i = 0; i < piece->count; i++, item++) {
            if (scan->wanted & WANT_ROWS)
                table->rows[item] = piece->records[i].row;
            if (scan->wanted & WANT_KEYS)
                table->keys[item] = piece->records[i].key;
        }
        if (piece->count > 0)
            table->last_row =
                span_text(table->input->text.data, piece->records[piece->count - 1].row);
    }
}

bool scan_records(const pk_context *context, struct table *table, uint32_t wanted) {
    struct scan scan = {
        .table = table,
        .syntax = table->layout.format->syntax,
        .wanted = wanted,
        .line_ends = byte_set_of(LINE_ENDS),
        .piece_count = count_pieces(between(table->layout.body, table->layout.end)),
    };
    if (!(scan.pieces = pk_pages_new(scan.piece_count, sizeof *scan.pieces)))
        return run_out_of_memory(table);
    run_on_pieces(context, scan.piece_count, guess_and_read_piece, &scan);
    bool ok = join_pieces(&scan, table) && allocate_items(table, table->row_count, wanted);
    if (ok)
        gather(&scan, table);
    for (size_t i = 0; i < scan.piece_count; i++) {
        free(scan.pieces[i].records);
        arena_adopt(&table->arena, &scan.pieces[i].arena);
    }
    pk_pages_free(scan.pieces);
    return ok;
}

void get_record_fields(const struct table *table, size_t item, struct arena *arena,
                       struct item_fields *fields) {
    pk_string record = row_at(table, item);
    struct record_reader reader = start_reading(table, end_of(record), arena);
    bool is_sound = table->layout.format->syntax->read(&reader, record.data) != NULL;
    stop_reading(table, &reader);
    if (arena->has_failed)
        fatal_error(pk_status_text(PK_NO_MEMORY));
    if (!is_sound)
        fatal_input_changed(record.data);
    *fields = reader.found;
}
