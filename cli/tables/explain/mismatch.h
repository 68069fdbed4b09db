/* What to say when the keys of two files do not pair off. */
#ifndef TABLES_EXPLAIN_MISMATCH_H
#define TABLES_EXPLAIN_MISMATCH_H

#include "tables/join.h"

/* Reports every kind of fault that the policy forbids, with the first few keys, and hints. Needs
 * both tables' rows. */
void report_mismatch(const struct join *join);

/* Adds to the fault of read_pair() any other way to find the items that may mend it. */
void hint_at_reading(pk_context *context, struct table tables[SIDES]);

/* Counts what the policy has left out or filled in. */
void note_what_was_allowed(const struct join *join);

/* Warns where the policy may be hiding a wrong reading. */
void warn_of_what_was_allowed(const struct join *join);

#endif
