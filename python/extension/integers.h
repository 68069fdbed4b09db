/* Between NumPy's integers, of any width, byte order and strides, and the library's uint32_t. */
#ifndef PYTHON_INTEGERS_H
#define PYTHON_INTEGERS_H

#include "call.h"

/* Rows of n integers. A 1-D array is one row. */
struct integers {
    char *data;
    size_t rows, n;
    ptrdiff_t row_stride, stride;
    size_t width;
    bool is_signed, is_big_endian;
};

struct integers borrow_integers(struct call *call, PyObject *object);

/* The row itself, if the library can use it as it lies; otherwise NULL. */
uint32_t *plain_row(const struct integers *array, size_t row);

/* A number that no uint32_t holds becomes PK_NONE, which the library refuses in every place. */
pk_status load_row(pk_context *context, const struct integers *array, size_t row, uint32_t *values);

/* The array's type must hold the values. */
pk_status store_row(pk_context *context, const struct integers *array, size_t row,
                    uint32_t *values);

#endif
