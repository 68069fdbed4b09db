/* The rows of delimited text, which are copied byte for byte. */
#include "formats/delimited.h"

enum { LOOKAHEAD = 24 };

struct writing {
    const struct table *data;
    struct item_order order;
    pk_string line_end;
    size_t per_chunk;
};

static void emit_filled_row(const struct writing *job, size_t place, struct chunk *chunk) {
    const struct layout *layout = &job->data->layout;
    struct field key[MOST_KEY_COLUMNS];
    size_t parts = key_fields(job->order.fill_from, place, key);
    for (size_t column = 0; column < max_size(layout->width, width_for_key(layout)); column++) {
        chunk_append(chunk, &layout->dialect.delimiter, column > 0);
        size_t part = 0;
        while (part < parts && layout->key_columns[part] != column)
            part++;
        if (part < parts)
            emit_field(chunk, key[part], layout->dialect);
        else
            chunk_append(chunk, "NA", 2);
    }
    chunk_append(chunk, job->line_end.data, job->line_end.size);
}

/* A row costs two cache misses, one after the other: where it is, and then its bytes. */
PK_INLINE void prefetch_ahead(const struct table *data, const uint32_t *positions, size_t left) {
    if (left > (size_t)2 * LOOKAHEAD && positions[(size_t)2 * LOOKAHEAD] != PK_NONE)
        __builtin_prefetch(&data->rows[positions[(size_t)2 * LOOKAHEAD]]);
    if (left > LOOKAHEAD && positions[LOOKAHEAD] != PK_NONE) {
        const char *row = row_start(&data->layout, data->rows[positions[LOOKAHEAD]]);
        __builtin_prefetch(row);
        __builtin_prefetch(row + CACHE_LINE - 1);
    }
}

static void fill_chunk(const void *shared, size_t index, struct chunk *chunk) {
    const struct writing job = *(const struct writing *)shared;
    const struct table data = *job.data;
    size_t end = min_size((index + 1) * job.per_chunk, job.order.count);
    for (size_t place = index * job.per_chunk; place < end; place++) {
        prefetch_ahead(&data, job.order.positions + place, end - place);
        uint32_t row = job.order.positions[place];
        if (row == PK_NONE && job.order.fill_from)
            emit_filled_row(shared, place, chunk);
        for (; row != PK_NONE; row = job.order.next ? job.order.next[row] : PK_NONE)
            emit_row(chunk, row_text(&data.layout, data.rows[row]), job.line_end);
    }
}

static void write_places(const pk_context *context, struct output *output, const struct table *data,
                         struct item_order order) {
    struct writing job = {data, order, line_end_of(data), rows_per_chunk(data)};
    output_chunks(output, pk_context_threads(context), divide_up(order.count, job.per_chunk),
                  fill_chunk, &job);
}

static bool write_rows(const pk_context *context, struct output *output, const struct table *data,
                       const struct item_order *order) {
    const struct layout *layout = &data->layout;
    emit_title(output, data);
    if (layout->header)
        output_bytes(output, layout->header, (size_t)(layout->body - layout->header));
    if (layout->header && !is_line_end(layout->body[-1]))
        output_bytes(output, line_end_of(data).data, line_end_of(data).size);
    write_places(context, output, data, *order);
    write_places(context, output, data,
                 (struct item_order){.positions = order->appended, .count = order->appended_count});
    return true;
}

static size_t key_of_row(const struct table *table, size_t item,
                         struct field fields[MOST_KEY_COLUMNS]) {
    return key_fields_at(&table->layout, row_start(&table->layout, table->rows[item]), fields);
}

const struct format format_rows = {"row", scan_rows, key_of_row, write_rows};
