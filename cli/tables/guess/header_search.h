/* Finds a header below a title of unknown length, and the delimiter with it. */
#ifndef TABLES_GUESS_HEADER_SEARCH_H
#define TABLES_GUESS_HEADER_SEARCH_H

#include "tables/table.h"

/* How much of what the header is known to hold is in the row at `at`, read in this dialect; 0 if it
 * cannot be the header. */
typedef size_t header_test_fn(void *wanted, struct dialect dialect, const char *at,
                              const char *end);

/* Sets `*layout` to the table under the row that is found. If no row passes the test, it returns
 * false, and sets an outer layout. */
bool search_for_header(const struct table *table, struct layout *layout, header_test_fn *test,
                       void *wanted);

/* The same, for the first row that looks like the top of a table. */
bool search_for_any_header(const struct table *table, struct layout *layout);

#endif
