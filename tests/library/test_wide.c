/* 128-bit arithmetic on two words, against the compiler's own. */
#define PK_WIDE_IN_TWO_WORDS

#include "common/harness.h"

#include "support/wide.h"

/* Every compiler can run these. Doubles from 2^64 on are 2^12 apart, and a tie goes to the even. */
static void conversions_round_to_the_nearest(void **state) {
    (void)state;
    assert_true(wide_to_double(wide_of(UINT64_MAX)) == 0x1p64);
    assert_true(wide_to_double(wide_of((UINT64_C(1) << 63) + 0x401)) == 0x1p63 + 0x800);
    assert_true(wide_to_double(wide_of_words(1, 0x800)) == 0x1p64);
    assert_true(wide_to_double(wide_of_words(1, 0x801)) == 0x1p64 + 0x1000);
    assert_true(wide_to_double(wide_of_words(1, 0x1800)) == 0x1p64 + 0x2000);
    assert_true(wide_to_double(wide_of_words(UINT64_MAX, UINT64_MAX)) == 0x1p128);
    assert_true(wide_signed_to_double(wide_of_words(UINT64_MAX, 0)) == -0x1p64);
}

#ifdef __SIZEOF_INT128__

/* Long runs of ones and of zeros make carries, and ties in rounding. */
static uint128 draw_number(uint64_t *seed) {
    uint128 number = 0;
    for (uint32_t runs = draw_below(seed, 2) ? 64 : draw_below(seed, 6); runs > 0; runs--)
        number ^= ~(uint128)0 >> draw_below(seed, 128);
    return number;
}

static struct wide in_words(uint128 number) {
    return wide_of_words((uint64_t)(number >> 64), (uint64_t)number);
}

static bool equals(struct wide actual, uint128 expected) {
    return ((uint128)wide_high(actual) << 64 | wide_low(actual)) == expected;
}

static void every_operation_agrees_with_the_compiler(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (uint32_t trial = 0; trial < 300000; trial++) {
        const uint128 a = draw_number(&seed), b = draw_number(&seed);
        const uint64_t word = (uint64_t)b;
        const uint32_t divisor = (uint32_t)max_size((uint32_t)b, 1), first = 1 + trial % 63;
        assert_true(equals(wide_add(in_words(a), in_words(b)), a + b));
        assert_true(equals(wide_subtract(in_words(a), in_words(b)), a - b));
        assert_true(equals(wide_product((uint64_t)a, word), (uint128)(uint64_t)a * word));
        assert_true(equals(wide_times(in_words(a), word), a * word));
        assert_true(equals(wide_divide(in_words(a), divisor), a / divisor));
        assert_true(equals(wide_of_signed((int64_t)word), (uint128)(int64_t)word));
        assert_true(equals(wide_magnitude(in_words(a)), (int128)a < 0 ? -a : a));
        assert_int_equal(wide_equal(in_words(a), in_words(b)), a == b);
        assert_int_equal(wide_bits_from(in_words(a), first), (uint64_t)(a >> first));
        assert_true(wide_to_double(in_words(a)) == (double)a);
        assert_true(wide_signed_to_double(in_words(a)) == (double)(int128)a);
    }
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conversions_round_to_the_nearest),
#ifdef __SIZEOF_INT128__
        cmocka_unit_test(every_operation_agrees_with_the_compiler),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
