/* The columns of delimited text. Each row is copied with its fields, byte for byte, in a new order.
 */
#include "io/fatal.h"
#include "support/pages.h"
#include "tables/formats/format.h"
#include "tables/formats/rows.h"

struct writing {
    const struct table *table;
    const struct item_order *order;
    pk_string line_end;
    size_t per_chunk;
    size_t rows;          /* to go through */
    size_t places;        /* that moving columns take */
    struct field *fields; /* a row's worth for each worker */
};

enum line_kind { DATA_ROW, NAMES_ROW, OTHER_HEADER_ROW, RULE };

/* One row on its way out. */
struct line {
    const struct writing *job;
    struct chunk *chunk;
    enum line_kind kind;
    struct dialect dialect;
    struct field *fields;
    size_t width, written;
    size_t first_item;
};

/* Separators stay where they were, which matters when they are runs of spaces. */
static void append_separator(struct line *line) {
    size_t place = line->written++;
    const char separator = separator_of(line->dialect);
    pk_string gap = {&separator, place > 0};
    if (line->dialect.delimiter == SPACE_RUNS && place > 0 && place < line->width)
        gap = between(end_of(line->fields[place - 1].raw), line->fields[place].raw.data);
    chunk_append(line->chunk, gap.data, gap.size);
}

static void append_column(struct line *line, size_t column) {
    append_separator(line);
    chunk_append(line->chunk, line->fields[column].raw.data, line->fields[column].raw.size);
}

static void append_filled_column(struct line *line, size_t place) {
    const struct item_order *order = line->job->order;
    struct arena scratch = {0};
    struct field field = plain_field(line->kind == RULE ? string_of("---") : order->fill);
    if (line->kind == NAMES_ROW)
        field = fields_of(order->fill_from, place, &scratch).fields[0];
    append_separator(line);
    append_field(line->chunk, field, &line->job->table->layout);
    end_scratch(&scratch);
}

static void append_items(struct line *line) {
    const struct item_order *order = line->job->order;
    for (size_t place = 0; place < order->count; place++) {
        uint32_t item = order->positions[place];
        if (item == PK_NONE && order->fill_from)
            append_filled_column(line, place);
        for (; item != PK_NONE; item = order->next ? order->next[item] : PK_NONE)
            append_column(line, line->first_item + item);
    }
    for (size_t i = 0; i < order->appended_count; i++)
        append_column(line, line->first_item + order->appended[i]);
}

/* Splits a whole row from `from` on, and no further than its end, whatever the file now holds.
 * Returns false if the row lacks a column that moves. A header's row may lack the rows' names. */
static bool split_line(struct line *line, pk_string text, const char *from) {
    const struct table *table = line->job->table;
    const struct layout *layout = &table->layout;
    line->fields = line->job->fields + line->chunk->worker * layout->width;
    line->width = split_row(line->dialect, from, end_of(text), line->fields, layout->width);
    bool has_first =
        line->kind == DATA_ROW || (line->kind != NAMES_ROW && line->width == layout->width);
    line->first_item = table->first_item + (has_first ? layout->header_shift : 0);
    return line->width >= line->first_item + table->count;
}

static void append_line(struct line *line, pk_string text) {
    const struct field *last = &line->fields[line->width - 1];
    chunk_append(line->chunk, text.data, (size_t)(line->fields[0].raw.data - text.data));
    for (size_t column = 0; column < line->first_item; column++)
        append_column(line, column);
    append_items(line);
    for (size_t column = line->first_item + line->job->table->count; column < line->width; column++)
        append_column(line, column);
    chunk_append(line->chunk, end_of(last->raw), (size_t)(end_of(text) - end_of(last->raw)));
}

static void end_line(const struct writing *job, pk_string text, struct chunk *chunk) {
    if (!has_line_end(job->table->layout.dialect, text))
        chunk_append(chunk, job->line_end.data, job->line_end.size);
}

/* A rule moves with the columns if it has a part for each, and is otherwise copied like any line.
 */
static void append_moved(const struct writing *job, pk_string text, enum line_kind kind,
                         struct chunk *chunk) {
    const struct layout *layout = &job->table->layout;
    struct line line = {job, chunk, kind, .dialect = layout->dialect};
    if (kind == RULE && has_byte(text, '+'))
        line.dialect.delimiter = '+';
    if (split_line(&line, text, kind == NAMES_ROW ? layout->names : text.data))
        append_line(&line, text);
    else if (kind == RULE || measure_row(line.dialect, text.data, end_of(text)).filled == 0)
        chunk_append(chunk, text.data, text.size);
    else
        fatal_input_changed(text.data);
    end_line(job, text, chunk);
}

/* The title or the footer, in which only the rules of a table that has them move. */
static void append_margin(const struct writing *job, pk_string lines, struct chunk *chunk) {
    while (lines.size > 0) {
        pk_string line = between(
            lines.data, next_line_in(job->table->layout.dialect, lines.data, end_of(lines)));
        lines = between(end_of(line), end_of(lines));
        if (job->table->layout.has_rule && is_rule(line)) {
            append_moved(job, line, RULE, chunk);
        } else {
            chunk_append(chunk, line.data, line.size);
            end_line(job, line, chunk);
        }
    }
}

static void append_header(const struct writing *job, struct chunk *chunk) {
    const struct layout *layout = &job->table->layout;
    for (const char *at = layout->header; at && at < layout->body;) {
        pk_string row = between(at, measure_row(layout->dialect, at, layout->body).next);
        at = end_of(row);
        bool has_names = layout->names >= row.data && layout->names < at;
        append_moved(job, row,
                     has_names                          ? NAMES_ROW
                     : layout->has_rule && is_rule(row) ? RULE
                                                        : OTHER_HEADER_ROW,
                     chunk);
    }
}

/* A matrix's row for a key that it lacks: the key, and then as many fields as any row has. */
static void append_filled_row(const struct writing *job, size_t place, struct chunk *chunk) {
    const struct layout *layout = &job->table->layout;
    const char separator = separator_of(layout->dialect);
    struct arena scratch = {0};
    chunk_append(chunk, &separator, is_boxed(layout));
    append_field(chunk, fields_of(job->order->fill_from, place, &scratch).fields[0], layout);
    size_t kept = layout->header_shift + job->table->first_item;
    size_t filled = kept + job->places - 1 - is_boxed(layout);
    for (size_t column = 0; column < filled + layout->width - kept - job->table->count; column++) {
        chunk_append(chunk, &separator, 1);
        if (column < filled)
            append_field(chunk, plain_field(job->order->fill), layout);
    }
    chunk_append(chunk, job->line_end.data, job->line_end.size);
    end_scratch(&scratch);
}

/* The rows of a symmetric matrix take the places that its columns do. */
static void append_place(const struct writing *job, size_t place, struct chunk *chunk) {
    const struct item_order *order = job->order;
    if (!job->table->settings->is_symmetric || place >= order->count) {
        size_t row =
            job->table->settings->is_symmetric ? order->appended[place - order->count] : place;
        append_moved(job, row_at(job->table, row), DATA_ROW, chunk);
        return;
    }
    uint32_t row = order->positions[place];
    if (row == PK_NONE && order->fill_from)
        append_filled_row(job, place, chunk);
    for (; row != PK_NONE; row = order->next ? order->next[row] : PK_NONE)
        append_moved(job, row_at(job->table, row), DATA_ROW, chunk);
}

/* The first chunk has all above the rows too, and the last all below them. */
static void fill_chunk(const void *shared, size_t index, struct chunk *chunk) {
    const struct writing *job = shared;
    const struct table *table = job->table;
    if (index == 0) {
        append_margin(job, title_of(table), chunk);
        append_header(job, chunk);
    }
    size_t end = min_size((index + 1) * job->per_chunk, job->rows);
    for (size_t row = index * job->per_chunk; row < end; row++)
        append_place(job, row, chunk);
    if (end == job->rows)
        append_margin(job, footer_of(table), chunk);
}

static bool write_columns(const pk_context *context, struct output *output,
                          const struct table *table, const struct item_order *order) {
    struct writing job = {table,
                          order,
                          line_end_of(table),
                          rows_per_chunk(table),
                          table->settings->is_symmetric ? order->count + order->appended_count
                                                        : table->row_count,
                          count_places(order),
                          pk_pages_new(MOST_WRITERS * table->layout.width, sizeof *job.fields)};
    if (!job.fields)
        return fail_no_memory();
    output_text(output, table->input->had_bom ? BYTE_ORDER_MARK : "");
    output_chunks(context, output, max_size(divide_up(job.rows, job.per_chunk), 1), fill_chunk,
                  &job);
    pk_pages_free(job.fields);
    return true;
}

static void get_name(const struct table *table, size_t item, struct arena *unused,
                     struct item_fields *fields) {
    (void)unused;
    if (table->names)
        *fields = (struct item_fields){{table->names[table->first_item + item]}, 1};
    else /* a matrix without a header, whose rows have the names */
        get_fields_in_row(&table->layout, row_at(table, item), fields);
}

const struct format format_columns = {
    .name = "text",
    .noun = "column",
    .scan = scan_rows,
    .get_fields = get_name,
    .write = write_columns,
};
