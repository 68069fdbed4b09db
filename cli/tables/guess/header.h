/* Where a header is, where it ends, and which columns its names stand for. */
#ifndef TABLES_GUESS_HEADER_H
#define TABLES_GUESS_HEADER_H

#include "tables/table.h"

/* A spreadsheet pads a title to the table's width ("Samples,,,"); R leaves a first name empty. */
static inline bool is_more_than_a_title(struct row_shape row) {
    return row.filled > 1 || (row.width == 2 && !row.ends_empty);
}

/* Completes an outer layout whose delimiter is set, with its first row or with none as the header.
 */
void place_first_row(const struct table *table, struct layout *layout, bool is_header);

/* How much of what the header is known to hold is in the row at `at`, read in this dialect; 0 if it
 * cannot be the header. */
typedef size_t header_test_fn(void *wanted, struct dialect dialect, const char *at,
                              const char *end);

/* Finds a header below a title of unknown length, and the delimiter with it, and sets `*layout` to
 * that table. If no row passes the test, it returns false, and sets an outer layout. */
bool search_for_header(const struct table *table, struct layout *layout, header_test_fn *test,
                       void *wanted);

/* The same, for the first row that looks like the top of a table. */
bool search_for_any_header(const struct table *table, struct layout *layout);

/* The first line above the header, from `from` on, that is as full as it; NULL if there is none. */
const char *find_row_as_full(const struct layout *layout, const char *from);

/* Takes the first such line that is no comment as the header instead. False if there is none. */
bool raise_header(const struct table *table, struct layout *layout);

/* Whether the row at `at` has a field with this name: exactly, or else as a loose_name(). */
bool holds_name(struct table *table, pk_string name, struct dialect dialect, const char *at,
                const char *end);

/* A header_test_fn: 1 if the row has every column that the table's settings name. */
size_t holds_column_names(void *table, struct dialect dialect, const char *at, const char *end);

#endif
