#include "match/sign.h"

static struct signature sign_other_key(struct signing *block, pk_string key, size_t index) {
    const struct matching *job = block->job;
    block->has_invalid_key |= !is_valid_key(key);
    if (!is_valid_key(key) || is_null_key(key) ||
        (key.size == 0 && job->policy.empty_matches_nothing))
        return null_signature(block->side, block->first_key + index);
    if (key.size < SHORTEST_USUAL_KEY)
        return tiny_signature(key);
    block->has_hashed_keys = true;
    return pk_hashed_signature(key, &job->hashing);
}

static void sign_singly(struct signing *block, const pk_string *keys, size_t count) {
    const struct hashing hashing = block->job->hashing;
    const uint32_t shift = 64 - block->job->part_bits;
    struct entry *entries = block->entries;
    uint16_t *parts = block->parts;
    for (size_t i = block->count, end = i + count; i < end; i++, keys++) {
        struct signature signature;
        if (__builtin_expect(!sign_usual_key(*keys, &signature), false))
            signature = sign_other_key(block, *keys, i);
        uint64_t hash = scramble(signature, &hashing);
        entries[i] = (struct entry){.hash = hash, .rest = signature.rest, .index = (uint16_t)i};
        parts[i] = (uint16_t)(hash >> shift);
    }
    block->count += count;
}

void pk_sign_keys(struct signing *block, const pk_string *keys, size_t count) {
    size_t done = 0;
#ifdef PK_X86_64
    if (block->job->isa >= PK_ISA_AVX512)
        done = pk_sign_short_keys_avx512(block, keys, count);
#endif
    sign_singly(block, keys + done, count - done);
}
