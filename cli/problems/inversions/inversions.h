/* Given the inversion table of a permutation, find that of its inverse. A test's items are the
 * table's entries, as uint32_t. */
#ifndef PROBLEMS_INVERSIONS_INVERSIONS_H
#define PROBLEMS_INVERSIONS_INVERSIONS_H

#include "problems/generator.h"

/* The statement's limit. */
enum { MOST_ENTRIES = 262144 };

bool validate_inversions(struct strict_reader *reader);
bool judge_inversions(const struct test *test, const struct entry *entry);
const char *name_mistaken_table(const struct test *test, const uint32_t *numbers);
extern const struct shape inversions_shapes[];
extern const struct planned_test inversions_suite[];
extern const struct shrinker inversions_shrinker;
void teach_inversions(struct output *output, const struct test *test);

extern const struct problem problem_inversions;

#endif
