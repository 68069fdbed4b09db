/* Scans the items of a table whose layout is known, and words what is wrong with them. */
#ifndef READING_ITEMS_H
#define READING_ITEMS_H

#include "formats/format.h"

/* Finds the items' keys unless `rules` is NULL, and their rows if those are wanted. */
bool read_items(const pk_context *context, struct table *table, const struct key_rules *rules,
                bool wants_rows);

/* Makes sure of `rows`. */
bool find_rows(const pk_context *context, struct table *table);

/* Whether some fields, read as a key, are one of the table's. */
bool has_key(struct table *table, const struct key_rules *rules, const struct field *fields,
             size_t count);

#endif
