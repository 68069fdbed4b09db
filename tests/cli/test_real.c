/* Doubles as text, against the C library. */
#include "common/harness.h"

#include "text/real.h"

#include <math.h>
#include <stdio.h>

static void assert_as_printf(double value) {
    char expected[REAL_ROOM];
    for (int digits = 17; digits >= 15; digits--) {
        char text[REAL_ROOM];
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            memcpy(expected, text, sizeof text);
    }
    char found[REAL_ROOM];
    found[format_real(found, value)] = '\0';
    assert_string_equal(found, expected);
}

static void assert_neighbours_as_printf(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    for (uint64_t near = bits - 2; near <= bits + 2; near++) {
        memcpy(&value, &near, sizeof value);
        assert_as_printf(near % 2 ? value : -value);
    }
}

static void edges_of_the_fractions(void **state) {
    (void)state;
    const double edges[] = {1e-5, 1e-4, 1e-3, 0.01, 0.1, 0.5, 0x1p-13, 1, 10, 1e15, 1e300, 1e-310};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        assert_neighbours_as_printf(edges[i]);
    assert_as_printf(0);
    char text[REAL_ROOM];
    assert_memory_equal(text, "NA", format_real(text, NAN) + 1);
}

/* Short binary fractions end in a 5, and so may lie halfway between two roundings. */
static void fractions_of_every_length(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t round = 0; round < 10000; round++) {
        double scale = (double[]){1, 0.1, 0.01, 0.001}[round % 4];
        uint32_t bits = 14 + draw_below(&seed, 9);
        assert_neighbours_as_printf(scale * (1 + draw_below(&seed, UINT32_MAX)) / UINT32_MAX);
        assert_neighbours_as_printf((1 + draw_below(&seed, 99999)) / 1e5);
        assert_as_printf((draw_below(&seed, (size_t)(scale * (1 << bits))) | 1) /
                         (double)(1 << bits));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_of_the_fractions),
        cmocka_unit_test(fractions_of_every_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
