#include "text/decimal.h"

#include "io/strings.h"

enum decimal_status parse_decimal(pk_string text, uint64_t *value) {
    uint64_t sum = 0;
    bool overflows = false;
    for (size_t i = 0; i < text.size; i++) {
        if (!is_digit(text.data[i]))
            return DECIMAL_NOT_A_NUMBER;
        overflows |= __builtin_mul_overflow(sum, 10, &sum);
        overflows |= __builtin_add_overflow(sum, text.data[i] - '0', &sum);
    }
    if (text.size == 0)
        return DECIMAL_NOT_A_NUMBER;
    *value = overflows ? UINT64_MAX : sum;
    return overflows ? DECIMAL_TOO_LARGE : DECIMAL_OK;
}

/* Takes one byte off the front, if it is `one` or `other`. */
static bool take_either(pk_string *text, char one, char other) {
    if (text->size == 0 || (text->data[0] != one && text->data[0] != other))
        return false;
    *text = between(text->data + 1, end_of(*text));
    return true;
}

static pk_string take_digits(pk_string *text) {
    pk_string digits = {text->data, 0};
    while (digits.size < text->size && is_digit(text->data[digits.size]))
        digits.size++;
    *text = between(end_of(digits), end_of(*text));
    return digits;
}

/* Reads all that is left of a number: nothing, or an exponent such as e+05. */
static bool read_exponent(pk_string text, int64_t *exponent) {
    *exponent = 0;
    if (!take_either(&text, 'e', 'E'))
        return text.size == 0;
    bool is_negative = text.size > 0 && text.data[0] == '-';
    take_either(&text, '+', '-');
    uint64_t magnitude;
    if (parse_decimal(text, &magnitude) != DECIMAL_OK || magnitude > INT16_MAX)
        return false;
    *exponent = is_negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return true;
}

/* Digit `index` of the two parts joined, with zeros after them. */
static uint8_t digit_at(pk_string whole, pk_string fraction, size_t index) {
    if (index >= whole.size + fraction.size)
        return 0;
    return (uint8_t)((index < whole.size ? whole.data[index] : fraction.data[index - whole.size]) -
                     '0');
}

enum decimal_status parse_whole_number(pk_string text, uint64_t *value) {
    text = without_quotes(text);
    take_either(&text, '+', '+');
    pk_string whole = take_digits(&text);
    pk_string fraction = take_either(&text, '.', '.') ? take_digits(&text) : (pk_string){0};
    int64_t exponent;
    if (whole.size == 0 || !read_exponent(text, &exponent))
        return DECIMAL_NOT_A_NUMBER;
    int64_t point = (int64_t)whole.size + exponent;
    size_t before_point = point > 0 ? (size_t)point : 0;
    for (size_t i = before_point; i < whole.size + fraction.size; i++)
        if (digit_at(whole, fraction, i) != 0)
            return DECIMAL_NOT_A_NUMBER;
    *value = 0;
    for (size_t i = 0; i < before_point && (*value > 0 || i < whole.size + fraction.size); i++) {
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, digit_at(whole, fraction, i), value)) {
            *value = UINT64_MAX;
            return DECIMAL_TOO_LARGE;
        }
    }
    return DECIMAL_OK;
}
