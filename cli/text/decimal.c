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
