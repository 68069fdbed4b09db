/* The array in a NumPy .npy file, as its header describes it: a magic string, a version, a length,
 * and a Python dictionary. */
#ifndef NPY_ARRAY_H
#define NPY_ARRAY_H

#include "io/input.h"
#include "io/output.h"

struct npy_type {
    char name[32]; /* as the file has it, such as <i8 or <M8[ns] */
    char kind;     /* NumPy's letter: i, u and f for numbers; b, c, m, M, S, U or V */
    size_t size;   /* of an entry, in bytes */
    bool is_big_endian;
};

enum { NPY_MOST_AXES = 64 };

struct npy_shape {
    size_t axes;
    uint64_t lengths[NPY_MOST_AXES];
};

/* An array inside an input. */
struct npy_array {
    struct npy_type type;
    struct npy_shape shape;
    bool is_fortran_order; /* false wherever the two orders are the same, as in a vector */
    size_t count;          /* of entries */
    const char *data;      /* at any alignment */
};

bool is_npy(pk_string bytes);
bool is_npy_name(const char *path); /* false for NULL */

/* For the readers that take only text: fails, saying what to do, if the input is a .npy file. */
bool refuse_npy(const struct input *input);

/* Takes versions 1 to 3, any shape and any plain type. Fails unless the rest of the input is
 * exactly the array declared, and its first axis is within the limit on items. */
bool read_npy_header(const struct input *input, struct npy_array *array);

/* Fails unless each row is one run of bytes. */
bool require_c_order(const struct input *input, const struct npy_array *array);

/* As Python writes it: (), (5,) or (2, 3). */
struct phrase show_npy_shape(const struct npy_shape *shape);

/* For an array in C order, byte for byte as numpy.save() writes it. */
void write_npy_header(struct output *output, const char *type_name, const struct npy_shape *shape);

#endif
