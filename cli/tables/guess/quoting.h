/* Guesses how quotes are escaped. */
#ifndef TABLES_GUESS_QUOTING_H
#define TABLES_GUESS_QUOTING_H

#include "tables/table.h"

/* Finds a table's layout and scans it. */
typedef bool table_reader_fn(const pk_context *context, struct table *table);

/* Reads with doubled quotes, or with R's \" if only that splits the rows evenly. */
bool read_with_either_quotes(const pk_context *context, struct table *table, table_reader_fn *read);

#endif
