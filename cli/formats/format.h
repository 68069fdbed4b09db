/* The kinds of item that a file can hold, behind one interface. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "io/output.h"
#include "keys/keys.h"
#include "table/table.h"

/* The order in which to write a table's items. */
struct item_order {
    const uint32_t *positions; /* an item, or PK_NONE, for each place */
    size_t count;
    const uint32_t *next;          /* if not NULL, each item brings its chain with it */
    const struct table *fill_from; /* whose key stands in an empty place; NULL leaves it out */
    const uint32_t *appended;      /* items that follow all the places */
    size_t appended_count;
};

struct format {
    const char *noun; /* "row" */
    /* Finds the items of a table whose layout is known: their keys unless `recipe` is NULL, and
     * their rows if those are wanted. Prints nothing. */
    bool (*scan)(const pk_context *context, struct table *table, const struct key_recipe *recipe,
                 bool wants_rows);
    /* The fields of an item's key, as written; returns their number. Needs `rows`. */
    size_t (*key_fields)(const struct table *table, size_t item,
                         struct field fields[MOST_KEY_COLUMNS]);
    /* Writes the whole file, with its items in a new order. */
    bool (*write)(const pk_context *context, struct output *output, const struct table *table,
                  const struct item_order *order);
};

extern const struct format format_rows, format_columns;

static inline size_t key_fields(const struct table *table, size_t item,
                                struct field fields[MOST_KEY_COLUMNS]) {
    return table->layout.format->key_fields(table, item, fields);
}

#endif
