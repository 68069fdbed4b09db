#include "tables/cell.h"

#include "io/utf8.h"
#include "support/bits.h"
#include "support/wide.h"
#include "text/decimal.h"
#include "text/real.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unictype.h>

/* ---- From digits to values ---- */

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

static double power_of_two(int64_t exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* value / 10^places. The quotient gets 62 or 63 bits, and a remainder sets the last of them, so the
 * one rounding to a double is right. This is several times as fast as strtod(). */
PK_INLINE double divide_exactly(uint64_t value, int64_t places) {
    uint64_t divisor = POWERS_OF_FIVE[places];
    if ((value | divisor) <= UINT32_MAX) /* so both are exact as doubles */
        return (double)(int64_t)value / (double)(int64_t)divisor * power_of_two(-places);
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

/* The double nearest to the digits times 10^exponent, as strtod() rounds. */
static double scale_digits(const struct digits *digits, int64_t exponent) {
    const int64_t most_places = COUNT_OF(POWERS_OF_FIVE) - 1;
    if (digits->has_overflowed || llabs(exponent) > most_places)
        return scale_by_strtod(digits, exponent);
    if (exponent < 0)
        return divide_exactly(digits->value, -exponent);
    return (double)((uint128)digits->value * POWERS_OF_FIVE[exponent]) * power_of_two(exponent);
}

/* ---- Signs, units and marks ---- */

enum { MINUS_SIGN = 0x2212, RIGHT_QUOTE = 0x2019, MOST_GROUPED_DIGITS = 100 };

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
 * in India. Returns false for any other grouping, and for more digits than any quantity has. */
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
    number->may_be_list = digits->has_overflowed;
    return has_three && digits->count <= MOST_GROUPED_DIGITS;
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

static bool is_extreme(double value) {
    return value == 0 || isinf(value);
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
    if (is_whole) {
        number->value.natural = digits.value;
        return;
    }
    number->value.real = scale_digits(&digits, exponent);
    number->is_out_of_range =
        is_extreme(number->value.real) && (digits.value != 0 || digits.has_overflowed);
}

/* As 0x1f or 0x1.8p3. */
static struct cell_number parse_hexadecimal(pk_string text) {
    char copy[64];
    if (text.size < 3 || text.size >= sizeof copy || strncasecmp(text.data, "0x", 2) != 0)
        return (struct cell_number){.kind = NUMBER_NONE};
    *append_bytes(copy, text.data, text.size) = '\0';
    char *end;
    errno = 0;
    uint64_t natural = strtoull(copy, &end, 16);
    if (end == copy + text.size && errno == 0)
        return (struct cell_number){.kind = NUMBER_NATURAL, .value.natural = natural};
    errno = 0;
    double real = strtod(copy, &end);
    return (struct cell_number){.kind = end == copy + text.size ? NUMBER_REAL : NUMBER_NONE,
                                .value.real = real,
                                .is_out_of_range = errno == ERANGE && is_extreme(real)};
}

bool is_among(pk_string word, const char *const *words) {
    for (; *words; words++)
        if (strlen(*words) == word.size && strncasecmp(word.data, *words, word.size) == 0)
            return true;
    return false;
}

/* What follows any sign, if it is not a decimal number. */
static struct cell_number parse_special(pk_string text, bool has_sign) {
    if (is_among(text, WORDS("nan")) ||
        (!has_sign && is_among(text, WORDS("", "NA", "N/A", "null"))))
        return (struct cell_number){.kind = NUMBER_MISSING};
    if (is_among(text, WORDS("inf", "infinity")))
        return (struct cell_number){.kind = NUMBER_REAL, .value.real = INFINITY};
    return parse_hexadecimal(text);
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
    pk_string rest = bare_cell(cell);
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

/* ---- Plain cells ---- */

/* Digits around a point, at most 19 in all and 7 before it, taken eight at a time. */
PK_INLINE bool parse_fixed_point(pk_string text, double *value) {
    enum { MOST_DIGITS = 19 };
    /* Every digit has bit 4, and a point has not. The digits are checked as they are read. */
    const uint64_t lacks_bit = ~load64(text.data) & UINT64_C(0x1010101010101010);
    const size_t point = lacks_bit ? lowest_one(lacks_bit) / 8 : 0;
    if (point == 0 || point + 1 >= text.size || text.size > MOST_DIGITS + 1 ||
        text.data[point] != '.')
        return false;
    const size_t places = text.size - point - 1;
    uint32_t part = parse_up_to_eight(text.data, point);
    uint64_t digits = part;
    for (size_t left = places, count; left > 0 && part != UINT32_MAX; left -= count) {
        count = (left - 1) % 8 + 1;
        part = parse_up_to_eight(end_of(text) - left, count);
        digits = digits * (POWERS_OF_FIVE[count] << count) + part;
    }
    *value = divide_exactly(digits, (int64_t)places);
    return part != UINT32_MAX;
}

enum number_kind parse_plain_cell(pk_string cell, union number_value *value) {
    const bool is_negative = cell.size > 0 && cell.data[0] == '-';
    if (cell.size > 0 && parse_fixed_point(after(cell, is_negative), &value->real)) {
        value->natural |= (uint64_t)is_negative << 63;
        return NUMBER_REAL;
    }
    struct cell_number number;
    parse_cell(cell, '.', &number);
    *value = number.value;
    return number.is_formatted || number.is_out_of_range ? NUMBER_NONE : number.kind;
}

/* ---- Without a known decimal mark ---- */

static struct cell_number parse_under_either_mark(pk_string cell) {
    struct cell_number number;
    parse_cell(cell, '.', &number);
    if (number.kind == NUMBER_NONE)
        parse_cell(cell, ',', &number);
    return number;
}

double plain_number_in(pk_string cell) {
    uint32_t small =
        cell.size > 0 && cell.size <= 8 ? parse_up_to_eight(cell.data, cell.size) : UINT32_MAX;
    if (small != UINT32_MAX)
        return small;
    struct cell_number number = parse_under_either_mark(cell);
    return number.unit == 0 ? nearest_double(number.kind, number.value) : NAN;
}

static bool is_made_of_numbers(pk_string cell) {
    bool has_digit = false;
    for (size_t i = 0; i < cell.size; i++) {
        if (!is_digit(cell.data[i]) && !is_one_of(cell.data[i], has_digit ? "+-.,%eE" : "+-.<>"))
            return false;
        has_digit |= is_digit(cell.data[i]);
    }
    return has_digit;
}

/* Of the cells that start with a letter, only NA, inf and the like are more than words. */
static bool starts_as_word(pk_string cell) {
    return cell.size > 0 && isalpha((uint8_t)*cell.data) && !is_one_of(*cell.data, "inIN");
}

enum cell_kind kind_of_cell(pk_string cell) {
    if (starts_as_word(cell))
        return WORD;
    enum number_kind kind = parse_under_either_mark(cell).kind;
    if (kind == NUMBER_MISSING || is_among(cell, WORDS("None", "-", ".", "?", "inf", "-inf")))
        return NO_VALUE;
    if (is_made_of_numbers(cell))
        return kind == NUMBER_NONE ? DATE_OR_RANGE : NUMBER;
    return kind == NUMBER_NONE ? WORD : NUMBER_OR_WORD;
}

bool is_word(pk_string cell) {
    return !is_made_of_numbers(cell) && kind_of_cell(cell) == WORD;
}
