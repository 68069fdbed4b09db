/* The keys of two joined files, each with its row in either file, group by group. */
#ifndef RANKINGS_PAIRS_H
#define RANKINGS_PAIRS_H

#include "tables/join.h"

struct row_pair {
    uint32_t rows[SIDES]; /* PK_NONE in a file that lacks the key */
};

/* Groups, and the keys in each, come in REF's order. Those that only DATA has follow. */
struct row_pairs {
    struct row_pair *pairs;
    size_t count, group_count;
    size_t *starts; /* of each group, and then `count` */
};

/* If `has_groups`, the first part of each key is its group; otherwise all are one group. Free the
 * pairs even after a failure. */
bool pair_rows(const struct join *join, bool has_groups, struct row_pairs *pairs);
void row_pairs_free(struct row_pairs *pairs);

/* The first file that has the key. */
static inline enum side owner_of(struct row_pair pair) {
    return pair.rows[REF] != PK_NONE ? REF : DATA;
}

#endif
