#include "properties.h"

#include "driver.h"

#include <stdlib.h>

bool is_plain(pk_string bytes) {
    return bytes.size == 0 ||
           (*bytes.data >= '\t' && *bytes.data <= '~' && *bytes.data != '\x1f' &&
            !starts_with(bytes, string_of("(\xb5")) && !starts_with(bytes, string_of("P*M\x18")));
}

pk_string take_digits(pk_string *rest) {
    const char *end = end_of(*rest);
    const char *start = rest->data;
    while (start < end && !is_digit(*start))
        start++;
    const char *stop = start;
    while (stop < end && is_digit(*stop))
        stop++;
    while (stop - start > 1 && *start == '0')
        start++;
    *rest = between(stop, end);
    return between(start, stop);
}

uint64_t value_of(pk_string digits) {
    enum { MOST_DIGITS = 19 };
    if (digits.size > MOST_DIGITS)
        return UINT64_MAX;
    uint64_t value = 0;
    for (size_t i = 0; i < digits.size; i++)
        value = 10 * value + (uint64_t)(digits.data[i] - '0');
    return value;
}

bool have_same_numbers(pk_string a, pk_string b) {
    for (;;) {
        pk_string digits = take_digits(&a);
        if (!strings_equal(digits, take_digits(&b)))
            return false;
        if (digits.size == 0)
            return true;
    }
}

size_t count_numbers(pk_string text) {
    size_t count = 0;
    while (take_digits(&text).size > 0)
        count++;
    return count;
}

bool is_permutation(pk_string text, uint32_t base) {
    size_t n = count_numbers(text);
    bool *is_seen = calloc(n + 1, sizeof *is_seen);
    require(is_seen);
    size_t distinct = 0;
    for (; distinct < n; distinct++) {
        uint64_t item = value_of(take_digits(&text)) - base;
        if (item >= n || is_seen[item])
            break;
        is_seen[item] = true;
    }
    free(is_seen);
    return distinct == n;
}
