/* Finds columns by name: exactly, or else ignoring case, outer space and a leading '#'. */
#ifndef READING_COLUMN_NAMES_H
#define READING_COLUMN_NAMES_H

#include "table/table.h"

/* Whether the row at `at` holds every name of the table's key. */
bool holds_key_names(void *table, struct dialect dialect, const char *at, const char *end);

/* Sets `*column`, from 0, to the one column that a choice means. */
bool resolve_column(struct table *table, struct column_choice choice, size_t *column);

#endif
