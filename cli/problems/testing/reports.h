/* How a solution has done: in words for its author, or as a row of marks. */
#ifndef PROBLEMS_TESTING_REPORTS_H
#define PROBLEMS_TESTING_REPORTS_H

#include "problems/testing/shrink.h"

struct grade {
    const struct solution *solution;
    struct outcome outcome; /* of its first failure, if it has one */
    uint64_t passed, tests;
    double seconds, megabytes; /* the greatest; NaN if it never ran, or the system does not tell */
    struct phrase failed_test; /* empty if there is none */
    uint64_t failed_place;
    pk_string smallest; /* its data is NULL unless a test has been shrunk */
};

void write_test_line(struct output *output, const char *test, const struct outcome *outcome);

/* For an accepted solution that fails in another layout. Without an output, it is a note. */
void remark_on_layout(struct output *output, const char *layout, const struct outcome *outcome);

/* `failure` is looked at only if the grade has a smallest test. */
void write_report(struct output *output, const struct grade *grade, const struct failure *failure);

void write_grade_headings(struct output *output);
void write_grade(struct output *output, const struct grade *grade, bool as_json);

#endif
