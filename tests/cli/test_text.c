/* Scanning, splitting and number text, against one byte at a time and printf. */
#include "common/harness.h"

#include "io/input.h"
#include "io/strings.h"
#include "support/pages.h"
#include "text/decimal.h"
#include "text/number_list.h"
#include "text/scan.h"
#include "text/words.h"

#include <stdio.h>

static void check_scanner(const struct scanner *scanner, const struct byte_set *set,
                          pk_string text) {
    uint16_t edges[SCAN_ROOM], found[SCAN_ROOM];
    size_t edge_count = 0;
    for (size_t at = 0; at < text.size; at++)
        if (is_in(set, text.data[at]) != (at == 0 || is_in(set, text.data[at - 1])))
            edges[edge_count++] = (uint16_t)at;
    assert_int_equal(scanner->count_words(set, text), (edge_count + 1) / 2);
    assert_int_equal(scanner->find_edges(set, text, false, found), edge_count);
    assert_memory_equal(found, edges, edge_count * sizeof *edges);
}

static void every_scanner_on_every_byte(void **state) {
    (void)state;
    struct byte_set set = byte_set_of(WHITE_SPACE ",\"|\x7f");
    char text[SCAN_WINDOW + STORE_PADDING];
    uint64_t seed = 1;
    for (size_t size = 0; size <= SCAN_WINDOW; size += size < 200 ? 1 : 21) {
        size_t density = 1 + draw_below(&seed, 9);
        for (size_t at = 0; at < sizeof text; at++)
            text[at] = (char)(draw_below(&seed, density) ? draw_below(&seed, 256) : ',');
        for (pk_context *const *context = every_context(); *context; context++)
            check_scanner(scanner_for(*context), &set, (pk_string){text, size});
    }
}

static void check_decimal(uint32_t value) {
    char expected[16];
    char text[16] = "";
    size_t size = (size_t)snprintf(expected, sizeof expected, "%u", value);
    assert_int_equal(format_decimal(text, value) - text, size);
    assert_memory_equal(text, expected, size);
    if (size <= 8)
        assert_int_equal(parse_up_to_eight(text, size), value);
}

static void decimals_of_every_length(void **state) {
    (void)state;
    for (uint32_t half = 0; half < 10000; half++)
        check_decimal(half * 10001);
    for (uint64_t power = 1; power <= UINT32_MAX; power *= 10) {
        check_decimal((uint32_t)power - 1);
        check_decimal((uint32_t)power);
    }
    for (uint64_t value = UINT32_MAX; value > 100000; value -= 99991)
        check_decimal((uint32_t)value);
}

static void any_other_byte_spoils_a_number(void **state) {
    (void)state;
    for (size_t size = 1; size <= 8; size++) {
        for (size_t spoil = 0; spoil < 256 * size; spoil++) {
            char text[] = "19090909";
            text[spoil / 256] = (char)spoil;
            assert_int_equal(parse_up_to_eight(text, size) != UINT32_MAX, is_digit((char)spoil));
        }
    }
}

static void check_long_list(size_t bound) {
    static const char *const gaps[] = {" ", "\n", ", ", "\r\n\r\n", "\t;"};
    enum { COUNT = 300000 };
    uint32_t *values = new_numbers(COUNT);
    char *text = new_array(COUNT, 16);
    size_t size = 0;
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT; i++) {
        values[i] = draw_below(&seed, bound) >> i % 32;
        size += (size_t)sprintf(text + size, "%s%u", gaps[draw_below(&seed, 5)], values[i]);
    }
    struct input input;
    assert_true(input_open_memory(&input, "list", (pk_string){text, size}));
    for (pk_context *const *context = every_context(); *context; context++) {
        struct number_list list;
        assert_true(
            read_number_list(*context, &input, input.text, (struct number_style){0}, &list));
        assert_int_equal(list.count, COUNT);
        assert_numbers_equal(list.values, values, COUNT);
        pk_pages_free(list.values);
    }
    assert_true(input_close(&input));
    free(text);
    free(values);
}

static void long_lists_are_read_across_windows_and_pieces(void **state) {
    (void)state;
    check_long_list(100000000);
    check_long_list(100100000); /* a run of short numbers now and then meets a longer one */
    check_long_list(PK_MAX_ITEMS);
}

static void a_line_may_span_windows_and_pieces(void **state) {
    (void)state;
    static const size_t sizes[] = {1, SCAN_WINDOW - 3, SCAN_WINDOW, 300000, 1, 2 << 10, 128 << 10};
    char *text = new_array(1 << 20, 1);
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        memset(text + size, 'x', sizes[i]);
        size += sizes[i];
        text[size++] = '\n';
    }
    struct string_list lines;
    assert_true(split_text(NULL, (pk_string){text, size - 1}, SPLIT_TRIMMED_LINES, &lines));
    assert_int_equal(lines.count, COUNT_OF(sizes));
    for (size_t i = 0; i < lines.count; i++)
        assert_int_equal(lines.strings[i].size, sizes[i]);
    pk_pages_free(lines.strings);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scanner_on_every_byte),
        cmocka_unit_test(decimals_of_every_length),
        cmocka_unit_test(any_other_byte_spoils_a_number),
        cmocka_unit_test(long_lists_are_read_across_windows_and_pieces),
        cmocka_unit_test(a_line_may_span_windows_and_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
