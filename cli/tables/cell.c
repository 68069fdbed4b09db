#include "tables/cell.h"

#include "io/strings.h"
#include "io/utf8.h"
#include "support/bits.h"
#include "tables/digits.h"

#include <math.h>
#include <strings.h>
#include <unictype.h>

enum { MINUS_SIGN = 0x2212, RIGHT_QUOTE = 0x2019 };

struct character {
    int32_t code_point; /* 0 at the end, and for bytes that are not UTF-8 */
    size_t size;
};

PK_INLINE struct character first_character(pk_string text) {
    if (text.size == 0)
        return (struct character){0, 0};
    if ((uint8_t)text.data[0] < 0x80)
        return (struct character){text.data[0], 1};
    uint32_t code_point = 0;
    size_t size = decode_utf8(text, &code_point);
    return (struct character){size > 0 ? (int32_t)code_point : 0, size};
}

static pk_string after(pk_string text, size_t size) {
    return (pk_string){text.data + size, text.size - size};
}

/* The no-break and thin spaces too. */
static bool is_blank(int32_t code_point) {
    return uc_is_general_category_withtable((ucs4_t)code_point, UC_CATEGORY_MASK_Zs);
}

static void skip_blanks(pk_string *rest) {
    for (struct character next; is_blank((next = first_character(*rest)).code_point);)
        *rest = after(*rest, next.size);
}

/* These take their part from the front of `rest`, if it is there. */

PK_INLINE bool take_sign(pk_string *rest, struct cell_number *number, bool *is_negative) {
    struct character next = first_character(*rest);
    if (next.code_point != '+' && next.code_point != '-' && next.code_point != MINUS_SIGN)
        return false;
    *is_negative = next.code_point != '+';
    number->is_formatted |= next.code_point == MINUS_SIGN;
    *rest = after(*rest, next.size);
    return true;
}

static void take_unit(pk_string *rest, struct cell_number *number) {
    pk_string text = *rest;
    skip_blanks(&text);
    struct character next = first_character(text);
    if (next.code_point != '%' &&
        !uc_is_general_category_withtable((ucs4_t)next.code_point, UC_CATEGORY_MASK_Sc))
        return;
    number->unit = next.code_point;
    number->is_formatted = true;
    *rest = after(text, next.size);
    skip_blanks(rest);
}

static bool starts_with_digit(pk_string text) {
    return text.size > 0 && is_digit(text.data[0]);
}

static bool is_thousands_mark(int32_t code_point, char decimal_mark) {
    return code_point == (decimal_mark == '.' ? ',' : '.') || code_point == '\'' ||
           code_point == RIGHT_QUOTE || is_blank(code_point);
}

/* The groups after the first have three digits. Between commas, all but the last may have two, as
 * in India. Returns false for any other grouping. */
PK_INLINE bool take_groups(pk_string *rest, char decimal_mark, struct digits *digits,
                           struct cell_number *number) {
    struct character mark = first_character(*rest);
    if (!is_thousands_mark(mark.code_point, decimal_mark) ||
        !starts_with_digit(after(*rest, mark.size)))
        return true;
    size_t size = digits->text.size;
    if (size == 0 || size > 3 || digits->text.data[0] == '0')
        return false;
    number->is_formatted = true;
    number->has_mark = mark.code_point == '.' || mark.code_point == ',';
    bool has_three = false;
    bool has_two = false;
    bool may_have_two = mark.code_point == ',' && size < 3;
    while (first_character(*rest).code_point == mark.code_point &&
           starts_with_digit(after(*rest, mark.size))) {
        if (has_two && has_three)
            return false;
        *rest = after(*rest, mark.size);
        size = take_digits(rest, digits);
        if (size != 3 && (size != 2 || !may_have_two || has_three))
            return false;
        has_two |= size == 2;
        has_three |= size == 3;
    }
    return has_three;
}

static bool take_exponent(pk_string *rest, int64_t *exponent) {
    const int64_t beyond_any_cell = INT64_MAX / 100;
    if (rest->size < 2 || (rest->data[0] != 'e' && rest->data[0] != 'E'))
        return false;
    bool is_negative = rest->data[1] == '-';
    pk_string text = after(*rest, is_negative || rest->data[1] == '+' ? 2 : 1);
    if (!starts_with_digit(text))
        return false;
    int64_t size = 0;
    for (; starts_with_digit(text); text = after(text, 1))
        size = size < beyond_any_cell ? 10 * size + (text.data[0] - '0') : size;
    *exponent += is_negative ? -size : size;
    *rest = text;
    return true;
}

/* Sets the kind and the value of a number without its sign. */
static void take_magnitude(pk_string *rest, char decimal_mark, struct cell_number *number) {
    struct digits digits = {.text = {rest->data, 0}};
    take_digits(rest, &digits);
    if (rest->size > 0 && rest->data[0] != decimal_mark &&
        !take_groups(rest, decimal_mark, &digits, number))
        return;
    int64_t exponent = 0;
    bool has_fraction = rest->size > 0 && rest->data[0] == decimal_mark;
    if (has_fraction) {
        *rest = after(*rest, 1);
        exponent = -(int64_t)take_digits(rest, &digits);
        number->has_mark = true;
        number->is_formatted |= decimal_mark != '.';
    }
    if (digits.count == 0)
        return;
    bool is_whole = !take_exponent(rest, &exponent) && !has_fraction && !digits.has_overflowed;
    number->kind = is_whole ? NUMBER_NATURAL : NUMBER_REAL;
    if (is_whole)
        number->value.natural = digits.value;
    else
        number->value.real = scale_digits(&digits, exponent);
}

static bool is_word(pk_string text, const char *word) {
    return text.size == strlen(word) && strncasecmp(text.data, word, text.size) == 0;
}

static bool means_missing(pk_string text) {
    return text.size == 0 || is_word(text, "NA") || is_word(text, "N/A") || is_word(text, "null");
}

/* What follows any sign, if it is not a decimal number. */
static struct cell_number parse_special(pk_string text, bool has_sign) {
    if (is_word(text, "nan") || (!has_sign && means_missing(text)))
        return (struct cell_number){.kind = NUMBER_MISSING};
    if (is_word(text, "inf") || is_word(text, "infinity"))
        return (struct cell_number){.kind = NUMBER_REAL, .value.real = INFINITY};
    struct cell_number number = {0};
    if (parse_hexadecimal_natural(text, &number.value.natural))
        number.kind = NUMBER_NATURAL;
    else if (parse_hexadecimal_real(text, &number.value.real))
        number.kind = NUMBER_REAL;
    return number;
}

static void negate(struct cell_number *number) {
    uint64_t size = number->value.natural;
    if (number->kind == NUMBER_REAL) {
        number->value.real = -number->value.real;
    } else if (number->kind == NUMBER_NATURAL && size > UINT64_C(1) << 63) {
        number->kind = NUMBER_REAL;
        number->value.real = -(double)size;
    } else if (number->kind == NUMBER_NATURAL && size > 0) {
        number->kind = NUMBER_NEGATIVE;
        number->value.natural = -size;
    }
}

void parse_cell(pk_string cell, char decimal_mark, struct cell_number *number) {
    pk_string rest = cell.size > 0 ? trimmed(without_quotes(trimmed(cell))) : (pk_string){"", 0};
    *number = (struct cell_number){.kind = NUMBER_NONE};
    bool is_negative = false;
    bool has_sign = take_sign(&rest, number, &is_negative);
    pk_string unsigned_text = rest;
    if (!starts_with_digit(rest)) {
        take_unit(&rest, number);
        if (!has_sign)
            take_sign(&rest, number, &is_negative);
    }
    take_magnitude(&rest, decimal_mark, number);
    if (rest.size > 0 && number->unit == 0)
        take_unit(&rest, number);
    if (rest.size > 0 || number->kind == NUMBER_NONE)
        *number = parse_special(unsigned_text, has_sign);
    if (is_negative)
        negate(number);
}
