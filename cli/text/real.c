#include "text/real.h"

#include "support/strings.h"
#include "support/wide.h"
#include "text/decimal.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

const uint64_t POWERS_OF_FIVE[] = {
    1,
    5,
    25,
    125,
    625,
    3125,
    15625,
    78125,
    390625,
    1953125,
    9765625,
    48828125,
    244140625,
    1220703125,
    6103515625,
    30517578125,
    152587890625,
    762939453125,
    3814697265625,
    19073486328125,
    95367431640625,
    476837158203125,
    2384185791015625,
    11920928955078125,
    59604644775390625,
    298023223876953125,
    1490116119384765625,
    7450580596923828125,
};

enum { MANTISSA_BITS = DBL_MANT_DIG - 1, EXPONENT_BIAS = DBL_MAX_EXP - 1 };

static uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* What %g writes as 0.000ddd or more, except for the powers of two: their neighbours are at
 * different distances. */
static bool is_plain_fraction(double size) {
    return size >= 1e-4 && size < 1 && (bits_of(size) & low_ones(MANTISSA_BITS)) != 0;
}

/* A number in units of its 17th digit: `whole` and then `rest` / `unit`. The next double is `gap` /
 * `unit` away. */
struct scaled {
    uint64_t whole, rest, unit, gap;
};

/* The size is mantissa / 2^shift. Times 10^places, that is mantissa * 5^places / 2^(shift -
 * places), and the numerator fits 128 bits. */
static struct scaled scale_fraction(double size, uint32_t places) {
    const uint64_t bits = bits_of(size);
    const uint64_t mantissa = (bits & low_ones(MANTISSA_BITS)) | UINT64_C(1) << MANTISSA_BITS;
    const uint32_t shift =
        EXPONENT_BIAS + MANTISSA_BITS - (uint32_t)(bits >> MANTISSA_BITS) - places;
    const struct wide numerator = wide_product(mantissa, POWERS_OF_FIVE[places]);
    return (struct scaled){wide_bits_from(numerator, shift), wide_low(numerator) & low_ones(shift),
                           UINT64_C(1) << shift, POWERS_OF_FIVE[places]};
}

/* The nearest multiple of `step`, or of two the even one, if that reads back. */
PK_INLINE uint64_t round_or_keep(struct scaled number, uint64_t step, uint64_t otherwise) {
    const uint64_t steps = number.whole / step;
    const uint64_t below = number.whole % step * number.unit + number.rest;
    const uint64_t above = step * number.unit - below;
    const uint64_t rounded = (steps + (below + steps % 2 > above)) * step;
    const bool reads_back = 2 * (below < above ? below : above) < number.gap;
    return otherwise + (rounded - otherwise) * reads_back;
}

/* Which of the three lengths it takes is a matter of chance, so nothing here branches on that.
 * The doubles 0.1, 0.01 and 0.001 lie above those numbers, so `zeros` is exact, and no rounding
 * that reads back can reach an 18th digit. */
static char *write_fraction(char *out, double size) {
    const uint32_t zeros = (uint32_t)((size < 0.1) + (size < 0.01) + (size < 0.001));
    const struct scaled number = scale_fraction(size, DBL_DECIMAL_DIG + zeros);
    const uint64_t digits =
        round_or_keep(number, 100, round_or_keep(number, 10, round_or_keep(number, 1, 0)));
    const uint64_t middle = eight_digits((uint32_t)(digits / NINTH_PLACE % NINTH_PLACE));
    const uint64_t last = eight_digits((uint32_t)(digits % NINTH_PLACE));
    memcpy(out, "0.000", sizeof "0.000");
    out += strlen("0.") + zeros;
    *out++ = (char)('0' + digits / NINTH_PLACE / NINTH_PLACE);
    store64(out, middle | EIGHT_ZERO_DIGITS);
    store64(out + 8, last | EIGHT_ZERO_DIGITS);
    return out + (last ? 8 + divide_up(bit_width(last), 8) : divide_up(bit_width(middle), 8));
}

/* A matrix has millions of coefficients, and the C library takes a microsecond for each. */
size_t format_real(char *out, double value) {
    if (is_plain_fraction(fabs(value))) {
        *out = '-';
        return (size_t)(write_fraction(out + (value < 0), fabs(value)) - out);
    }
    if (!__builtin_isfinite(value))
        return (size_t)(append_text(out, "NA") - out);
    for (int digits = DBL_DIG;; digits++) {
        int size = snprintf(out, REAL_ROOM, "%.*g", digits, value);
        if (digits == DBL_DECIMAL_DIG || strtod(out, NULL) == value)
            return (size_t)size;
    }
}
