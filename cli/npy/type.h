/* The type of a NumPy array's entries. */
#ifndef NPY_TYPE_H
#define NPY_TYPE_H

#include "io/input_text.h"

struct npy_type {
    pk_string name; /* as the file has it: <i8, <M8[ns], or a record's list of fields */
    char kind;      /* NumPy's letter: i, u and f for numbers; b, c, m, M, S, U or V */
    size_t size;    /* of an entry, in bytes */
    bool is_big_endian;
    bool is_record; /* of the kind V; only its size is known */
};

/* Reads a header's descr. Takes every type whose entries have one size and refer to nothing. */
bool read_npy_type(const struct input *input, pk_string literal, struct npy_type *type);

#endif
