/* What stays in place while columns move: the leading columns, and the title. */
#ifndef TABLES_GUESS_KEPT_COLUMNS_H
#define TABLES_GUESS_KEPT_COLUMNS_H

#include "tables/table.h"

/* Takes more leading columns out of the items. */
void set_aside(struct table *table, size_t count);
bool keep_through(struct table *table, struct column_choice choice);

/* Does so in one or both tables, as --keep says or by their first columns' names. */
bool set_aside_kept_columns(struct table tables[SIDES]);

/* A title's cells may be labels of the columns below them. */
void doubt_labels_in_title(struct table *table);

/* Tells the last fault or doubt how to make the title's line at `row` move, or stay. */
bool advise_header_rows(struct table *table, const char *row);

#endif
