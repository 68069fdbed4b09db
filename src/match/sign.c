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

/* The entry of a key of the other round is written too, and then overwritten. */
PK_INLINE void sign_singly(struct signing *block, const pk_string *keys, size_t first, size_t count,
                           bool has_two_rounds) {
    const struct signing copy = *block;
    const struct hashing hashing = copy.job->hashing;
    const size_t longest = longest_exact_key(copy.job);
    const size_t part_count = copy.job->parts;
    const uint32_t part_shift = 64 - copy.job->part_bits;
    size_t end = copy.count;
    for (size_t index = first; index < first + count; index++, keys++) {
        struct signature signature;
        prefetch_after(*keys);
        if (__builtin_expect(!sign_usual_key(*keys, longest, &signature), false))
            signature = sign_other_key(block, *keys, index);
        uint64_t hash = scramble(signature, &hashing);
        size_t part = (hash >> part_shift) - (has_two_rounds ? copy.first_part : 0);
        copy.entries[end] = (struct entry){.hash = hash ^ (uint64_t)(signature.rest >> 16) << 56,
                                           .rest = (uint16_t)signature.rest,
                                           .index = (uint16_t)index};
        copy.parts[end] = (uint16_t)part;
        end += !has_two_rounds || part < part_count;
    }
    block->count = end;
}

void pk_sign_keys(struct signing *block, const pk_string *keys, size_t first, size_t count) {
    size_t done = 0;
#ifdef PK_X86_64
    if (block->job->isa >= PK_ISA_AVX512)
        done = pk_sign_short_keys_avx512(block, keys, first, count);
#endif
    if (block->job->rounds > 1)
        sign_singly(block, keys + done, first + done, count - done, true);
    else
        sign_singly(block, keys + done, first + done, count - done, false);
}
