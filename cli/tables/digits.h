/* From digits to values, rounded as strtod() rounds them. */
#ifndef TABLES_DIGITS_H
#define TABLES_DIGITS_H

#include "text/decimal.h"
#include "io/strings.h"

/* The decimal digits of a number, as one integer. */
struct digits {
    pk_string text; /* from the first to the last, with any marks among them */
    size_t count;
    uint64_t value;
    bool has_overflowed;
};

static inline void append_digits(struct digits *digits, uint64_t scale, uint64_t value) {
    digits->has_overflowed |= __builtin_mul_overflow(digits->value, scale, &digits->value);
    digits->has_overflowed |= __builtin_add_overflow(digits->value, value, &digits->value);
}

/* Moves a run of digits from the front of `rest` to the end of `digits`, and returns its length. */
PK_INLINE size_t take_digits(pk_string *rest, struct digits *digits) {
    const char *next = rest->data;
    const char *end = end_of(*rest);
    struct digits sum = *digits; /* a copy stays in registers */
    for (; end - next >= 8 && parse_up_to_eight(next, 8) != UINT32_MAX; next += 8)
        append_digits(&sum, NINTH_PLACE, parse_up_to_eight(next, 8));
    for (; next < end && is_digit(*next); next++)
        append_digits(&sum, 10, (uint64_t)(*next - '0'));
    size_t count = (size_t)(next - rest->data);
    *digits = (struct digits){between(sum.text.data, next), sum.count + count, sum.value,
                              sum.has_overflowed};
    *rest = between(next, end);
    return count;
}

/* The double nearest to the digits times 10^exponent. */
double scale_digits(const struct digits *digits, int64_t exponent);

/* Each is false unless the whole text is such a number, such as 0x1f or 0x1.8p3. */
bool parse_hexadecimal_natural(pk_string text, uint64_t *value);
bool parse_hexadecimal_real(pk_string text, double *value);

#endif
