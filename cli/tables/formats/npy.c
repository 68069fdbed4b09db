/* A NumPy array. Its items are its slices along the first axis, or along the second if they are
 * columns. They are all of one size, so none needs a span. */
#include "tables/formats/format.h"

/* The header's reader reports a fault itself, since no other reading of such a file is tried. */
static bool scan_array(const pk_context *context, struct table *table, uint32_t wanted) {
    (void)context, (void)wanted;
    struct npy_array *array = &table->array;
    if (!read_npy_header(table->input, array))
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

/* In either order, the data is a series of lines, each of `length` cells along the fastest axis
 * that moves. If two axes move, the lines come in squares, and move within those as the cells do.
 */
struct cells {
    const char *data;
    size_t cell_size, length;
    const uint32_t *positions;
    size_t count; /* of positions, and so the length of a line of the result */
    bool moves_lines;
    size_t total, per_chunk; /* cells of the result */
};

enum { LOOKAHEAD = 24 };

/* The chunk has room for them. */
PK_INLINE void gather(struct chunk *chunk, const char *cells, size_t size,
                      const uint32_t *positions, size_t count) {
    char *out = chunk->next;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count)
            __builtin_prefetch(cells + positions[i + LOOKAHEAD] * size);
        memcpy(out + i * size, cells + positions[i] * size, size);
    }
    chunk->next += count * size;
}

/* A fixed size needs no call for each cell. */
static void append_cells(struct chunk *chunk, const char *cells, size_t size,
                         const uint32_t *positions, size_t count) {
    if (size > CHUNK_BUFFER) /* it is alone in its chunk */
        chunk_append(chunk, cells + *positions * size, size);
    else if (size == 4)
        gather(chunk, cells, 4, positions, count);
    else if (size == 8)
        gather(chunk, cells, 8, positions, count);
    else
        gather(chunk, cells, size, positions, count);
}

static void fill_chunk(const void *shared, size_t index, struct chunk *chunk) {
    const struct cells job = *(const struct cells *)shared;
    const size_t first = index * job.per_chunk;
    size_t left = min_size(job.per_chunk, job.total - first);
    for (size_t line = first / job.count, place = first % job.count; left > 0; line++, place = 0) {
        size_t source = job.moves_lines
                            ? line / job.count * job.length + job.positions[line % job.count]
                            : line;
        const char *cells = job.data + source * job.length * job.cell_size;
        const size_t count = min_size(job.count - place, left);
        append_cells(chunk, cells, job.cell_size, job.positions + place, count);
        left -= count;
    }
}

/* The bytes from one index of an axis to the next. */
static size_t stride_of(const struct npy_array *array, size_t axis) {
    size_t stride = array->type.size;
    for (size_t other = 0; other < array->shape.axes; other++)
        if (array->is_fortran_order ? other < axis : other > axis)
            stride *= array->shape.lengths[other];
    return stride;
}

/* For an array that has some bytes. */
static struct cells cells_of(const struct table *table, const struct item_order *order) {
    const struct npy_array *array = &table->array;
    const bool is_symmetric = table->settings->is_symmetric;
    const size_t axis = is_symmetric ? !array->is_fortran_order : has_column_items(table);
    struct cells job = {.data = array->data,
                        .cell_size = stride_of(array, axis),
                        .length = array->shape.lengths[axis],
                        .positions = order->positions,
                        .count = order->count,
                        .moves_lines = is_symmetric};
    size_t lines = array->count * array->type.size / job.cell_size / job.length;
    job.total = (is_symmetric ? lines / job.length * job.count : lines) * job.count;
    job.per_chunk = max_size(CHUNK_BUFFER / job.cell_size, 1);
    return job;
}

/* The file's own header serves unless the shape changes. */
static void write_header(struct output *output, const struct table *table, size_t count) {
    struct npy_array array = table->array;
    if (count == table->count) {
        output_bytes(output, table->input->text.data,
                     (size_t)(array.data - table->input->text.data));
        return;
    }
    array.shape.lengths[has_column_items(table)] = count;
    if (table->settings->is_symmetric)
        array.shape.lengths[0] = count;
    write_npy_header_of(output, &array);
}

static bool write_array(const pk_context *context, struct output *output, const struct table *table,
                        const struct item_order *order) {
    write_header(output, table, order->count);
    if (table->array.count == 0 || table->array.type.size == 0 || order->count == 0)
        return true;
    const struct cells job = cells_of(table, order);
    output_chunks(context, output, divide_up(job.total, job.per_chunk), fill_chunk, &job);
    return true;
}

const struct format format_npy = {
    .name = "npy",
    .noun = "row",
    .start = "\x93NUMPY",
    .scan = scan_array,
    .write = write_array,
};
