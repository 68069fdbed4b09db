/* Where a header ends, and which columns its names stand for. */
#ifndef TABLES_GUESS_HEADER_H
#define TABLES_GUESS_HEADER_H

#include "tables/table.h"

/* Completes an outer layout whose delimiter is set. `names` is the header's row that has the names,
 * or NULL if there is no header. */
void place_header(const struct table *table, struct layout *layout, const char *names);

/* The same, with the first row or with none as the header. */
void place_first_row(const struct table *table, struct layout *layout, bool is_header);

#endif
