/* Guesses one file's layout: its title, header, delimiter and key columns. */
#ifndef TABLES_GUESS_LAYOUT_H
#define TABLES_GUESS_LAYOUT_H

#include "tables/table.h"

/* The file as a list, with one key on each line. */
struct layout list_layout(struct table *table);

/* The file as a table if it splits at all, and otherwise as a list; without key columns. */
struct layout split_layout(const struct table *table);

/* Sets the layout to the file as its settings describe it, with a key in each row. */
bool find_layout(struct table *table);

#endif
