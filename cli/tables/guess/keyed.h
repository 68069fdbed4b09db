/* Reads one file whose keys are in its rows. */
#ifndef TABLES_GUESS_KEYED_H
#define TABLES_GUESS_KEYED_H

#include "tables/table.h"

/* As its settings describe it. It keeps its rows too if they are to be copied. */
bool read_keyed(const pk_context *context, struct table *table);

/* Reads it again if the keys of the other file show a guess to be wrong. `was_read` is what
 * read_keyed() returned; this returns the same for the final reading. */
bool reconsider_keyed(pk_context *context, struct table *table, bool was_read,
                      const struct table *other);

#endif
