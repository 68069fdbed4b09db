/* Decides whether a text is a list or a table, and with that its delimiter, header and key columns.
 */
#ifndef TABLES_GUESS_LAYOUT_H
#define TABLES_GUESS_LAYOUT_H

#include "tables/table.h"

/* The file as a list, with one key on each line. */
struct layout list_layout(struct table *table);

/* The file as a table if it splits at all, and otherwise as a list; without key columns. */
struct layout split_layout(const struct table *table);

/* For a file without a key: whichever of those two is likelier. */
struct layout likeliest_layout(struct table *table);

/* Sets the layout to the file as its settings describe it, with a key in each row. */
bool find_layout(struct table *table);

/* Reads a file again as a list if the keys of the other show it to be one. Returns whether it has
 * been read, now or before. */
bool reconsider_as_list(pk_context *context, struct table *table, bool was_read,
                        const struct table *other);

#endif
