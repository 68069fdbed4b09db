/* A file alone must earn its silence. It is plain if every line is a row or has been declared, and
 * its first and last rows are like the others. */
#ifndef TABLES_GUESS_PLAIN_H
#define TABLES_GUESS_PLAIN_H

#include "tables/table.h"

/* For an unread file: fails if its lines are surely no items. */
bool refuse_one_json_value(struct table *table);

/* The rest are for a text whose rows have been found. */

/* Records all that is not plain. A first row of words needs no other evidence to be doubted, unless
 * the count of another file `vouches` for it. */
void doubt_unless_plain(pk_context *context, struct table *table, bool vouches);

bool has_number_in_first_row(const struct table *table);

/* Whether the first row has the numbers of the others, or recurs among them. */
bool is_first_row_usual(const struct table *table);

#endif
