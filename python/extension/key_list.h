/* A KeyList of permkit/_key_list.py, as the library's pk_keys. */
#ifndef PYTHON_KEY_LIST_H
#define PYTHON_KEY_LIST_H

#include "call.h"

#define NULL_KEY ((pk_string){NULL, PK_NULL_KEY})

/* `parts` is (layout, count, entries, buffers, validity, validity_offset). PK_KEYS_CALLBACK stands
 * for a table: an array of pk_string that may hold NULL_KEY. */
pk_keys borrow_keys(struct call *call, PyObject *parts);

/* Writes the table of keys in one of Arrow's layouts. False if a key leaves its buffer. */
bool tabulate_keys(const pk_keys *keys, pk_string *table);

#endif
