/* Builds solutions, and tries them on one test. Needs an open workshop. */
#ifndef PROBLEMS_TESTING_TRIAL_H
#define PROBLEMS_TESTING_TRIAL_H

#include "problems/generator.h"
#include "problems/testing/solution.h"

enum mark {
    MARK_ACCEPTED,
    MARK_WRONG_ANSWER,
    MARK_WRONG_FORMAT,
    MARK_TIME_LIMIT,
    MARK_MEMORY_LIMIT,
    MARK_CRASH,
    MARK_COMPILE_ERROR,
};

/* "wrong-answer" */
const char *name_of_mark(enum mark mark);

static inline bool is_limit(enum mark mark) {
    return mark == MARK_TIME_LIMIT || mark == MARK_MEMORY_LIMIT;
}

struct outcome {
    enum mark mark;
    struct phrase reason; /* one line that is safe to show; empty if accepted */
    double seconds, megabytes;
    struct excerpt_of_stream output, errors;
};

/* What all the runs of a call share. */
struct session {
    pk_context *context;
    struct suite suite;
    uint64_t stress; /* tests after the suite's */
    struct solution_settings settings;
};

/* A test in a file of the workshop, with its answer. It must stay where it is. */
struct test_file {
    struct path path;
    struct output output; /* while it is being written */
    struct input input;
    struct test test;
    bool is_open;
};

/* All zeros is a closed one. Closes it, and opens `output` on a file of this name. */
bool begin_test_file(struct test_file *file, const char *name);

/* Ends the writing, and solves the test if that went well. */
bool finish_test_file(const struct session *session, struct test_file *file, bool is_written);

/* Fails if the file has changed meanwhile. */
bool close_test_file(struct test_file *file);

/* These set an outcome for each solution. They fail only if permkit does. */

bool build_solutions(const struct session *session, struct solution *solutions, size_t count,
                     struct outcome *outcomes);

/* Passes over those whose outcome is a compile error. The solutions read the file `input`, which
 * may be the test in another layout. */
bool try_solutions(const struct session *session, const struct solution *solutions, size_t count,
                   const struct test *test, const char *input, struct outcome *outcomes);

#endif
