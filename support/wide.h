/* Integers of 128 bits, which a compiler for 32 bits lacks. Sums and products wrap around, so the
 * same operations serve for negative numbers, in two's complement. */
#ifndef SUPPORT_WIDE_H
#define SUPPORT_WIDE_H

#include "support/bits.h"

#include <stdbool.h>

#ifdef __SIZEOF_INT128__
/* For code that the minimal build leaves out. */
__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;
#endif

/* ---- On the compiler's own type ---- */

#if defined(__SIZEOF_INT128__) && !defined(PK_WIDE_IN_TWO_WORDS)

struct wide {
    uint128 value;
};

PK_INLINE struct wide wide_of_words(uint64_t high, uint64_t low) {
    return (struct wide){(uint128)high << 64 | low};
}

PK_INLINE struct wide wide_of_signed(int64_t a) {
    return (struct wide){(uint128)a};
}

PK_INLINE bool wide_equal(struct wide a, struct wide b) {
    return a.value == b.value;
}

PK_INLINE uint64_t wide_high(struct wide a) {
    return (uint64_t)(a.value >> 64);
}

PK_INLINE uint64_t wide_low(struct wide a) {
    return (uint64_t)a.value;
}

PK_INLINE struct wide wide_add(struct wide a, struct wide b) {
    return (struct wide){a.value + b.value};
}

PK_INLINE struct wide wide_subtract(struct wide a, struct wide b) {
    return (struct wide){a.value - b.value};
}

PK_INLINE struct wide wide_product(uint64_t a, uint64_t b) {
    return (struct wide){(uint128)a * b};
}

PK_INLINE struct wide wide_divide(struct wide a, uint32_t divisor) {
    return (struct wide){a.value / divisor};
}

PK_INLINE double wide_to_double(struct wide a) {
    return (double)a.value;
}

/* ---- The same on two words ---- */

#else

struct wide {
    uint64_t high, low;
};

PK_INLINE struct wide wide_of_words(uint64_t high, uint64_t low) {
    return (struct wide){high, low};
}

PK_INLINE struct wide wide_of_signed(int64_t a) {
    return wide_of_words(a < 0 ? UINT64_MAX : 0, (uint64_t)a);
}

PK_INLINE bool wide_equal(struct wide a, struct wide b) {
    return a.high == b.high && a.low == b.low;
}

PK_INLINE uint64_t wide_high(struct wide a) {
    return a.high;
}

PK_INLINE uint64_t wide_low(struct wide a) {
    return a.low;
}

PK_INLINE struct wide wide_add(struct wide a, struct wide b) {
    return (struct wide){a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
}

PK_INLINE struct wide wide_subtract(struct wide a, struct wide b) {
    return (struct wide){a.high - b.high - (a.low < b.low), a.low - b.low};
}

/* Long multiplication and long division, with digits of 32 bits. */
PK_INLINE struct wide wide_product(uint64_t a, uint64_t b) {
    const uint64_t a_low = (uint32_t)a, a_high = a >> 32;
    const uint64_t b_low = (uint32_t)b, b_high = b >> 32;
    const uint64_t first = a_high * b_low + (a_low * b_low >> 32);
    const uint64_t second = a_low * b_high + (uint32_t)first;
    return (struct wide){a_high * b_high + (first >> 32) + (second >> 32), a * b};
}

PK_INLINE struct wide wide_divide(struct wide a, uint32_t divisor) {
    const uint64_t middle = a.high % divisor << 32 | a.low >> 32;
    const uint64_t last = middle % divisor << 32 | (uint32_t)a.low;
    return (struct wide){a.high / divisor, middle / divisor << 32 | last / divisor};
}

/* Keeps the leading 64 bits, and sets the lowest if any dropped bit is 1. That rounds as the whole
 * number would. */
PK_INLINE double wide_to_double(struct wide a) {
    if (a.high == 0)
        return (double)a.low;
    const uint32_t zeros = 64 - bit_width(a.high);
    const uint64_t leading = a.high << zeros | a.low >> 1 >> (63 - zeros);
    return (double)(leading | (a.low << zeros != 0)) * 0x1p64 / (double)(UINT64_C(1) << zeros);
}

#endif

/* ---- On either ---- */

PK_INLINE struct wide wide_of(uint64_t a) {
    return wide_of_words(0, a);
}

PK_INLINE struct wide wide_times(struct wide a, uint64_t factor) {
    return wide_add(wide_product(wide_low(a), factor), wide_of_words(wide_high(a) * factor, 0));
}

/* The 64 bits from bit `first` on, for a `first` of 1 to 63. */
PK_INLINE uint64_t wide_bits_from(struct wide a, uint32_t first) {
    return wide_high(a) << (64 - first) | wide_low(a) >> first;
}

/* ---- With a sign ---- */

PK_INLINE bool wide_is_negative(struct wide a) {
    return wide_high(a) >> 63;
}

PK_INLINE struct wide wide_magnitude(struct wide a) {
    return wide_is_negative(a) ? wide_subtract(wide_of(0), a) : a;
}

PK_INLINE double wide_signed_to_double(struct wide a) {
    /* Converting all 128 bits is a call, which would take most of a large matrix's time. */
    const int64_t narrow = (int64_t)wide_low(a);
    if (wide_equal(a, wide_of_signed(narrow)))
        return (double)narrow;
    const double size = wide_to_double(wide_magnitude(a));
    return wide_is_negative(a) ? -size : size;
}

#endif
