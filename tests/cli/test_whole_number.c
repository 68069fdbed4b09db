/* Whole numbers as other programs write them, alone and in a lenient list. */
#include "common/harness.h"

#include "io/phrase.h"
#include "support/pages.h"
#include "text/decimal.h"
#include "text/number_list.h"

#include <stdio.h>
#include <unistd.h>

static void check(const char *text, enum decimal_status status, uint64_t expected) {
    uint64_t value = 0;
    if (parse_whole_number(string_of(text), &value) != status ||
        (status != DECIMAL_NOT_A_NUMBER && value != expected))
        fail_msg("'%s' is misread", text);
}

static void each_way_of_writing_a_whole_number(void **state) {
    (void)state;
    static const char *const hundreds[] = {"100",
                                           "00100",
                                           "+100",
                                           "100.",
                                           "100.000",
                                           "\"100\"",
                                           "\"1e2\"",
                                           "1E+02",
                                           "0.1e3",
                                           "1000e-1",
                                           "1.000000000000000000e+02"};
    static const char *const zeros[] = {"0", "0.0", "0e-5", "0e32767"};
    for (size_t i = 0; i < COUNT_OF(hundreds); i++)
        check(hundreds[i], DECIMAL_OK, 100);
    for (size_t i = 0; i < COUNT_OF(zeros); i++)
        check(zeros[i], DECIMAL_OK, 0);
}

static void no_digit_is_rounded_away(void **state) {
    (void)state;
    check("9007199254740993.0", DECIMAL_OK, UINT64_C(9007199254740993));
    check("1.8446744073709551615e19", DECIMAL_OK, UINT64_MAX);
    check("1.8446744073709551616e19", DECIMAL_TOO_LARGE, UINT64_MAX);
    check("1e32767", DECIMAL_TOO_LARGE, UINT64_MAX);
    check("3.0000000000000000001", DECIMAL_NOT_A_NUMBER, 0);
}

static void nothing_else_is_a_whole_number(void **state) {
    (void)state;
    static const char *const others[] = {"",    ".",  ".0",   "2.5", "15e-1", "1e-1",  "-1",
                                         "+-1", "1e", "1e+",  "e5",  "1e1.0", "1.0.0", "0x10",
                                         "1 ",  "\"", "\"\"", "\"1", "1\"",   "NaN",   "inf"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        check(others[i], DECIMAL_NOT_A_NUMBER, 0);
}

static bool read_list(const char *text, struct number_style style, struct number_list *list) {
    struct input input;
    assert_true(input_open_memory(&input, "list", string_of(text)));
    bool ok = read_number_list(NULL, &input, input.text, style, list);
    assert_true(input_close(&input));
    return ok;
}

static void a_lenient_list_takes_them_among_plain_numbers(void **state) {
    (void)state;
    struct number_list list;
    assert_true(read_list("[3, 1.0, \"2\", 1e+05, 7]",
                          (struct number_style){.base = 1, .is_lenient = true}, &list));
    assert_int_equal(list.count, 5);
    assert_numbers_equal(list.values, (const uint32_t[]){2, 0, 1, 99999, 6}, 5);
    pk_pages_free(list.values);
}

/* Returns the message. */
static const char *refusal_of(const char *text, bool is_lenient) {
    static char message[512];
    FILE *captured = tmpfile();
    assert_non_null(captured);
    int original = dup(STDERR_FILENO);
    dup2(fileno(captured), STDERR_FILENO);
    bool ok =
        read_list(text, (struct number_style){.is_lenient = is_lenient}, &(struct number_list){0});
    dup2(original, STDERR_FILENO);
    close(original);
    assert_false(ok);
    rewind(captured);
    message[fread(message, 1, sizeof message - 1, captured)] = '\0';
    fclose(captured);
    return message;
}

static void only_a_strict_list_asks_for_plain_digits(void **state) {
    (void)state;
    assert_non_null(strstr(refusal_of("1 2.0", false), "plain digits"));
    assert_non_null(strstr(refusal_of("1 2.5", true), "whole number, 0 or more, but found '2.5'"));
    assert_null(strstr(refusal_of("1 2.5", true), "plain digits"));
    assert_non_null(strstr(refusal_of("1 1e10", true), "'1e10' is too large"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_writing_a_whole_number),
        cmocka_unit_test(no_digit_is_rounded_away),
        cmocka_unit_test(nothing_else_is_a_whole_number),
        cmocka_unit_test(a_lenient_list_takes_them_among_plain_numbers),
        cmocka_unit_test(only_a_strict_list_asks_for_plain_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
