#include "cmocka.h"

#include <setjmp.h>

enum outcome { PASSED, SKIPPED, FAILED };

static jmp_buf end_of_test;

void skip(void) {
    longjmp(end_of_test, SKIPPED);
}

void fail_test_at(const char *file, int line) {
    fprintf(stderr, "at %s:%d\n", file, line);
    longjmp(end_of_test, FAILED);
}

void check_in_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *file, int line) {
    if (value >= least && value <= most)
        return;
    fprintf(stderr, "%ju is not from %ju to %ju\n", value, least, most);
    fail_test_at(file, line);
}

void check_equal(uintmax_t actual, uintmax_t expected, const char *file, int line) {
    if (actual == expected)
        return;
    fprintf(stderr, "%ju is not %ju\n", actual, expected);
    fail_test_at(file, line);
}

static enum outcome run_body(const struct CMUnitTest *test, void **state) {
    switch (setjmp(end_of_test)) {
    case 0:
        test->run(state);
        return PASSED;
    case SKIPPED:
        return SKIPPED;
    default:
        return FAILED;
    }
}

static enum outcome run_test(const struct CMUnitTest *test) {
    void *state = NULL;
    if (test->set_up && test->set_up(&state) != 0)
        return FAILED;
    enum outcome outcome = run_body(test, &state);
    return test->tear_down && test->tear_down(&state) != 0 ? FAILED : outcome;
}

int run_unit_tests(const struct CMUnitTest *tests, size_t count) {
    static const char *const words[] = {"passed", "skipped", "FAILED"};
    int failures = 0;
    for (size_t i = 0; i < count; i++) {
        enum outcome outcome = run_test(&tests[i]);
        fprintf(stderr, "%s: %s\n", tests[i].name, words[outcome]);
        failures += outcome == FAILED;
    }
    return failures;
}
