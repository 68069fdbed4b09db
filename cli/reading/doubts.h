/* Records where a second reading is plausible and would change the result, and which option
 * decides. */
#ifndef READING_DOUBTS_H
#define READING_DOUBTS_H

#include "table/table.h"

/* For a table that has been read. `other` is the file beside it, or NULL. */
void find_doubts(struct table *table, const struct table *other);

/* The first row looks like a header. Among keys that is a doubt only if the row has no partner. */
void doubt_first_row(struct table *table);

/* The rows from `footer` on look like one. */
void doubt_footer(struct table *table, const char *footer);



#endif
