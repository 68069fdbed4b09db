/* Stands in for as much of cmocka as the tests of a minimal build use, on systems for which Debian
 * has none. */
#ifndef TESTS_WITHOUT_CMOCKA_H
#define TESTS_WITHOUT_CMOCKA_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    int (*set_up)(void **state), (*tear_down)(void **state); /* 0 for success; may be NULL */
};

#define cmocka_unit_test_setup_teardown(test, set_up, tear_down) \
    { #test, test, set_up, tear_down }
#define cmocka_unit_test(test) cmocka_unit_test_setup_teardown(test, NULL, NULL)

/* Returns the number of failures. No group of ours has a set-up. */
int run_unit_tests(const struct CMUnitTest *tests, size_t count);
#define cmocka_run_group_tests(tests, set_up, tear_down) \
    run_unit_tests(tests, sizeof(tests) / sizeof((tests)[0]))

/* Both end the current test. */
_Noreturn void skip(void);
_Noreturn void fail_test_at(const char *file, int line);

#define _fail fail_test_at /* NOLINT(*-reserved-identifier,cert-dcl*): the name is cmocka's */

void check_in_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *file, int line);
void check_equal(uintmax_t actual, uintmax_t expected, const char *file, int line);

#define assert_in_range(value, least, most) \
    check_in_range((uintmax_t)(value), (uintmax_t)(least), (uintmax_t)(most), __FILE__, __LINE__)
#define assert_int_equal(actual, expected) \
    check_equal((uintmax_t)(actual), (uintmax_t)(expected), __FILE__, __LINE__)

#define assert_true(condition) \
    ((condition) ? (void)0     \
                 : (fprintf(stderr, "false: %s\n", #condition), _fail(__FILE__, __LINE__)))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)

#endif
