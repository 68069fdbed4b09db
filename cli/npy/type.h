/* The type of a NumPy array's entries, from its name in a .npy header. */
#ifndef NPY_TYPE_H
#define NPY_TYPE_H

#include "permkit.h"

struct npy_type {
    char name[32]; /* as the file has it, such as <i8 or <M8[ns] */
    char kind;     /* NumPy's letter: i, u and f for numbers; b, c, m, M, S, U or V */
    size_t size;   /* of an entry, in bytes */
    bool is_big_endian;
};

/* Takes the plain types, whose entries are a fixed number of bytes and refer to nothing. Returns
 * false, and reports nothing, for any other name. */
bool parse_npy_type(pk_string name, struct npy_type *type);

#endif
