/* Reads and writes one unsigned decimal number, where it can eight digits at a time. */
#ifndef TEXT_DECIMAL_H
#define TEXT_DECIMAL_H

#include "permkit.h"
#include "support/bits.h"

enum decimal_status { DECIMAL_OK, DECIMAL_NOT_A_NUMBER, DECIMAL_TOO_LARGE };

/* Digits only, and any number of leading zeros. A number too large gives UINT64_MAX. */
enum decimal_status parse_decimal(pk_string text, uint64_t *value);

/* The same for whole numbers as R, NumPy and spreadsheets write them: 3, +3, 3.0, "3" and 1e+05.
 * The digits are read exactly, so 3.0000000000000000001 is none. */
enum decimal_status parse_whole_number(pk_string text, uint64_t *value);

#define EIGHT_ZERO_DIGITS UINT64_C(0x3030303030303030)

/* The value of 1 to 8 digits, or UINT32_MAX for other text. Reads the 8 bytes from `digits` on. */
PK_INLINE uint32_t parse_up_to_eight(const char *digits, size_t count) {
    uint64_t word = (load64(digits) ^ EIGHT_ZERO_DIGITS) << (64 - 8 * count);
    if ((word | (word + UINT64_C(0x7676767676767676))) & UINT64_C(0x8080808080808080))
        return UINT32_MAX;
    /* Each multiplication joins neighbours: digits to pairs, pairs to fours, fours to the whole. */
    word = (word * (10 << 8 | 1)) >> 8 & UINT64_C(0x00ff00ff00ff00ff);
    word = (word * (100 << 16 | 1)) >> 16 & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)((word * (UINT64_C(10000) << 32 | 1)) >> 32);
}

/* The digits of a value below 10^8, one to a byte, the first in the lowest. Each step divides all
 * its lanes at once, by a multiplication. */
PK_INLINE uint64_t eight_digits(uint32_t value) {
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (pairs * 103 >> 10) & UINT64_C(0x000f000f000f000f);
    return tens | (pairs - 10 * tens) << 8;
}

enum { LONGEST_DECIMAL = 10, NINTH_PLACE = 100000000 };

/* `last_eight` is the value's last digits, as eight_digits() gives them. */
PK_INLINE char *format_digits(char *out, uint32_t value, uint64_t last_eight) {
    if (value < NINTH_PLACE) {
        uint32_t leading_zeros = lowest_one(last_eight | UINT64_C(1) << 56) / 8;
        store64(out, (last_eight | EIGHT_ZERO_DIGITS) >> 8 * leading_zeros);
        return out + 8 - leading_zeros;
    }
    uint32_t first_two = value / NINTH_PLACE;
    *out = (char)('0' + first_two / 10);
    out += first_two >= 10;
    *out = (char)('0' + first_two % 10);
    store64(out + 1, last_eight | EIGHT_ZERO_DIGITS);
    return out + 9;
}

/* Returns the end of the digits. May write to all the LONGEST_DECIMAL bytes from `out` on. */
PK_INLINE char *format_decimal(char *out, uint32_t value) {
    return format_digits(out, value, eight_digits(value % NINTH_PLACE));
}

#endif
