/* Records where a second reading is plausible and would change the result, and which option
 * decides. */
#ifndef TABLES_GUESS_DOUBTS_H
#define TABLES_GUESS_DOUBTS_H

#include "tables/table.h"

/* For a table that has been read. `other` is the file beside it, or NULL. */
void find_doubts(struct table *table, const struct table *other);

/* The rows from `footer` on look like one. */
void doubt_footer(struct table *table, const char *footer);

#endif
