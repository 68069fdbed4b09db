/* Records where a second reading is plausible and would change the result, and which option
 * decides. */
#ifndef TABLES_GUESS_DOUBTS_H
#define TABLES_GUESS_DOUBTS_H

#include "tables/table.h"

/* For a table that has been read. `other` is the file beside it, or NULL. The footer of a file
 * alone is left to plain.c. */
void find_doubts(struct table *table, const struct table *other);

/* The first row looks like a header. */
void doubt_header(struct table *table);

/* The first row may belong to the header; `why` follows "this". */
void doubt_row_below_header(struct table *table, const char *why);

/* A blank line has been left out. Unless it `may_be_item`, that is only worth a note. */
void remark_on_blank_line(struct table *table, const char *line, bool may_be_item);

/* The rows from `footer` on look like one. */
void doubt_footer(struct table *table, const char *footer);

#endif
