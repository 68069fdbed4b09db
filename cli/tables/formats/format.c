#include "tables/formats/format.h"

#include "io/fatal.h"

#define ADDRESS(name) &format_##name,
#define NAME(name) #name,

const struct format *const formats[] = {EACH_FORMAT(ADDRESS) NULL};
const char *const format_names[] = {EACH_FORMAT(NAME) NULL};

enum { LOOKAHEAD = 24 };

size_t count_places(const struct item_order *order) {
    size_t places = order->appended_count;
    for (size_t place = 0; place < order->count; place++) {
        uint32_t item = order->positions[place];
        places += item == PK_NONE && order->fill_from;
        for (; item != PK_NONE; item = order->next ? order->next[item] : PK_NONE)
            places++;
    }
    return places;
}

pk_string line_end_of(const struct table *table) {
    const struct layout *layout = &table->layout;
    const char *end = end_of(table->input->text);
    const char *top = layout->header ? layout->header : layout->start;
    const char *at = measure_row(layout->dialect, top, end).line_end;
    if (at == end)
        at = end_of(line_at(table, table->input->text.data)); /* the title's, then */
    return at < end ? between(at, skip_line_end(at, end)) : string_of("\n");
}

size_t rows_per_chunk(const struct table *table) {
    size_t body = (size_t)(table->layout.end - table->layout.body);
    size_t average = body / max_size(table->row_count, 1) + 1;
    return max_size((size_t)CHUNK_BUFFER / 8 * 7 / average, 1);
}

void end_scratch(struct arena *scratch) {
    if (scratch->has_failed)
        fatal_error(pk_status_text(PK_NO_MEMORY));
    arena_free(scratch);
}

struct copying {
    const struct table *table;
    struct item_order order;
    pk_string line_end;
    size_t per_chunk;
};

/* Adds a line end if the row has none. */
PK_INLINE void append_row(const struct copying *job, pk_string row, struct chunk *chunk) {
    enum { FIXED_SIZE = STORE_PADDING };
    if (row.size <= FIXED_SIZE && chunk->end - chunk->next >= FIXED_SIZE) {
        memcpy(chunk->next, row.data, FIXED_SIZE); /* a fixed size needs no call and no branches */
        chunk->next += row.size;
    } else {
        chunk_append(chunk, row.data, row.size);
    }
    if (end_of(row)[-1] != '\n' && !has_line_end(job->table->layout.dialect, row))
        chunk_append(chunk, job->line_end.data, job->line_end.size);
}

static void append_filled(const struct copying *job, size_t place, struct chunk *chunk) {
    struct arena scratch = {0};
    struct item_fields key = fields_of(job->order.fill_from, place, &scratch);
    job->table->layout.format->write_filled(job->table, &key, job->order.fill, chunk);
    chunk_append(chunk, job->line_end.data, job->line_end.size);
    end_scratch(&scratch);
}

/* A row costs two cache misses, one after the other: where it is, and then its bytes. */
PK_INLINE void prefetch_ahead(const char *file, const union span *rows, const uint32_t *positions,
                              size_t left) {
    if (left > (size_t)2 * LOOKAHEAD && positions[(size_t)2 * LOOKAHEAD] != PK_NONE)
        __builtin_prefetch(&rows[positions[(size_t)2 * LOOKAHEAD]]);
    if (left > LOOKAHEAD && positions[LOOKAHEAD] != PK_NONE) {
        const char *row = span_text(file, rows[positions[LOOKAHEAD]]).data;
        __builtin_prefetch(row);
        __builtin_prefetch(row + CACHE_LINE - 1);
    }
}

static void fill_chunk(const void *shared, size_t index, struct chunk *chunk) {
    const struct copying job = *(const struct copying *)shared;
    const char *file = job.table->input->text.data;
    const union span *rows = job.table->rows;
    size_t end = min_size((index + 1) * job.per_chunk, job.order.count);
    for (size_t place = index * job.per_chunk; place < end; place++) {
        prefetch_ahead(file, rows, job.order.positions + place, end - place);
        uint32_t row = job.order.positions[place];
        if (row == PK_NONE && job.order.fill_from)
            append_filled(shared, place, chunk);
        for (; row != PK_NONE; row = job.order.next ? job.order.next[row] : PK_NONE)
            append_row(&job, span_text(file, rows[row]), chunk);
    }
}

static void copy_places(const pk_context *context, struct output *output, const struct table *table,
                        struct item_order order) {
    struct copying job = {table, order, line_end_of(table), rows_per_chunk(table)};
    output_chunks(context, output, divide_up(order.count, job.per_chunk), fill_chunk, &job);
}

static void copy_lines(struct output *output, const struct table *table, pk_string lines) {
    output_bytes(output, lines.data, lines.size);
    if (lines.size > 0 && !has_line_end(table->layout.dialect, lines))
        output_bytes(output, line_end_of(table).data, line_end_of(table).size);
}

bool copy_items(const pk_context *context, struct output *output, const struct table *table,
                const struct item_order *order) {
    output_text(output, table->input->had_bom ? BYTE_ORDER_MARK : "");
    copy_lines(output, table, title_of(table));
    if (table->layout.header)
        copy_lines(output, table, between(table->layout.header, table->layout.body));
    copy_places(context, output, table, *order);
    copy_places(context, output, table,
                (struct item_order){.positions = order->appended, .count = order->appended_count});
    copy_lines(output, table, footer_of(table));
    return true;
}
