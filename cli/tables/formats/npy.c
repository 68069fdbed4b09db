/* A NumPy array. Its items are its slices along the first axis, or along the second if they are
 * columns. They are all of one size, so none needs a span. */
#include "tables/formats/format.h"

/* The header's reader reports a fault itself, since no other reading of such a file is tried. */
static bool scan_array(const pk_context *context, struct table *table, uint32_t wanted) {
    (void)context, (void)wanted;
    struct npy_array *array = &table->array;
    if (!read_npy_header(table->input, array) || !require_c_order(table->input, array))
        return false;
    const uint64_t *lengths = array->shape.lengths;
    if (array->shape.axes < 1U + has_column_items(table))
        return set_fault(table, NULL, "an array of the shape %s has no %s",
                         show_npy_shape(&array->shape).text,
                         has_column_items(table) ? "columns" : "rows");
    if (table->settings->is_symmetric && lengths[0] != lengths[1])
        return set_fault(table, NULL, "the matrix is not square: its shape is %s",
                         show_npy_shape(&array->shape).text);
    table->layout.body = array->data;
    table->layout.width = array->shape.axes > 1 ? lengths[1] : 1;
    table->row_count = lengths[has_column_items(table)];
    return check_item_count(table, table->row_count);
}

struct slices {
    const char *data;
    size_t rows, row_size, cell_size;
    const uint32_t *row_order, *column_order; /* NULL where they stay */
    size_t columns;
    size_t per_chunk;
};

static void fill_chunk(const void *shared, size_t index, struct chunk *chunk) {
    const struct slices job = *(const struct slices *)shared;
    size_t end = min_size((index + 1) * job.per_chunk, job.rows);
    for (size_t place = index * job.per_chunk; place < end; place++) {
        const char *row = job.data + (job.row_order ? job.row_order[place] : place) * job.row_size;
        if (!job.column_order)
            chunk_append(chunk, row, job.row_size);
        for (size_t column = 0; job.column_order && column < job.columns; column++)
            chunk_append(chunk, row + job.column_order[column] * job.cell_size, job.cell_size);
    }
}

static bool write_array(const pk_context *context, struct output *output, const struct table *table,
                        const struct item_order *order) {
    struct npy_array array = table->array;
    bool moves_columns = has_column_items(table);
    bool moves_rows = !moves_columns || table->settings->is_symmetric;
    uint64_t *lengths = array.shape.lengths;
    struct slices job = {.data = array.data,
                         .row_size = array.count * array.type.size / max_size(lengths[0], 1)};
    job.cell_size = job.row_size / max_size(table->layout.width, 1);
    job.row_order = moves_rows ? order->positions : NULL;
    job.column_order = moves_columns ? order->positions : NULL;
    job.rows = lengths[0] = moves_rows ? order->count : lengths[0];
    job.columns = moves_columns ? (lengths[1] = order->count) : 0;
    job.per_chunk = max_size(CHUNK_BUFFER / max_size(job.row_size, 1), 1);
    if (order->count == table->count)
        output_bytes(output, table->input->text.data,
                     (size_t)(array.data - table->input->text.data));
    else
        write_npy_header(output, array.type.name, &array.shape);
    if (job.row_size > 0)
        output_chunks(output, pk_context_threads(context), divide_up(job.rows, job.per_chunk),
                      fill_chunk, &job);
    return true;
}

const struct format format_npy = {
    .name = "npy",
    .noun = "row",
    .start = "\x93NUMPY",
    .scan = scan_array,
    .write = write_array,
};
