#include "support/random.h"

/* SplitMix64 spreads the seed over the state, so that near seeds give unrelated streams. */
struct pk_rng pk_rng_seeded(uint64_t seed) {
    struct pk_rng rng;
    for (size_t i = 0; i < COUNT_OF(rng.state); i++) {
        seed += UINT64_C(0x9e3779b97f4a7c15);
        uint64_t word = (seed ^ seed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
        word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
        rng.state[i] = word ^ word >> 31;
    }
    return rng;
}

/* Fisher-Yates from the end. Partners are drawn a batch ahead, so that their cache misses
 * overlap. */
void pk_rng_draw_last(struct pk_rng *rng, uint32_t *values, size_t n, size_t steps) {
    enum { BATCH = 64 };
    for (size_t rest = n - steps; n > rest;) {
        uint32_t partners[BATCH];
        size_t count = min_size(BATCH, n - rest);
        for (size_t k = 0; k < count; k++) {
            partners[k] = pk_rng_below(rng, (uint32_t)(n - k));
            __builtin_prefetch(&values[partners[k]], 1);
        }
        for (size_t k = 0; k < count; k++) {
            uint32_t last = values[--n];
            values[n] = values[partners[k]];
            values[partners[k]] = last;
        }
    }
}

void pk_rng_shuffle(struct pk_rng *rng, uint32_t *values, size_t n) {
    if (n > 1)
        pk_rng_draw_last(rng, values, n, n - 1);
}
