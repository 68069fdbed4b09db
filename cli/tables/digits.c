#include "tables/digits.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const uint64_t POWERS_OF_FIVE[] = {1,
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
                                          7450580596923828125};

static double power_of_two(int64_t exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* value / 10^places. The quotient gets 62 or 63 bits, and a remainder sets the last of them, so the
 * one rounding to a double is right. This is several times as fast as strtod(). */
static double divide_exactly(uint64_t value, int64_t places) {
    uint64_t divisor = POWERS_OF_FIVE[places];
    uint32_t shift = 62 + bit_width(divisor) - bit_width(value | 1);
    uint128 dividend = (uint128)value << shift;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    quotient |= quotient * divisor != (uint64_t)dividend;
    return (double)(int64_t)quotient * power_of_two(-(int64_t)shift - places);
}

/* No double, nor any midpoint of two, has this many digits. So of those that follow, it matters
 * only whether they are all 0. */
enum { DECIDING_DIGITS = 800 };

static double scale_by_strtod(const struct digits *digits, int64_t exponent) {
    char text[DECIDING_DIGITS + 32] = "0";
    size_t size = 1;
    bool has_more = false;
    for (const char *next = digits->text.data; next < end_of(digits->text); next++) {
        if (!is_digit(*next) || (size == 1 && *next == '0'))
            continue;
        if (size <= DECIDING_DIGITS) {
            text[size++] = *next;
        } else {
            has_more |= *next != '0';
            exponent++;
        }
    }
    snprintf(text + size, sizeof text - size, "%de%" PRId64, has_more, exponent - 1);
    return strtod(text, NULL);
}

double scale_digits(const struct digits *digits, int64_t exponent) {
    const int64_t most_places = COUNT_OF(POWERS_OF_FIVE) - 1;
    if (digits->has_overflowed || llabs(exponent) > most_places)
        return scale_by_strtod(digits, exponent);
    if (exponent < 0)
        return divide_exactly(digits->value, -exponent);
    return (double)((uint128)digits->value * POWERS_OF_FIVE[exponent]) * power_of_two(exponent);
}

enum { HEXADECIMAL_ROOM = 64 };

static bool copy_hexadecimal(pk_string text, char copy[HEXADECIMAL_ROOM]) {
    if (text.size < 3 || text.size >= HEXADECIMAL_ROOM || text.data[0] != '0' ||
        (text.data[1] != 'x' && text.data[1] != 'X'))
        return false;
    memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return true;
}

bool parse_hexadecimal_natural(pk_string text, uint64_t *value) {
    char copy[HEXADECIMAL_ROOM];
    if (!copy_hexadecimal(text, copy))
        return false;
    char *end;
    errno = 0;
    *value = strtoull(copy, &end, 16);
    return end == copy + text.size && errno == 0;
}

bool parse_hexadecimal_real(pk_string text, double *value) {
    char copy[HEXADECIMAL_ROOM];
    if (!copy_hexadecimal(text, copy))
        return false;
    char *end;
    *value = strtod(copy, &end);
    return end == copy + text.size;
}
