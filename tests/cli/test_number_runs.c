/* Every kernel that reads and writes runs of numbers, against printf. */
#include "common/harness.h"

#include "io/store.h"
#include "io/strings.h"
#include "text/decimal.h"
#include "text/number_runs.h"

#include <stdio.h>

enum { COUNT = 700, LONGEST_GAP = 4 };

struct sample {
    uint32_t values[COUNT];
    size_t starts[COUNT + 1];
    char text[COUNT * (8 + LONGEST_GAP) + STORE_PADDING];
};

static uint32_t draw_digits(uint64_t *seed, size_t most_digits) {
    size_t bound = 10;
    for (size_t digits = draw_below(seed, most_digits); digits > 0; digits--)
        bound *= 10;
    return draw_below(seed, min_size(bound, PK_MAX_ITEMS));
}

static void make_sample(uint64_t *seed, size_t most_digits, struct sample *sample) {
    static const char *const gaps[] = {" ", "\n", ",", ", ", "\r\n\r\n"};
    size_t kinds = 1 + draw_below(seed, COUNT_OF(gaps));
    *sample = (struct sample){0};
    for (size_t i = 0; i < COUNT; i++) {
        sample->values[i] = draw_digits(seed, most_digits);
        int size = sprintf(sample->text + sample->starts[i], "%0*u%s", i % 9 ? 1 : (int)most_digits,
                           sample->values[i], gaps[draw_below(seed, kinds)]);
        sample->starts[i + 1] = sample->starts[i] + (size_t)size;
    }
}

/* Returns how many numbers the kernel read. */
static size_t check_parse(const pk_context *context, const struct sample *sample, size_t room) {
    struct byte_set separators = byte_set_of(WHITE_SPACE ",");
    uint32_t *values = new_numbers(room);
    pk_string text = {sample->text, sample->starts[COUNT]};
    size_t count = run_kernel_for(context)->parse(&separators, &text, 1, values, room);
    assert_true(count <= room);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(values[i], (uint32_t)(sample->values[i] - 1));
    assert_ptr_equal(end_of(text), sample->text + sample->starts[COUNT]);
    for (const char *at = text.data; at != sample->text + sample->starts[count]; at++)
        assert_true(at < end_of(text) && is_in(&separators, *at));
    free(values);
    return count;
}

static void plain_numbers_are_read_almost_to_the_end(void **state) {
    (void)state;
    static struct sample sample;
    uint64_t seed = 1;
    for (size_t trial = 0; trial < 80; trial++) {
        make_sample(&seed, 1 + trial % 8, &sample);
        for (pk_context *const *context = every_context(); *context; context++) {
            assert_true(check_parse(*context, &sample, COUNT) >= COUNT - 32);
            check_parse(*context, &sample, trial);
        }
    }
}

static void reading_stops_before_any_other_word(void **state) {
    (void)state;
    static struct sample sample;
    uint64_t seed = 2;
    for (size_t byte = 0; byte < 256; byte++) {
        make_sample(&seed, 8, &sample);
        size_t spoiled = (size_t)9 * draw_below(&seed, COUNT / 9); /* has eight digits */
        if (is_digit((char)byte))
            sample.text[sample.starts[spoiled] + 8] = (char)byte;
        else if (!is_space((char)byte) && byte != ',')
            sample.text[sample.starts[spoiled] + byte % 8] = (char)byte;
        else
            continue;
        for (pk_context *const *context = every_context(); *context; context++)
            assert_true(check_parse(*context, &sample, COUNT) <= spoiled);
    }
}

static void check_format(const uint32_t *values, size_t count, uint32_t base) {
    size_t room = count * (LONGEST_DECIMAL + 1);
    char *expected = new_array(room + 1, 1);
    char *text = new_array(room, 1);
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += (size_t)(values[i] == PK_NONE ? sprintf(expected + size, "NA;")
                                              : sprintf(expected + size, "%u;", values[i] + base));
    for (pk_context *const *context = every_context(); *context; context++) {
        assert_int_equal(run_kernel_for(*context)->format(text, values, count, base, ';') - text,
                         size);
        assert_memory_equal(text, expected, size);
    }
    free(expected);
    free(text);
}

static void numbers_of_every_length_are_written(void **state) {
    (void)state;
    static const uint32_t edges[] = {0, SHORT_NUMBER_BOUND - 1, SHORT_NUMBER_BOUND, PK_MAX_ITEMS,
                                     PK_NONE};
    uint32_t values[COUNT];
    uint64_t seed = 3;
    for (size_t count = 1; count <= COUNT; count += count < 40 ? 1 : 7) {
        for (size_t i = 0; i < count; i++)
            values[i] = draw_digits(&seed, 1 + count % LONGEST_DECIMAL);
        check_format(values, count, count % 2);
        for (size_t i = 0; i < COUNT_OF(edges); i++) {
            values[count / 2] = edges[i];
            check_format(values, count, count % 2);
        }
    }
}

/* A division by multiplying is most nearly wrong just below a multiple of the divisor. */
static void each_half_of_a_short_number_is_split_exactly(void **state) {
    (void)state;
    enum { HALVES = 10000 };
    static uint32_t values[2 * HALVES];
    for (uint32_t half = 0; half < HALVES; half++) {
        values[half] = SHORT_NUMBER_BOUND - 1 - half;
        values[HALVES + half] = half % 1000 * HALVES + (half < 1000 ? 0 : HALVES - 1);
    }
    check_format(values, COUNT_OF(values), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_numbers_are_read_almost_to_the_end),
        cmocka_unit_test(reading_stops_before_any_other_word),
        cmocka_unit_test(numbers_of_every_length_are_written),
        cmocka_unit_test(each_half_of_a_short_number_is_split_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
