/* All guessing: from a file's bytes and settings to its layout, its items and the doubts about
 * them. Nothing here prints. After a failure the table holds the fault, and must still be cleared.
 */
#ifndef READING_READING_H
#define READING_READING_H

#include "table/table.h"

/* Reads two tables whose `input` and `settings` are set, since each can settle the other. */
bool read_pair(pk_context *context, struct table tables[ROLES], const struct key_rules *rules);

/* Reads the rows in the likeliest way, without blank ones. */
bool read_without_keys(const pk_context *context, struct table *table);

/* Takes another reading if only that gives `count` rows, and records the doubts. Returns false, and
 * leaves the table alone, if none does. */
bool fit_to_count(const pk_context *context, struct table *table, size_t count);

#endif
