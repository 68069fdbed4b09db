#ifndef FUZZ_PLAIN_NUMBERS_H
#define FUZZ_PLAIN_NUMBERS_H

#include "properties.h"

/* Whether each run of digits is a number, as it is not in 1e+05, 3.0 or a continued line. */
static inline bool has_only_plain_numbers(pk_string text) {
    return is_plain(text) && !has_byte(text, 'e') && !has_byte(text, 'E') && !has_byte(text, '.') &&
           !has_byte(text, '\\');
}

#endif
