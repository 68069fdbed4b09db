/* Finds a header below a title of unknown length, and the delimiter with it. */
#ifndef READING_HEADER_SEARCH_H
#define READING_HEADER_SEARCH_H

#include "table/table.h"

/* Whether the row at `at`, read in this dialect, holds what the header is known to hold. */
typedef bool header_test_fn(void *wanted, struct dialect dialect, const char *at, const char *end);

/* Places the header in an empty layout; false if no row passes the test. `delimiter` may be 0. */
bool search_for_header(struct layout *layout, char delimiter, header_test_fn *test, void *wanted);

/* The same, for the first row that looks like the top of a table. */
bool search_for_any_header(struct layout *layout, char delimiter);

#endif
