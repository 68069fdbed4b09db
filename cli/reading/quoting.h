/* Guesses how quotes are escaped. */
#ifndef READING_QUOTING_H
#define READING_QUOTING_H

#include "table/table.h"

/* Finds a table's layout and scans it. */
typedef bool table_reader_fn(const pk_context *context, struct table *table);

/* Reads with doubled quotes, or with R's \" if only that splits the rows evenly. */
bool read_with_either_quotes(const pk_context *context, struct table *table, table_reader_fn *read);

#endif
