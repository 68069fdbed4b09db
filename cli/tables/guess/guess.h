/* All guessing: from a file's bytes and settings to its layout, its items and the doubts about
 * them. Nothing here prints. A table starts with its input, settings and budget. After a failure it
 * holds the fault, and must still be cleared. */
#ifndef TABLES_GUESS_GUESS_H
#define TABLES_GUESS_GUESS_H

#include "tables/table.h"

/* Reads two files together, since each can settle how to read the other. */
bool read_pair(pk_context *context, struct table tables[SIDES]);

/* Reads one file by its key, or without one in the likeliest way, and finds its rows. */
bool read_alone(pk_context *context, struct table *table);

/* For a file that was read alone without a key: takes another reading if only that gives `count`
 * items. Returns false, and leaves the table as it was, if none does. */
bool fit_to_count(const pk_context *context, struct table *table, size_t count);

#endif
