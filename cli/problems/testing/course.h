/* The tests of a session, in the order in which they are run: the suite's from the smallest, and
 * then those of --stress. */
#ifndef PROBLEMS_TESTING_COURSE_H
#define PROBLEMS_TESTING_COURSE_H

#include "problems/testing/trial.h"

size_t count_suite_tests(const struct session *session);

static inline uint64_t count_tests(const struct session *session) {
    return count_suite_tests(session) + session->stress;
}

struct phrase name_of_test(const struct session *session, uint64_t place);

/* Writes and solves it. */
bool prepare_test(const struct session *session, uint64_t place, struct test_file *file);

#endif
