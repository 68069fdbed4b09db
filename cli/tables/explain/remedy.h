/* Looks for options under which more keys would meet. A remedy is never a guess: the files are read
 * again with the options that it names. */
#ifndef TABLES_EXPLAIN_REMEDY_H
#define TABLES_EXPLAIN_REMEDY_H

#include "tables/join.h"

struct remedy {
    struct phrase options; /* as the user would give them; empty if there is no remedy */
    struct match_counts counts;
};

/* Whether both files have something left over that an option could bring together. */
bool may_have_near_misses(const struct join *join);

/* The options that make the most keys meet. Its `met` counts only those that are gained. */
struct remedy find_remedy(const struct join *join);

/* The same for two files that read_pair() has refused, and that --format would let it read. */
struct remedy find_readable_format(pk_context *context, struct table tables[SIDES]);

/* The column, as --group takes it, within whose values no key repeats; empty if there is none, or
 * if the files are not to be ranked. */
struct phrase find_group(const struct join *join);

#endif
