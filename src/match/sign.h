/* Turns a run of a block's keys into entries, and counts those of each part. */
#ifndef MATCH_SIGN_H
#define MATCH_SIGN_H

#include "match/matching.h"

struct signed_key {
    struct entry entry;
    uint32_t part;
};

_Static_assert(sizeof(struct signed_key) == 16, "vectors store a signed key as two words");

/* One block of one list, while it is signed. Only the keys of one round get an entry. */
struct signing {
    const struct matching *job;
    size_t side, first_key;
    size_t first_part;       /* of the round */
    struct signed_key *keys; /* in the list's order */
    size_t count;
    uint32_t *part_sizes; /* of both rounds, though only this round's are sure to be right */
    bool has_hashed_keys, has_invalid_key;
};

/* Keys often lie in order. */
PK_INLINE void prefetch_after(pk_string key) {
    enum { LOOKAHEAD = 2048 };
    __builtin_prefetch(address_after(key.data, LOOKAHEAD));
}

PK_INLINE void count_parts(const struct signed_key *keys, size_t count, uint32_t *part_sizes) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        part_sizes[keys[i].part]++;
}

/* Signs `count` keys, the first of which has the index `first` in its block. */
void pk_sign_keys(struct signing *block, const pk_string *keys, size_t first, size_t count);

/* The same by vectors, but stops before any key that it cannot take, such as one with no exact
 * signature. Returns how many it did. Only the AVX-512 one leaves out the keys of the other round.
 */
size_t pk_sign_short_keys_avx2(struct signing *block, const pk_string *keys, size_t first,
                               size_t count);
size_t pk_sign_short_keys_avx512(struct signing *block, const pk_string *keys, size_t first,
                                 size_t count);

#endif
