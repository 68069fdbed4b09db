/* Words of up to 12 letters, as the shapes make them. */
#ifndef PROBLEMS_PACKED_WORD_H
#define PROBLEMS_PACKED_WORD_H

#include "problems/generator.h"
#include "support/bits.h"

/* A word is packed into a number: a is 1 and z is 26, with the first letter in the lowest bits. No
 * word is 0. */
enum { LETTER_BITS = 5, LETTER_A = 1 };

static inline uint64_t with_first_letter(uint64_t word, uint32_t letter) {
    return word << LETTER_BITS | letter;
}

static inline uint32_t first_letter(uint64_t word) {
    return (uint32_t)(word & low_ones(LETTER_BITS));
}

/* Returns the end of the letters. */
static inline char *spell_word(char *out, uint64_t word) {
    for (; word; word >>= LETTER_BITS)
        *out++ = (char)('a' - LETTER_A + first_letter(word));
    return out;
}

static inline uint64_t reversed_word(uint64_t word) {
    uint64_t reversed = 0;
    for (; word; word >>= LETTER_BITS)
        reversed = with_first_letter(reversed, first_letter(word));
    return reversed;
}

static inline uint64_t draw_word(struct pk_rng *rng, uint32_t length) {
    uint64_t word = 0;
    for (; length > 0; length--)
        word = with_first_letter(word, LETTER_A + pk_rng_below(rng, ALPHABET));
    return word;
}

#endif
