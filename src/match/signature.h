/* Eleven bytes that stand for a key, so that matching need not go back to the key's own. A short
 * key is its signature; a long one has a hash there, which can agree with another's by chance. */
#ifndef MATCH_SIGNATURE_H
#define MATCH_SIGNATURE_H

#include "match/quick_hash.h"
#include "support/bits.h"

/* An entry has room for ten bytes. With many parts, an entry's part implies one more. */
enum { SHORTEST_USUAL_KEY = 4, ENTRY_KEY_BYTES = 10, LONGEST_EXACT_KEY = 11 };

/* A short key's bytes, padded with zeros. A key of under ten bytes has its size as the tenth, where
 * other signatures have one of these kinds. So a longer key is exact only if its `rest` is at least
 * KINDS << 8 (for ten bytes) or 1 << 16 (for eleven), as that of any text is. */
enum { KIND_HASHED = ENTRY_KEY_BYTES, KIND_NULL, KINDS };

struct signature {
    uint64_t word;
    uint32_t rest; /* three bytes */
};

/* Random numbers, drawn for each attempt at a match so that no input is slow on every run. */
struct hashing {
    uint64_t seed;
    uint64_t factors[3]; /* odd */
    bool is_universal;   /* long keys get a slower hash, which no choice of keys can defeat */
};

struct hashing pk_fresh_hashing(bool is_universal);

struct signature pk_universal_signature(pk_string key, const struct hashing *hashing);

/* For a key that has no exact signature. */
PK_INLINE struct signature hashed_signature(pk_string key, const struct hashing *hashing) {
    if (hashing->is_universal)
        return pk_universal_signature(key, hashing);
    return (struct signature){pk_quick_hash(key, hashing->seed), KIND_HASHED << 8};
}

/* Most keys are short and of mixed sizes, where a branch on the size would be mispredicted. So
 * overlapping loads, none of which leaves the key, serve all from 4 bytes to `longest`. Returns
 * false for other sizes, and for the rare bytes that would pass for another kind. */
PK_INLINE bool sign_usual_key(pk_string key, size_t longest, struct signature *signature) {
    static const struct {
        uint8_t second_load, rest_shift;
        uint16_t kind;
        uint32_t least_rest;
    } by_size[LONGEST_EXACT_KEY + 1] = {
        [4] = {0, 24, 4 << 8, 0}, {1, 24, 5 << 8, 0}, {2, 24, 6 << 8, 0},    {3, 24, 7 << 8, 0},
        {4, 24, 8 << 8, 0},       {4, 16, 9 << 8, 0}, {4, 8, 0, KINDS << 8}, {4, 0, 0, 1 << 16},
    };
    size_t size = key.size;
    if (size - SHORTEST_USUAL_KEY > longest - SHORTEST_USUAL_KEY || !key.data)
        return false;
    uint32_t second = by_size[size].second_load;
    uint32_t last_three = load32(key.data + size - 4) >> 8;
    signature->word = load32(key.data) | (uint64_t)load32(key.data + second) << 8 * second;
    signature->rest = last_three >> by_size[size].rest_shift | by_size[size].kind;
    return signature->rest >= by_size[size].least_rest;
}

PK_INLINE struct signature tiny_signature(pk_string key) {
    uint64_t word = 0;
    for (size_t i = 0; i < key.size; i++)
        word |= (uint64_t)(uint8_t)key.data[i] << 8 * i;
    return (struct signature){word, (uint32_t)key.size << 8};
}

/* Unlike any other, since it holds the key's place. */
PK_INLINE struct signature null_signature(size_t side, size_t index) {
    return (struct signature){index, KIND_NULL << 8 | (uint32_t)side};
}

/* Spreads a signature over the high bits of a word. Each step can be undone, so with `rest` the
 * result still determines the signature. */
PK_INLINE uint64_t scramble(struct signature signature, const struct hashing *hashing) {
    uint64_t hash = signature.word ^ signature.rest * (hashing->factors[0] & UINT32_MAX);
    hash *= hashing->factors[1];
    return (hash ^ hash >> 32) * hashing->factors[2];
}

#endif
