/* Columns of cells as columns of numbers. */
#include "common/harness.h"

#include "io/input.h"
#include "io/report.h"
#include "rankings/scores.h"
#include "tables/cell.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_CELLS = 16 };

/* Cells are separated by line feeds, or by bars. The column lasts until the next call. */
static struct scores read_text(pk_string text, enum decimal_mark mark, size_t *n) {
    static union number_value values[MOST_CELLS];
    static uint8_t kinds[MOST_CELLS];
    pk_string cells[MOST_CELLS] = {{text.data, 0}};
    *n = 1;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '|' || text.data[i] == '\n')
            cells[(*n)++].data = text.data + i + 1;
        else
            cells[*n - 1].size++;
    }
    struct scores scores;
    bool is_read = read_scores(NULL, cells, NULL, *n, (struct number_style){.decimal_mark = mark},
                               (struct parsed_cells){values, kinds}, &scores);
    assert_int_equal(is_read, scores.fault.kind == SCORES_OK);
    return scores;
}

static void append_value(struct phrase *shown, const pk_column *column, size_t i) {
    if (column->missing[i])
        phrase_add(shown, " NA");
    else if (column->type == PK_NUMBER_DOUBLE)
        phrase_add(shown, " %.12g", ((const double *)column->values)[i]);
    else if (column->type == PK_NUMBER_INT64)
        phrase_add(shown, " %" PRId64, ((const int64_t *)column->values)[i]);
    else
        phrase_add(shown, " %" PRIu64, ((const uint64_t *)column->values)[i]);
}

static void assert_reads(const char *text, enum decimal_mark mark, const char *expected) {
    size_t n;
    struct scores scores = read_text(string_of(text), mark, &n);
    if (scores.fault.kind != SCORES_OK)
        fail_msg("%s has fault %d", text, scores.fault.kind);
    struct phrase shown = {{0}};
    for (size_t i = 0; i < n; i++)
        append_value(&shown, &scores.column, i);
    assert_string_equal(shown.text + 1, expected);
}

static void columns_with_one_reading(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1|-2.5|+.5|3.|1e3|1E-2| 7 |\"8\"|007", "1 -2.5 0.5 3 1000 0.01 7 8 7"},
        {"|NA|NaN|N/A|null|nan|-nan|NULL|\"\"| |1", "NA NA NA NA NA NA NA NA NA NA 1"},
        {"inf|-Inf|+Infinity|1e999|1e-99999999999999999999", "inf -inf inf inf 0"},
        {"0x10|-0x1.8p1", "16 -3"},
        {"1.234|2.345", "1.234 2.345"},
        {"2,5|2,25|10|1,5E-03", "2.5 2.25 10 0.0015"},
        {"1,234|0,123", "1.234 0.123"},
        {"1,234|1234,567", "1.234 1234.567"},
        {"1,234|1,234,567|12,34,567", "1234 1234567 1234567"},
        {"1,234|2.5", "1234 2.5"},
        {"1.234|2,5|1.234,5", "1234 2.5 1234.5"},
        {"1.234|1.000.000", "1234 1000000"},
        {"1 234,5|1\u00a0234|1\u202f234 €", "1234.5 1234 1234"},
        {"1'234.5|1’000", "1234.5 1000"},
        {"5%|12.5 %|%7|-1%|0|NA", "5 12.5 7 -1 0 NA"},
        {"$1,234.50|-$5|$-6|$ 7|8|\u22129", "1234.5 -5 -6 7 8 -9"},
        {"£3|£1", "3 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_reads(cases[i][0], DECIMAL_MARK_UNSTATED, cases[i][1]);
}

static void a_stated_mark_decides(void **state) {
    (void)state;
    assert_reads("1,234|5", DECIMAL_MARK_POINT, "1234 5");
    assert_reads("1,234|5", DECIMAL_MARK_COMMA, "1.234 5");
    assert_reads("1.234|5", DECIMAL_MARK_COMMA, "1234 5");
    assert_reads("1.234|5.5", DECIMAL_MARK_COMMA, "1.234 5.5");
}

static void integers_stay_exact(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"9223372036854775807|-9223372036854775808|NA|-0",
         "9223372036854775807 -9223372036854775808 NA 0"},
        {"18446744073709551615|1,152,921,504,606,846,977",
         "18446744073709551615 1152921504606846977"},
        {"18446744073709551616|-9223372036854775809", "1.84467440737e+19 -9.22337203685e+18"},
        /* No type holds these, so they become ranks. */
        {"18446744073709551615|-1|18446744073709551614|NA", "3 1 2 NA"},
        {"9007199254740993|9007199254740992.0|9007199254740992|inf|-9007199254740993|-0.5",
         "4 3 3 5 1 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_reads(cases[i][0], DECIMAL_MARK_UNSTATED, cases[i][1]);
}

static void assert_as_strtod(const char *text) {
    struct cell_number number;
    parse_cell(string_of(text), '.', &number);
    if (number.kind != NUMBER_REAL || number.value.real != strtod(text, NULL))
        fail_msg("%s is read as %.17g", text, number.value.real);
}

static void reals_round_as_in_c(void **state) {
    (void)state;
    uint64_t seed = 1;
    char text[1200];
    for (size_t round = 0; round < 100000; round++) {
        uint64_t digits = (uint64_t)draw_below(&seed, UINT32_MAX) << 32 | seed >> 20;
        snprintf(text, sizeof text, "%" PRIu64 "e%d", digits >> draw_below(&seed, 64),
                 (int)draw_below(&seed, 70) - 35);
        assert_as_strtod(text);
        /* At and beside the midpoint of two doubles. */
        snprintf(text, sizeof text, "%" PRIu64 ".%u", digits >> 12 | UINT64_C(1) << 52,
                 499 + draw_below(&seed, 3));
        assert_as_strtod(text);
    }
    for (int last = 0; last <= 1; last++) {
        snprintf(text, sizeof text, "0009007199254740993.%01100d", last);
        assert_as_strtod(text);
    }
    assert_as_strtod("4.9e-324");
}

/* Digits follow each cell, as they may in a file. */
static void plain_cells_read_as_any_other(void **state) {
    (void)state;
    uint64_t seed = 1;
    size_t reals = 0;
    for (size_t round = 0; round < 300000; round++) {
        char text[40];
        for (size_t i = 0; i < sizeof text; i++)
            text[i] = "0123456789"[draw_below(&seed, round % 7 == 0 ? 2 : 10)];
        text[draw_below(&seed, 10)] = '.';
        if (round % 3 == 0)
            text[0] = '-';
        text[draw_below(&seed, sizeof text)] = "-+.,e %/:p\xb0"[draw_below(&seed, 11)];
        pk_string cell = {text, draw_below(&seed, 25)};
        struct cell_number expected;
        parse_cell(cell, '.', &expected);
        bool is_plain = !expected.is_formatted && !expected.is_out_of_range;
        union number_value value;
        enum number_kind kind = parse_plain_cell(cell, &value);
        if (kind != (is_plain ? expected.kind : NUMBER_NONE) ||
            (kind > NUMBER_MISSING && value.natural != expected.value.natural))
            fail_msg("%.*s is read as %.17g", (int)cell.size, text, value.real);
        reals += kind == NUMBER_REAL;
    }
    assert_true(reals > 100000);
}

static void words_are_no_numbers(void **state) {
    (void)state;
    static const char *const words[] = {
        "high",       "-",         ".",    "e5",          "1e",        "1e+",          "--1",
        "$",          "%5%",       "$5€",  "1 2",         "1.2.3",     "1,23,4",       "0x",
        "0x1g",       "1d3",       "5 kg", "-NA",         "$inf",      "\xff",         "2020-01-02",
        "12:30",      "1_000",     "-$-1", "1 000,000.5", "10.20.100", "1,234,56,789", "0,123,456",
        "1234,567.8", "123,45,678"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size_t n;
        if (read_text(string_of(words[i]), DECIMAL_MARK_UNSTATED, &n).fault.kind != SCORES_WORD)
            fail_msg("%s is taken for a number", words[i]);
    }
}

static void numbers_are_counted_despite_a_fault(void **state) {
    (void)state;
    size_t n;
    struct scores scores = read_text(string_of("1|a|NA||2,5|b"), DECIMAL_MARK_UNSTATED, &n);
    assert_int_equal(scores.filled, 4);
    assert_int_equal(scores.numbers, 2);
    assert_false(is_mostly_numbers(&scores));
    scores = read_text(string_of("1|a|NA|2.5"), DECIMAL_MARK_UNSTATED, &n);
    assert_true(is_mostly_numbers(&scores));
}

static void keep_message(void *messages, const char *message) {
    phrase_add(messages, "%s\n", message);
}

static void assert_fails(const char *text, enum decimal_mark mark, const char *expected) {
    struct input input;
    assert_true(input_open_memory(&input, "f", string_of(text)));
    size_t n;
    struct scores scores = read_text(input.text, mark, &n);
    struct phrase messages = {{0}};
    report_redirect(keep_message, &messages);
    scores.fault.at = scores.fault.cell.data;
    scores.fault.other_at = scores.fault.other.data;
    assert_false(report_scores(&input, &scores.fault, ""));
    report_redirect(NULL, NULL);
    if (!strstr(messages.text, expected))
        fail_msg("expected %s in %s", expected, messages.text);
    assert_true(input_close(&input));
}

static void faults_name_their_cell(void **state) {
    (void)state;
    const enum decimal_mark none = DECIMAL_MARK_UNSTATED;
    assert_fails("1,234\nhigh\nlow", none, "f:2: 'high' is not a number");
    assert_fails("7\n1,234", none, "f:2: it is unclear whether the mark in '1,234'");
    assert_fails("$1.234", none, "--decimal point or --decimal comma");
    assert_fails("1.5\n2,5", none, "f:2: '2,5' needs a decimal comma, but '1.5' on line 1");
    assert_fails("1\n2,5", DECIMAL_MARK_POINT, "f:2: '2,5' is not a number under --decimal point");
    assert_fails("2,5\n1.5", DECIMAL_MARK_COMMA,
                 "f:2: '1.5' is not a number under --decimal comma");
    assert_fails("5%\n0.3", none, "f:2: '0.3' cannot be ranked beside '5%' on line 1");
    assert_fails("$5\n$6\n€4", none, "f:3: '€4' cannot be ranked beside '$5' on line 1");
}

static void a_long_column_is_judged_as_a_whole(void **state) {
    (void)state;
    enum { N = 50000 };
    pk_string *cells = new_array(N, sizeof *cells);
    struct parsed_cells parsed = {new_array(N, sizeof *parsed.values), new_array(N, 1)};
    for (size_t threads = 0; threads < 2; threads++) {
        const pk_context *context = every_context()[threads];
        for (size_t i = 0; i < N; i++)
            cells[i] = string_of(i < N - 1 ? "1.234" : "2,5");
        struct scores scores;
        assert_true(
            read_scores(context, cells, NULL, N, (struct number_style){0}, parsed, &scores));
        assert_true(((const double *)scores.column.values)[0] == 1234);
        cells[1] = string_of("$1");
        cells[20000] = string_of("€2");
        cells[40000] = string_of("£3");
        assert_false(
            read_scores(context, cells, NULL, N, (struct number_style){0}, parsed, &scores));
        assert_ptr_equal(scores.fault.cell.data, cells[20000].data);
        assert_ptr_equal(scores.fault.other.data, cells[1].data);
    }
    free(cells);
    free(parsed.values);
    free(parsed.kinds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_with_one_reading),
        cmocka_unit_test(a_stated_mark_decides),
        cmocka_unit_test(integers_stay_exact),
        cmocka_unit_test(reals_round_as_in_c),
        cmocka_unit_test(plain_cells_read_as_any_other),
        cmocka_unit_test(words_are_no_numbers),
        cmocka_unit_test(numbers_are_counted_despite_a_fault),
        cmocka_unit_test(faults_name_their_cell),
        cmocka_unit_test(a_long_column_is_judged_as_a_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
