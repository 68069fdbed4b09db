/* Tables whose items are their columns, and whose keys are the names in their header. */
#ifndef TABLES_GUESS_COLUMNS_H
#define TABLES_GUESS_COLUMNS_H

#include "tables/table.h"

/* Finds the header by the keys of the `other` file (NULL: by its looks alone), and takes all its
 * names as items. */
bool read_column_keys(pk_context *context, struct table *table, const struct table *other);

/* For a file alone, whose columns are known by their place. Finds its rows too. */
bool read_columns_by_place(pk_context *context, struct table *table);

#endif
