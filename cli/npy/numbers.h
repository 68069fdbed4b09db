/* The numbers in a NumPy array, and results that may be one or else text. An `index` counts entries
 * in the order of the file. */
#ifndef NPY_NUMBERS_H
#define NPY_NUMBERS_H

#include "npy/array.h"

/* As read_npy_header(), for a vector or, if `most_axes` is 2, a matrix, in either order, of
 * integers or of floats of up to 64 bits. The functions below take only such an array. */
bool read_npy_numbers(const struct input *input, size_t most_axes, struct npy_array *array);

/* A vector is one column. */
static inline size_t npy_columns(const struct npy_array *array) {
    return array->shape.axes == 2 ? saturated_size(array->shape.lengths[1]) : 1;
}

static inline size_t npy_index(const struct npy_array *array, size_t row, size_t column) {
    return array->is_fortran_order ? column * (size_t)array->shape.lengths[0] + row
                                   : row * npy_columns(array) + column;
}

/* An entry of any kind. An integer beyond 2^53 is rounded. */
double npy_real(const struct npy_array *array, size_t index);

/* A number, rounded to the precision of an array of floats. */
double npy_rounded(const struct npy_array *array, double value);

/* An entry of the kind u; or of the kind i, to be cast to int64_t. */
uint64_t npy_integer(const struct npy_array *array, size_t index);

/* An entry as the file has it, for a message. */
struct phrase show_npy_entry(const struct npy_array *array, size_t index);

/* Entries at even steps, such as a row or a column. */
struct npy_run {
    const struct npy_array *array;
    size_t first, step, count;
};

/* A row of a matrix, or the whole of a vector. */
struct npy_run npy_row(const struct npy_array *array, size_t row);

/* Takes `base` off each number, as read_number_list() does. One that is negative, past the limit or
 * not whole counts as PK_NONE, for the library to refuse. */
void read_npy_values(const pk_context *context, struct npy_run run, uint32_t base,
                     uint32_t *values);

#define NPY_VALUE_TYPE "<u4"

/* Writes each value plus `base` as that type, after a header. */
void write_npy_values(const pk_context *context, struct output *output, const uint32_t *values,
                      size_t count, uint32_t base);

/* Writes each value plus `base`: as a whole .npy file if the output is named so, and otherwise as
 * write_number_list() does. No values make an empty line, or no lines if the separator ends one. */
void write_vector(const pk_context *context, struct output *output, const uint32_t *values,
                  size_t count, uint32_t base, char separator);

#endif
