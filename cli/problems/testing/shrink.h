/* Looks for the smallest test on which a solution fails in the same way. */
#ifndef PROBLEMS_TESTING_SHRINK_H
#define PROBLEMS_TESTING_SHRINK_H

#include "problems/testing/trial.h"

/* A test, and what a solution has made of it. All zeros is an empty one, and it must stay where it
 * is. */
struct failure {
    struct test_file files[2]; /* the test, and room for one that may be smaller */
    size_t current;
    struct outcome outcome;
};

static inline struct test_file *failing_test(struct failure *failure) {
    return &failure->files[failure->current];
}

/* Takes up to ten seconds, and the time of one more run. Fails only if permkit does. */
bool shrink_failure(const struct session *session, const struct solution *solution,
                    struct failure *failure);

bool close_failure(struct failure *failure);

#endif
