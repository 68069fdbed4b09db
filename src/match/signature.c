#include "match/signature.h"

#include "support/random.h"
#include "support/system.h"
#include "support/wide.h"

struct hashing pk_fresh_hashing(bool is_universal) {
    struct hashing hashing = {.seed = pk_fresh_seed(), .is_universal = is_universal};
    struct pk_rng rng = pk_rng_seeded(hashing.seed);
    for (size_t i = 0; i < COUNT_OF(hashing.factors); i++)
        hashing.factors[i] = pk_rng_next(&rng) | 1;
    return hashing;
}

/* The key's size and its groups of seven bytes, as the coefficients of a polynomial modulo a prime.
 * Two different polynomials agree at no more points than their degree. */
static uint64_t evaluate(pk_string key, uint64_t random) {
    enum { GROUP = 7, PRIME_BITS = 61 };
    const uint64_t prime = low_ones(PRIME_BITS);
    uint64_t point = random >> (64 - PRIME_BITS);
    uint64_t value = key.size;
    for (size_t at = 0; at < key.size; at += GROUP) {
        uint8_t group[sizeof value] = {0};
        memcpy(group, key.data + at, min_size(GROUP, key.size - at));
        struct wide sum = wide_add(wide_product(value, point), wide_of(load64(group)));
        value = ((wide_low(sum) & prime) + wide_bits_from(sum, PRIME_BITS)) % prime;
    }
    return value;
}

struct signature pk_universal_signature(pk_string key, const struct hashing *hashing) {
    /* A second value fills the bits that the first leaves free. */
    uint64_t second = evaluate(key, hashing->factors[0]);
    return (struct signature){evaluate(key, hashing->seed) | second >> 8 << 61,
                              KIND_HASHED << 8 | (uint8_t)second};
}
