/* What the library can do to one row of an array, by name. */
#ifndef PYTHON_OPERATIONS_H
#define PYTHON_OPERATIONS_H

#include "permkit.h"

struct row {
    const uint32_t *first, *second;
    size_t n;
    int64_t setting;
    void *out;
    size_t out_size; /* in bytes */
};

struct operation {
    const char *name;
    /* One of these two is set. */
    pk_status (*convert)(pk_context *context, const uint32_t *in, size_t n, uint32_t *out);
    pk_status (*run)(pk_context *context, const struct row *row);
    bool takes_second;
    /* Its output is bytes for Python to decode, and not n values in the caller's integer type. */
    bool gives_record;
};

/* NULL if there is none. */
const struct operation *find_operation(const char *name);

#endif
