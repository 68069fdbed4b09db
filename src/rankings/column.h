/* The caller's columns, as keys that sort. */
#ifndef RANKINGS_COLUMN_H
#define RANKINGS_COLUMN_H

#include "permkit.h"
#include "rankings/key_sort.h"

bool pk_column_is_valid(const pk_column *column, size_t n);

/* Fills `loaded` with all n items: first the `*count` that have a number, with a key that orders as
 * it does, then the others; both kinds in input order. Nothing after this reads the column, so
 * a thread that changes it can do no harm. Returns PK_OK or PK_CANCELLED. */
pk_status pk_load_column(const pk_context *context, const pk_column *column, size_t n,
                         struct keyed_items loaded, uint32_t *spare, size_t *count);

#endif
