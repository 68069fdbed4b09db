/* Titles that the polynomial hashes of contest solutions cannot tell apart.
 *
 * Such a hash is the sum of letter * base^place, modulo some number. Two titles of one length
 * collide whatever number stands for the letter a, and go on colliding if both gain the same
 * letter. */
#ifndef PROBLEMS_CARDS_COLLISIONS_H
#define PROBLEMS_CARDS_COLLISIONS_H

#include "support/random.h"

#include <stdbool.h>

/* 12 bases, each with 5 moduli. */
enum { COMMON_HASHES = 60 };

/* Finds two titles, packed as in titles.h and one letter short of the longest, that collide under
 * this hash when places count from the first letter. Fails only for lack of memory. */
bool find_collision(struct pk_rng *rng, size_t hash, uint64_t pair[2]);

#endif
