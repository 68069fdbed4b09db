/* A matrix whose rows and columns are the same items. */
#ifndef TABLES_GUESS_SYMMETRY_H
#define TABLES_GUESS_SYMMETRY_H

#include "tables/table.h"

/* Fails unless a table of columns, with its rows found, is square and has the same names on both
 * sides. */
bool check_symmetry(struct table *table);

#endif
