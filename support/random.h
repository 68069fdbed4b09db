/* The seeded generator. A seed must give the same bytes on every machine and in every release, so
 * nothing here may change what it returns. */
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include "support/wide.h"

/* xoshiro256++, by Blackman and Vigna. */
struct pk_rng {
    uint64_t state[4];
};

struct pk_rng pk_rng_seeded(uint64_t seed);

static inline uint64_t rotate_left(uint64_t word, uint32_t count) {
    return word << count | word >> (64 - count);
}

static inline uint64_t pk_rng_next(struct pk_rng *rng) {
    uint64_t *state = rng->state;
    uint64_t result = rotate_left(state[0] + state[3], 23) + state[0];
    uint64_t carried = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= carried;
    state[3] = rotate_left(state[3], 45);
    return result;
}

/* Exactly uniform in 0..bound-1, for a bound of at least 1: the high half of a product, redrawn in
 * the few cases that would favour some results (Lemire's method). */
static inline uint32_t pk_rng_below(struct pk_rng *rng, uint32_t bound) {
    for (;;) {
        struct wide product = wide_product(pk_rng_next(rng), bound);
        uint64_t fraction = wide_low(product);
        if (fraction >= bound || fraction >= -(uint64_t)bound % bound)
            return (uint32_t)wide_high(product);
    }
}

/* Puts at most UINT32_MAX values into a uniformly random order. */
void pk_rng_shuffle(struct pk_rng *rng, uint32_t *values, size_t n);

/* The first steps of that shuffle, fewer than n: they settle the last `steps` places. */
void pk_rng_draw_last(struct pk_rng *rng, uint32_t *values, size_t n, size_t steps);

#endif
