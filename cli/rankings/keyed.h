/* Rankings from two joined files of keys. A file is ranked by the column that follows its key in
 * its settings, or without one by the order of its rows. */
#ifndef RANKINGS_KEYED_H
#define RANKINGS_KEYED_H

#include "rankings/pairs.h"
#include "rankings/rankings.h"
#include "rankings/scores.h"

struct score_settings {
    enum decimal_mark mark;
    bool is_lowest_first;
};

struct keyed_files {
    struct join *join;
    struct scores scores[SIDES]; /* without values, for a file that has none */
    struct row_pairs pairs;
};

/* Reads the scores, and sorts the keys into groups. Free the files even after a failure. */
bool read_keyed_files(struct join *join, const struct score_settings settings[SIDES],
                      bool has_groups, struct keyed_files *files);
void keyed_files_free(struct keyed_files *files);

/* The keys that lack a score in a file that has them. */
size_t count_unscored(const struct keyed_files *files);

/* Without groups, all is group 0, and its item i is row i of REF. Free the rankings even after a
 * failure. */
bool rank_group(const struct keyed_files *files, size_t group, struct rankings *rankings);

/* As its first row has it. */
bool name_group(struct keyed_files *files, size_t group, pk_string *name);

#endif
