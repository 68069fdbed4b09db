/* Titles of `cards`, packed into numbers: a is 1 and z is 26, with the first letter in the lowest
 * bits. No title is 0. */
#ifndef PROBLEMS_CARDS_TITLES_H
#define PROBLEMS_CARDS_TITLES_H

#include "support/random.h"

#include <stdbool.h>

enum { LETTER_BITS = 5, LETTER_A = 1 };

static inline uint64_t with_first_letter(uint64_t title, uint32_t letter) {
    return title << LETTER_BITS | letter;
}

static inline uint32_t first_letter(uint64_t title) {
    return (uint32_t)(title & low_ones(LETTER_BITS));
}

/* Returns the end of the letters. */
char *spell_title(char *out, uint64_t title);

uint64_t reversed_title(uint64_t title);

uint64_t draw_title_of_length(struct pk_rng *rng, uint32_t length);

/* Adds a title to an open-addressing set that has room; false if it was there already. */
bool add_to_set(uint64_t *slots, size_t capacity, uint64_t title);

#endif
