/* Long numbers as the API's arrays of words, and the arithmetic that takes one pass over them. */
#ifndef PERM_WORDS_H
#define PERM_WORDS_H

#include "permkit.h"

#include "support/wide.h"

enum { WORD_BITS = 64 };

/* It uses `size` of its `room` words. The highest of those is not 0, unless it is the only one.
 * Zero may also have no words at all. */
struct number {
    uint64_t *words;
    size_t size, room;
};

/* Multiplies by `radix` and adds `digit`. Returns false if the result has no room. */
static inline bool append_digit(struct number *number, uint32_t radix, uint32_t digit) {
    uint64_t carry = digit;
    for (size_t k = 0; k < number->size; k++) {
        struct wide product = wide_add(wide_product(number->words[k], radix), wide_of(carry));
        number->words[k] = wide_low(product);
        carry = wide_high(product);
    }
    if (carry == 0)
        return true;
    if (number->size == number->room)
        return false;
    number->words[number->size++] = carry;
    return true;
}

/* One step of long division: returns a word of the quotient, and updates `*rest`. */
static inline uint64_t divide_word(uint64_t word, uint32_t radix, uint64_t *rest) {
    uint64_t quotient = wide_low(wide_divide(wide_of_words(*rest, word), radix));
    *rest = word - quotient * radix;
    return quotient;
}

static inline uint32_t last_digit(const struct number *number, uint32_t radix) {
    uint64_t rest = 0;
    for (size_t k = number->size; k-- > 0;)
        divide_word(number->words[k], radix, &rest);
    return (uint32_t)rest;
}

/* Divides by `radix`, and returns the remainder. A quotient of 0 has the size 0. */
static inline uint32_t remove_digit(struct number *number, uint32_t radix) {
    uint64_t rest = 0;
    for (size_t k = number->size; k-- > 0;)
        number->words[k] = divide_word(number->words[k], radix, &rest);
    /* This runs at most once. An `if` would become a conditional move, which makes the next call
     * wait for this division. */
    while (number->size > 0 && number->words[number->size - 1] == 0)
        number->size--;
    return (uint32_t)rest;
}

/* Appends the digits of a Lehmer code, whose radixes fall from `count` to 1. They must have room.
 */
static inline void append_code(struct number *number, const uint32_t *digits, size_t count) {
    for (size_t i = 0; i < count; i++)
        append_digit(number, (uint32_t)(count - i), digits[i]);
}

/* The reverse. Returns false if the number was count! or more. */
static inline bool remove_code(struct number *number, size_t count, uint32_t *digits) {
    for (uint32_t radix = 1; radix <= count; radix++)
        digits[count - radix] = remove_digit(number, radix);
    return number->size == 0;
}

/* Copies a number of `size` words, and pads it with zeros. */
static inline pk_status pk_copy_words(const uint64_t *number, size_t size, size_t words,
                                      uint64_t *array) {
    if (size > words)
        return PK_TOO_FEW_WORDS;
    for (size_t k = 0; k < words; k++)
        array[k] = k < size ? number[k] : 0;
    return PK_OK;
}

#endif
