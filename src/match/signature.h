/* Ten bytes that stand for a key, so that matching need not go back to the key's own. A short key
 * is its signature; a long one has a hash there, which can agree with another's by chance. */
#ifndef MATCH_SIGNATURE_H
#define MATCH_SIGNATURE_H

#include "permkit.h"
#include "support/bits.h"

enum { LONGEST_EXACT_KEY = 10 };

/* The low byte of `rest` says what the other nine hold. Below LONGEST_EXACT_KEY it is the size of
 * an exact key; from there on it is itself one of the ten bytes of a key. Keys of under 4 bytes
 * leave room for their size elsewhere, which frees these values. */
enum { KIND_TINY, KIND_HASHED, KIND_NULL };

struct signature {
    uint64_t word;
    uint16_t rest;
};

/* Random numbers, drawn for each attempt at a match so that no input is slow on every run. */
struct hashing {
    uint64_t seed;
    uint64_t factors[3]; /* odd */
    bool is_universal;   /* long keys get a slower hash, which no choice of keys can defeat */
};

struct hashing pk_fresh_hashing(bool is_universal);

/* For a key that has no exact signature. */
struct signature pk_hashed_signature(pk_string key, const struct hashing *hashing);

/* Most keys are short and of mixed sizes, where a branch on the size would be mispredicted. So
 * overlapping loads, none of which leaves the key, serve all from 4 bytes on. Returns false for
 * other sizes, and for the rare ten bytes that would pass for another kind. */
PK_INLINE bool sign_usual_key(pk_string key, struct signature *signature) {
    if (key.size - 4 > LONGEST_EXACT_KEY - 4 || !key.data)
        return false;
    const uint8_t *bytes = (const uint8_t *)key.data;
    uint32_t size = (uint32_t)key.size;
    uint32_t spare = bytes[size / 2 - 1]; /* in a shorter key, the first load has this too */
    uint32_t kind = size < LONGEST_EXACT_KEY ? size : spare;
    signature->word = load32(bytes) | (uint64_t)load32(bytes + size - 4) << 32;
    signature->rest = (uint16_t)((uint32_t)bytes[size / 2] << 8 | kind);
    return kind >= size;
}

PK_INLINE struct signature tiny_signature(pk_string key) {
    const uint8_t *bytes = (const uint8_t *)key.data;
    size_t size = key.size;
    uint64_t word = size ? (uint64_t)(bytes[0] | bytes[size / 2] << 8 | bytes[size - 1] << 16) : 0;
    return (struct signature){word, (uint16_t)(size << 8 | KIND_TINY)};
}

/* Unlike any other, since it holds the key's place. */
PK_INLINE struct signature null_signature(size_t list, size_t index) {
    return (struct signature){index, (uint16_t)(list << 8 | KIND_NULL)};
}

/* Spreads a signature over the high bits of a word. Each step can be undone, so with `rest` the
 * result still determines the signature. */
PK_INLINE uint64_t scramble(struct signature signature, const struct hashing *hashing) {
    uint64_t hash = (signature.word ^ signature.rest * hashing->factors[0]) * hashing->factors[1];
    return (hash ^ hash >> 32) * hashing->factors[2];
}

#endif
