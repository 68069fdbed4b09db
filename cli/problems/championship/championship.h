/* Order the teams so that their names, joined, give the smallest string. A test's items are the
 * names. */
#ifndef PROBLEMS_CHAMPIONSHIP_CHAMPIONSHIP_H
#define PROBLEMS_CHAMPIONSHIP_CHAMPIONSHIP_H

#include "problems/generator.h"

/* The statement's limits. */
enum { MOST_TEAMS = 10000, LONGEST_TEAM_NAME = 20 };

static inline pk_string team_name(const struct test *test, size_t team) {
    return ((const pk_string *)test->items)[team];
}

bool validate_championship(struct strict_reader *reader);
bool judge_championship(const struct test *test, const struct entry *entry);
extern const struct shape championship_shapes[];
extern const struct planned_test championship_suite[];
extern const struct shrinker championship_shrinker;
void teach_championship(struct output *output, const struct test *test);

/* The letter, from 1, at which the repetitions of two UTF-8 names first differ; or 0 if none. */
size_t deciding_letter(pk_string a, pk_string b);

extern const struct problem problem_championship;

#endif
