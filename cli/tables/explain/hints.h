/* Why keys that should meet do not. */
#ifndef TABLES_EXPLAIN_HINTS_H
#define TABLES_EXPLAIN_HINTS_H

#include "tables/explain/trial.h"

/* Whether both files have something left over that an option could bring together. */
bool may_have_near_misses(const struct join *join);

/* The options that make the most keys meet. Its `met` counts only those that are gained. */
struct remedy find_remedy(const struct join *join);

/* Adds to the last message how the files were read, the remedy, and any other likely cause. */
void explain_hints(const struct join *join, const struct remedy *remedy);

#endif
