/* The doubts about where a table starts, and what its header names. */
#ifndef TABLES_GUESS_HEADER_DOUBTS_H
#define TABLES_GUESS_HEADER_DOUBTS_H

#include "tables/table.h"

/* For a text that has been read. `other` is the file beside it, or NULL. */
void find_header_doubts(struct table *table, const struct table *other);

/* The first row looks like a header. Among keys that is a doubt only if the row has no partner. */
void doubt_first_row(struct table *table);

#endif
