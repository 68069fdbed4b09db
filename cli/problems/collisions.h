/* Packed words that trouble the polynomial hashes of contest solutions: the sum of
 * letter * base^place, modulo some number. Two words of one length collide whatever number stands
 * for the letter a, and go on colliding if both gain the same letter. Places may count from either
 * end, so a test should also have each word reversed. */
#ifndef PROBLEMS_COLLISIONS_H
#define PROBLEMS_COLLISIONS_H

#include "problems/packed_word.h"

enum { COMMON_HASHES = 60, STEM_LENGTH = 9 };

/* Finds two words of STEM_LENGTH letters that collide under one of the common hashes. Fails only
 * without memory. */
bool find_collision(struct pk_rng *rng, size_t hash, uint64_t pair[2]);

/* A word of `length` letters as a number in a small base. */
struct numeral {
    uint32_t length, base;
    uint32_t a; /* the digit for the letter a */
};

/* Draws two words whose numbers differ by `gap`. False if it finds none. */
bool draw_words_apart(struct pk_rng *rng, struct numeral numeral, uint64_t gap, uint64_t pair[2]);

/* Draws a word whose number leaves this remainder. 0 if it finds none. */
uint64_t draw_word_with_remainder(struct pk_rng *rng, struct numeral numeral, uint64_t modulus,
                                  uint64_t remainder);

#endif
