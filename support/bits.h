/* Word-sized helpers that compile to one or two instructions. */
#ifndef SUPPORT_BITS_H
#define SUPPORT_BITS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* For the pieces of a hot loop, whose arguments must fold into constants. */
#define PK_INLINE static inline __attribute__((always_inline))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__x86_64__)
#define PK_X86_64 1
#define PK_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define PK_TARGET_AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx2,bmi,bmi2,popcnt")))
#define PK_TARGET_VBMI2                                                                     \
    __attribute__((target("avx512vbmi,avx512vbmi2,avx512f,avx512bw,avx512vl,avx2,bmi,bmi2," \
                          "popcnt")))
#endif

enum { CACHE_LINE = 64 };

/* GCC before 11 would align it to 4 bytes on 32-bit x86, where it might then not be atomic. */
typedef _Atomic uint64_t atomic_word __attribute__((aligned(8)));

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

/* For values that may pass a size_t of 32 bits. */
static inline uint64_t min64(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline size_t divide_up(size_t value, size_t unit) {
    return value / unit + (value % unit != 0);
}

static inline size_t round_up(size_t value, size_t unit) {
    return divide_up(value, unit) * unit;
}

PK_INLINE uint32_t count_ones(uint64_t word) {
    return (uint32_t)__builtin_popcountll(word);
}

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* In each byte, the number of ones in that byte of `word` and those below it. */
PK_INLINE uint64_t running_byte_counts(uint64_t word) {
    word -= word >> 1 & 0x55 * EACH_BYTE;
    word = (word & 0x33 * EACH_BYTE) + (word >> 2 & 0x33 * EACH_BYTE);
    return ((word + (word >> 4)) & 0x0f * EACH_BYTE) * EACH_BYTE;
}

/* The index of the lowest one in a word that is not 0. */
PK_INLINE uint32_t lowest_one(uint64_t word) {
    return (uint32_t)__builtin_ctzll(word);
}

/* The bits needed to write a word: 0 for 0, 3 for 5. */
PK_INLINE uint32_t bit_width(uint64_t word) {
    return word ? 64 - (uint32_t)__builtin_clzll(word) : 0;
}

/* Ones in the lowest `count` bits, for a count below 64. */
PK_INLINE uint64_t low_ones(uint32_t count) {
    return (UINT64_C(1) << count) - 1;
}

/* For an entry that another thread may change: the value that is checked is the one that is used.
 */
PK_INLINE uint32_t read_once(const uint32_t *entry) {
    return __atomic_load_n(entry, __ATOMIC_RELAXED);
}

/* An entry that an earlier pass found to be below `bound`, or 0 if it no longer is. */
PK_INLINE uint32_t read_index(const uint32_t *entry, size_t bound) {
    uint32_t index = read_once(entry);
    return index < bound ? index : 0;
}

/* For a prefetch, whose address may lie outside the object. So it is summed as a number. */
PK_INLINE const void *address_after(const void *start, size_t bytes) {
    return (const void *)((uintptr_t)start + bytes); /* NOLINT(*-int-to-ptr) */
}

PK_INLINE uint64_t little_endian64(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

/* Loads and stores at any alignment, with the first byte in the lowest bits. */
PK_INLINE uint32_t load32(const void *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap32(word) : word;
}

PK_INLINE uint64_t load64(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return little_endian64(word);
}

PK_INLINE void store16(void *bytes, uint16_t word) {
    word = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap16(word) : word;
    memcpy(bytes, &word, sizeof word);
}

PK_INLINE void store64(void *bytes, uint64_t word) {
    word = little_endian64(word);
    memcpy(bytes, &word, sizeof word);
}

#endif
