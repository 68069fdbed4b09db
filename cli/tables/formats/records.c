#include "tables/formats/records.h"

#include "io/fatal.h"
#include "tables/formats/item_scan.h"
#include "tables/keys.h"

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

static struct record_reader start_reading(const struct table *table, const char *end,
                                          struct arena *arena) {
    return (struct record_reader){.settings = table->settings, .end = end, .arena = arena};
}

static void stop_reading(const struct table *table, struct record_reader *reader) {
    if (reader->state)
        table->layout.format->syntax->free_state(reader->state);
}

struct record {
    union span row, key;
};

/* `*capacity` is that of the piece's records. */
static void add_record(struct piece *piece, size_t *capacity, struct record record) {
    enum { FIRST_CAPACITY = 16 };
    if (piece->room == *capacity) {
        *capacity = max_size(4 * *capacity, FIRST_CAPACITY);
        struct record *records = realloc(piece->records, *capacity * sizeof *records);
        piece->arena.has_failed |= !records;
        if (!records)
            return;
        piece->records = records;
    }
    piece->records[piece->room++] = record;
}

/* To count records is to parse them, so what is found is kept for filling. */
static void count_records(const struct item_scan *scan, struct piece *piece) {
    const struct table *table = scan->table;
    pk_string file = table->input->text;
    struct record_reader reader = start_reading(table, table->layout.end, &piece->arena);
    struct key_maker maker = key_maker_for(table->settings, &piece->arena);
    const char *at = piece->begin;
    if (at == table->layout.body)
        at = skip_blank_lines_in(table->layout.dialect, at, reader.end);
    size_t capacity = piece->room = 0;
    while (at < piece->limit && !piece->arena.has_failed) {
        const char *next = table->layout.format->syntax->read(&reader, at);
        if (!next) {
            piece->odd_rows[BAD_ROW] = at;
            break;
        }
        pk_string key = scan->wanted & WANT_KEYS
                            ? key_of_fields(&maker, reader.found.fields, reader.found.key_parts)
                            : between(at, at);
        add_record(piece, &capacity,
                   (struct record){span_of(file, between(at, next), &piece->arena),
                                   span_of(file, key, &piece->arena)});
        at = skip_blank_lines_in(table->layout.dialect, next, reader.end);
    }
    piece->reached = at;
    piece->odd_rows[RUNAWAY_KEY] = key_maker_end(&maker);
    stop_reading(table, &reader);
}

static void fill_records(const struct item_scan *scan, struct piece *piece) {
    for (size_t i = 0; i < piece->room; i++) {
        if (scan->rows)
            scan->rows[piece->first + i] = piece->records[i].row;
        if (scan->keys)
            scan->keys[piece->first + i] = piece->records[i].key;
    }
    piece->count = piece->room;
    if (piece->count > 0)
        piece->last_row =
            span_text(scan->table->input->text.data, piece->records[piece->count - 1].row);
}

static bool describe_fault(struct table *table, const char *record) {
    struct record_reader reader = start_reading(table, table->layout.end, &table->arena);
    bool is_sound_now = table->layout.format->syntax->read(&reader, record) != NULL;
    stop_reading(table, &reader);
    if (is_sound_now)
        fatal_input_changed(record);
    return set_fault(table, reader.fault_at, "%s", reader.fault.text);
}

bool scan_records(const pk_context *context, struct table *table, uint32_t wanted) {
    const struct scan_steps steps = {table->layout.format->syntax->seems_to_start, count_records,
                                     fill_records};
    return scan_items(context, table, wanted, &steps) ||
           (!lacks_memory(table) && table->odd_rows[BAD_ROW] &&
            describe_fault(table, table->odd_rows[BAD_ROW]));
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
