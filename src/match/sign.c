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

static void sign_singly(struct signing *block, const pk_string *keys, size_t first, size_t count) {
    const struct hashing hashing = block->job->hashing;
    const size_t longest = longest_exact_key(block->job);
    const uint32_t part_shift = 64 - block->job->part_bits;
    struct signed_key *out = block->keys + block->count;
    for (size_t i = 0; i < count; i++) {
        struct signature signature;
        prefetch_after(keys[i]);
        if (__builtin_expect(!sign_usual_key(keys[i], longest, &signature), false))
            signature = sign_other_key(block, keys[i], first + i);
        uint64_t hash = scramble(signature, &hashing);
        out[i].entry = (struct entry){.hash = hash ^ (uint64_t)(signature.rest >> 16) << 56,
                                      .rest = (uint16_t)signature.rest,
                                      .index = (uint16_t)(first + i)};
        out[i].part = (uint32_t)(hash >> part_shift);
    }
    count_parts(out, count, block->part_sizes);
    block->count += count;
}

/* Drops the other round's entries from `begin` on. In the loop above, each key would have to wait
 * for the hash of the one before to know its place. */
static void keep_this_round(struct signing *block, size_t begin) {
    const struct signing copy = *block;
    const size_t part_count = copy.job->parts;
    size_t end = begin;
    for (size_t i = begin; i < copy.count; i++) {
        size_t part = copy.keys[i].part - copy.first_part;
        copy.keys[end] = copy.keys[i];
        end += part < part_count;
    }
    block->count = end;
}

void pk_sign_keys(struct signing *block, const pk_string *keys, size_t first, size_t count) {
    size_t done = 0;
    size_t begin = block->count;
#ifdef PK_X86_64
    if (block->job->isa >= PK_ISA_AVX512) {
        done = pk_sign_short_keys_avx512(block, keys, first, count);
        begin = block->count;
    } else if (block->job->isa >= PK_ISA_AVX2) {
        done = pk_sign_short_keys_avx2(block, keys, first, count);
    }
#endif
    sign_singly(block, keys + done, first + done, count - done);
    if (block->job->rounds > 1)
        keep_this_round(block, begin);
}
