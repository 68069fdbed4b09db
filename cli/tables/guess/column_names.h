/* Finds columns by name: exactly, or else ignoring case, outer space and a leading '#'. */
#ifndef TABLES_GUESS_COLUMN_NAMES_H
#define TABLES_GUESS_COLUMN_NAMES_H

#include "tables/table.h"

/* Whether the row at `at` has a field with this name. */
bool holds_name(struct table *table, pk_string name, struct dialect dialect, const char *at,
                const char *end);

/* A header_test_fn: 1 if the row has every column that the table's settings name. */
size_t holds_column_names(void *table, struct dialect dialect, const char *at, const char *end);

/* Sets `*column`, from 0, to the one column that a choice means. */
bool resolve_column(struct table *table, struct column_choice choice, size_t *column);

#endif
