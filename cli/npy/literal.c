#include "npy/literal.h"

#include "text/decimal.h"

bool skip_token(pk_string *text, const char *token) {
    if (!starts_with(*text, string_of(token)))
        return false;
    *text = trimmed(between(text->data + strlen(token), end_of(*text)));
    return true;
}

bool strip_brackets(pk_string *text, const char *pair) {
    if (text->size < 2 || *text->data != pair[0] || end_of(*text)[-1] != pair[1])
        return false;
    *text = trimmed(between(text->data + 1, end_of(*text) - 1));
    return true;
}

/* The closing quote of the string that starts at `open`, or else the last byte. */
static const char *end_of_string(const char *open, const char *end) {
    bool is_escaped = false;
    for (const char *at = open + 1; at < end; at++) {
        if (*at == *open && !is_escaped)
            return at;
        is_escaped = *at == '\\' && !is_escaped;
    }
    return end - 1;
}

pk_string take_literal(pk_string *text) {
    const char *at = text->data, *end = end_of(*text);
    for (size_t depth = 0; at < end && (depth > 0 || !is_one_of(*at, ":,}")); at++) {
        if (is_one_of(*at, "'\""))
            at = end_of_string(at, end);
        else if (is_one_of(*at, "(["))
            depth++;
        else if (depth > 0 && is_one_of(*at, ")]"))
            depth--;
    }
    pk_string literal = trimmed(between(text->data, at));
    *text = between(at, end);
    return literal;
}

pk_string unquoted(pk_string literal) {
    bool is_string = literal.size >= 2 && (*literal.data == '\'' || *literal.data == '"') &&
                     end_of(literal)[-1] == *literal.data;
    return is_string ? between(literal.data + 1, end_of(literal) - 1)
                     : (pk_string){literal.data, 0};
}

/* Python 2 wrote 5 as 5L. Python 3 reads no 05. */
static bool parse_length(pk_string digits, uint64_t *length) {
    digits.size -= ends_with(digits, string_of("L"));
    return parse_decimal(digits, length) != DECIMAL_NOT_A_NUMBER &&
           (*digits.data != '0' || *length == 0);
}

/* A tuple of one needs its comma. */
bool parse_shape(pk_string literal, struct npy_shape *shape) {
    if (!strip_brackets(&literal, "()"))
        return false;
    for (shape->axes = 0; literal.size > 0; shape->axes++)
        if (shape->axes == NPY_MOST_AXES ||
            !parse_length(take_literal(&literal), &shape->lengths[shape->axes]) ||
            !(skip_token(&literal, ",") || (literal.size == 0 && shape->axes > 0)))
            return false;
    return true;
}

uint64_t saturating_product(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

uint64_t count_entries(const struct npy_shape *shape) {
    uint64_t count = 1;
    for (size_t axis = 0; axis < shape->axes; axis++)
        count = saturating_product(count, shape->lengths[axis]);
    return count;
}
