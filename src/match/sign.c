#include "match/sign.h"

static struct signature sign_rare_key(struct signing *block, pk_string key, size_t index) {
    block->has_invalid_key |= !is_valid_key(key);
    bool is_void = key.size == 0 && block->job->policy.empty_matches_nothing;
    if (is_void || is_null_key(key) || !is_valid_key(key))
        return null_signature(block->side, block->first_key + index);
    return tiny_signature(key);
}

PK_INLINE struct signature sign_other_key(struct signing *block, pk_string key, size_t index) {
    if (key.size < ENTRY_KEY_BYTES || !key.data || is_null_key(key))
        return sign_rare_key(block, key, index);
    block->has_hashed_keys = true;
    return hashed_signature(key, &block->job->hashing);
}

static void sign_singly(struct signing *block, const pk_string *keys, size_t count) {
    const struct hashing hashing = block->job->hashing;
    const uint32_t shift = 64 - block->job->part_bits;
    const size_t longest = longest_exact_key(block->job);
    struct entry *entries = block->entries;
    uint16_t *parts = block->parts;
    for (size_t i = block->count, end = i + count; i < end; i++, keys++) {
        struct signature signature;
        prefetch_after(*keys);
        if (__builtin_expect(!sign_usual_key(*keys, longest, &signature), false))
            signature = sign_other_key(block, *keys, i);
        uint64_t hash = scramble(signature, &hashing);
        entries[i] = (struct entry){.hash = hash ^ (uint64_t)(signature.rest >> 16) << 56,
                                    .rest = (uint16_t)signature.rest,
                                    .index = (uint16_t)i};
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
