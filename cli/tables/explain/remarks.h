/* Prints what the quiet stages have recorded of a table. */
#ifndef TABLES_EXPLAIN_REMARKS_H
#define TABLES_EXPLAIN_REMARKS_H

#include "tables/table.h"

/* Reports why a table could not be read, and returns false. */
bool report_fault(const struct table *table);

/* The same after read_pair(), for whichever table has the fault. */
bool report_pair_fault(const struct table tables[SIDES]);

/* Prints each doubt and note, once. */
void report_doubts(struct table *table);

/* Adds a line to the last message, unless the file is a plain list without a header. */
void explain_reading(const struct table *table);

#endif
