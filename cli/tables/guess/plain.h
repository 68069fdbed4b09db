/* A file that nothing confirms must earn its silence. It is plain if every line is a row or has
 * been declared, and its first and last rows are like the others. */
#ifndef TABLES_GUESS_PLAIN_H
#define TABLES_GUESS_PLAIN_H

#include "tables/table.h"

/* For an unread file: fails if its lines are surely no items. */
bool refuse_one_json_value(struct table *table);

/* The rest are for a text whose rows have been found. */

/* Whether it has a header, or a first row with numbers that gives no cause for doubt. */
bool has_certain_top(pk_context *context, struct table *table);

/* Records what is not plain about the first row. */
void doubt_top(pk_context *context, struct table *table);

/* Where the last rows start, if they are unlike a table above them; otherwise NULL. `suspect` is
 * where they would by their looks, or NULL. */
const char *find_unlike_bottom(const pk_context *context, const struct table *table,
                               const char *suspect);

void note_outer_blank_lines(struct table *table);

/* Records a row that may be a comment. This one serves any file whose every row counts. */
void doubt_comments(const pk_context *context, struct table *table);

#endif
