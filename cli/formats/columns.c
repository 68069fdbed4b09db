/* The columns of delimited text. Each row is copied with its fields, byte for byte, in a new order.
 */
#include "formats/delimited.h"
#include "support/pages.h"

struct writing {
    const struct table *data;
    const struct item_order *order;
    pk_string line_end;
    size_t per_chunk;
    struct field *fields; /* a row's worth for each worker */
};

/* One row on its way out. */
struct line {
    const struct writing *job;
    struct chunk *chunk;
    const struct field *fields;
    size_t width, written;
    size_t first_item;
    bool is_header;
};

/* Separators stay where they were, which matters when they are runs of spaces. */
static void emit_separator(struct line *line) {
    size_t place = line->written++;
    const char *delimiter = &line->job->data->layout.dialect.delimiter;
    pk_string gap = {delimiter, place > 0};
    if (*delimiter == SPACES && place > 0 && place < line->width)
        gap = between(end_of(line->fields[place - 1].raw), line->fields[place].raw.data);
    chunk_append(line->chunk, gap.data, gap.size);
}

static void emit_column(struct line *line, size_t column) {
    emit_separator(line);
    chunk_append(line->chunk, line->fields[column].raw.data, line->fields[column].raw.size);
}

static void emit_filled_column(struct line *line, size_t place) {
    emit_separator(line);
    struct field key[MOST_KEY_COLUMNS];
    if (line->is_header && key_fields(line->job->order->fill_from, place, key) > 0)
        emit_field(line->chunk, key[0], line->job->data->layout.dialect);
    else
        chunk_append(line->chunk, "NA", 2);
}

static void emit_items(struct line *line) {
    const struct item_order *order = line->job->order;
    for (size_t place = 0; place < order->count; place++) {
        uint32_t item = order->positions[place];
        if (item == PK_NONE && order->fill_from)
            emit_filled_column(line, place);
        for (; item != PK_NONE; item = order->next ? order->next[item] : PK_NONE)
            emit_column(line, line->first_item + item);
    }
    for (size_t i = 0; i < order->appended_count; i++)
        emit_column(line, line->first_item + order->appended[i]);
}

/* `text` is a whole row, with any line end. */
static void emit_line(const struct writing *job, pk_string text, struct chunk *chunk) {
    const struct table *data = job->data;
    const struct layout *layout = &data->layout;
    struct field *fields = job->fields + chunk->worker * layout->width;
    struct line line = {job, chunk, fields, .is_header = text.data == layout->header};
    line.width = split_row(layout->dialect, line.is_header ? layout->names : text.data, layout->end,
                           fields, layout->width);
    line.first_item = data->first_item + (line.is_header ? 0 : layout->header_shift);
    chunk_append(chunk, text.data, (size_t)(fields[0].raw.data - text.data));
    for (size_t column = 0; column < line.first_item; column++)
        emit_column(&line, column);
    emit_items(&line);
    for (size_t column = line.first_item + data->count; column < line.width; column++)
        emit_column(&line, column);
    const char *rest = end_of(fields[line.width - 1].raw);
    chunk_append(chunk, rest, rest < end_of(text) ? (size_t)(end_of(text) - rest) : 0);
    if (!is_line_end(end_of(text)[-1]))
        chunk_append(chunk, job->line_end.data, job->line_end.size);
}

/* Chunk 0 is the header. */
static void fill_chunk(const void *shared, size_t index, struct chunk *chunk) {
    const struct writing *job = shared;
    const struct table *data = job->data;
    if (index == 0) {
        emit_line(job, between(data->layout.header, data->layout.body), chunk);
        return;
    }
    size_t end = min_size(index * job->per_chunk, data->row_count);
    for (size_t row = (index - 1) * job->per_chunk; row < end; row++)
        emit_line(job, row_text(&data->layout, data->rows[row]), chunk);
}

static bool write_columns(const pk_context *context, struct output *output,
                          const struct table *data, const struct item_order *order) {
    uint32_t threads = (uint32_t)min_size(pk_context_threads(context), MOST_WRITERS);
    struct writing job = {data, order, line_end_of(data), rows_per_chunk(data),
                          pk_pages_new(threads * data->layout.width, sizeof *job.fields)};
    if (!job.fields)
        return fail_no_memory();
    emit_title(output, data);
    output_chunks(output, threads, 1 + divide_up(data->row_count, job.per_chunk), fill_chunk, &job);
    pk_pages_free(job.fields);
    return true;
}

static size_t name_of_column(const struct table *table, size_t item,
                             struct field fields[MOST_KEY_COLUMNS]) {
    fields[0] = table->names[table->first_item + item];
    return 1;
}

const struct format format_columns = {"column", scan_rows, name_of_column, write_columns};
