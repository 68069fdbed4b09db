/* Tables whose items are their columns, and whose keys are the names in their header. The leading
 * columns and the title stay in place. */
#ifndef TABLES_GUESS_COLUMN_ITEMS_H
#define TABLES_GUESS_COLUMN_ITEMS_H

#include "tables/table.h"

/* For a file alone, whose columns are known by their place. Finds its rows too. */
bool read_columns_by_place(pk_context *context, struct table *table);

/* For two files, one or both of which are such tables. */
bool read_pair_with_columns(pk_context *context, struct table tables[SIDES]);

#endif
