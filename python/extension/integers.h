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

/* Neighbouring rows of an array. The library's values for them lie end to end. */
struct rows {
    const struct integers *array;
    size_t first, count;
};

/* The rows themselves, if the library can use them as they lie; otherwise NULL. */
uint32_t *plain_rows(struct rows rows);

/* The memory of rows that are yet to be stored, if it can hold their values twice; otherwise NULL.
 */
uint32_t *room_in_rows(struct rows rows);

/* A number that no uint32_t holds becomes PK_NONE, which the library refuses in every place. */
pk_status load_rows(pk_context *context, struct rows rows, uint32_t *values);

/* The array's type must hold the values. */
pk_status store_rows(pk_context *context, struct rows rows, uint32_t *values);

#endif
