/* The array in a NumPy .npy file, as its header describes it: a magic string, a version, a length,
 * and a Python dictionary. */
#ifndef NPY_ARRAY_H
#define NPY_ARRAY_H

#include "io/input.h"
#include "io/output.h"
#include "npy/literal.h"
#include "npy/type.h"

/* An array inside an input. */
struct npy_array {
    struct npy_type type;
    struct npy_shape shape;
    bool is_fortran_order; /* false wherever the two orders are the same, as in a vector */
    uint8_t version;       /* of the file format: 1, 2 or 3 */
    size_t count;          /* of entries */
    const char *data;      /* at any alignment */
};

bool is_npy(pk_string bytes);
bool is_npy_name(const char *path); /* false for NULL */

/* For the readers that take only text: fails, saying what to do, if the input is a .npy file. */
bool refuse_npy(const struct input *input);

/* Takes versions 1 to 3, any shape, either order, and records. Fails unless the rest of the input
 * is exactly the array declared, and its first axis is within the limit on items. */
bool read_npy_header(const struct input *input, struct npy_array *array);

/* As Python writes it: (), (5,) or (2, 3). */
struct phrase show_npy_shape(const struct npy_shape *shape);

/* Byte for byte as numpy.save() writes it. */
void write_npy_header_of(struct output *output, const struct npy_array *array);

/* The same for a new array, of a plain type and in C order. */
void write_npy_header(struct output *output, const char *type_name, const struct npy_shape *shape);

#endif
