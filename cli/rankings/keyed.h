/* Rankings from two joined files of keys. A file is ranked by its score, which is the last column
 * that its settings ask for, or without one by the order of its rows. */
#ifndef RANKINGS_KEYED_H
#define RANKINGS_KEYED_H

#include "rankings/rankings.h"
#include "rankings/scores.h"
#include "tables/join.h"

/* One key. */
struct row_pair {
    uint32_t rows[SIDES]; /* PK_NONE in a file that lacks the key */
};

/* Groups, and the keys in each, come in REF's order. Those that only DATA has follow. */
struct row_pairs {
    struct row_pair *pairs;
    size_t count, group_count;
    size_t *starts; /* of each group, and then `count` */
};

struct keyed_files {
    const struct join *join;
    struct scores scores[SIDES]; /* without values, for a file that has none */
    struct row_pairs pairs;
};

/* Reads the scores, and sorts the keys into groups by their first parts, if they have groups. Free
 * the files even after a failure. */
bool score_and_pair(const struct join *join, struct keyed_files *files);
void keyed_files_free(struct keyed_files *files);

/* The keys that lack a score in a file that has them. */
size_t count_unscored(const struct keyed_files *files);

/* Without groups, all is group 0, and its item i is row i of REF. Free the rankings even after a
 * failure. */
bool rank_group(const struct keyed_files *files, size_t group, struct rankings *rankings);

/* As its first row has it. */
bool name_group(const struct keyed_files *files, size_t group, pk_string *name);

#endif
