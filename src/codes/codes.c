/* The public conversions among permutations, Lehmer codes and inversion tables. */
#include "permkit.h"

#include "base/overlap.h"
#include "codes/decode.h"
#include "codes/encode.h"
#include "codes/small.h"

static inline pk_status small_to_table(pk_context *context, const uint32_t *perm, size_t n,
                                       uint32_t *table) {
    uint32_t values[MOST_SMALL_ITEMS], lehmer[MOST_SMALL_ITEMS];
    pk_status status = copy_small(context, perm, n, values);
    if (status != PK_OK)
        return status;
    encode_small(context, values, n, lehmer);
    for (uint32_t i = 0; i < n; i++)
        table[values[i]] = i + lehmer[i] - values[i];
    return PK_OK;
}

PK_INLINE pk_status copy_small_code(pk_context *context, const uint32_t *code, size_t n,
                                    uint32_t *copy) {
    for (size_t i = 0; i < n; i++) {
        copy[i] = read_once(&code[i]);
        if (copy[i] >= n - i)
            return pk_fail_at(context, PK_OUT_OF_RANGE, i);
    }
    return PK_OK;
}

static inline pk_status small_from_lehmer(pk_context *context, const uint32_t *lehmer, size_t n,
                                          uint32_t *perm) {
    uint32_t ranks[MOST_SMALL_ITEMS];
    pk_status status = copy_small_code(context, lehmer, n, ranks);
    if (status == PK_OK)
        decode_small(context, ranks, n, perm);
    return status;
}

static inline pk_status small_from_table(pk_context *context, const uint32_t *table, size_t n,
                                         uint32_t *perm) {
    uint32_t slots[MOST_SMALL_ITEMS];
    pk_status status = small_from_lehmer(context, table, n, slots);
    for (uint32_t i = 0; status == PK_OK && i < n; i++)
        perm[slots[i]] = i;
    return status;
}

static inline pk_status small_to_other_code(pk_context *context, const uint32_t *code, size_t n,
                                            uint32_t *other) {
    uint32_t ranks[MOST_SMALL_ITEMS], slots[MOST_SMALL_ITEMS];
    pk_status status = copy_small_code(context, code, n, ranks);
    if (status != PK_OK)
        return status;
    decode_small(context, ranks, n, slots);
    for (uint32_t i = 0; i < n; i++)
        other[slots[i]] = i + ranks[i] - slots[i];
    return PK_OK;
}

/* The whole of a public conversion, given its form for few items and its form for many. */
PK_INLINE pk_status convert(pk_context *context, pk_transform_fn *small, pk_transform_fn *large,
                            const uint32_t *in, size_t n, uint32_t *out) {
    pk_status status = pk_begin(context, n, in, out);
    if (status != PK_OK || n == 0)
        return status;
    return is_small(n) ? small(context, in, n, out) : pk_transform(context, large, in, n, out);
}

pk_status pk_to_lehmer(pk_context *context, const uint32_t *perm, size_t n, uint32_t *lehmer) {
    return convert(context, small_to_lehmer, pk_encode_lehmer, perm, n, lehmer);
}

pk_status pk_from_lehmer(pk_context *context, const uint32_t *lehmer, size_t n, uint32_t *perm) {
    return convert(context, small_from_lehmer, pk_decode_lehmer, lehmer, n, perm);
}

pk_status pk_to_inversion_table(pk_context *context, const uint32_t *perm, size_t n,
                                uint32_t *table) {
    return convert(context, small_to_table, pk_encode_table, perm, n, table);
}

pk_status pk_from_inversion_table(pk_context *context, const uint32_t *table, size_t n,
                                  uint32_t *perm) {
    return convert(context, small_from_table, pk_decode_table, table, n, perm);
}

pk_status pk_inversion_table_to_lehmer(pk_context *context, const uint32_t *table, size_t n,
                                       uint32_t *lehmer) {
    return convert(context, small_to_other_code, pk_decode_to_other_code, table, n, lehmer);
}

pk_status pk_lehmer_to_inversion_table(pk_context *context, const uint32_t *lehmer, size_t n,
                                       uint32_t *table) {
    return pk_inversion_table_to_lehmer(context, lehmer, n, table);
}

static pk_status count_small_inversions(pk_context *context, const uint32_t *perm, size_t n,
                                        uint64_t *inversions) {
    uint32_t lehmer[MOST_SMALL_ITEMS];
    pk_status status = small_to_lehmer(context, perm, n, lehmer);
    uint32_t sum = 0;
    for (size_t i = 0; status == PK_OK && i < n; i++)
        sum += lehmer[i];
    *inversions = sum;
    return status;
}

/* So few items are quick to count with two plain loops. To be quicker, this checks as it counts. */
static pk_status count_nibble_inversions(pk_context *context, const uint32_t *perm, size_t n,
                                         uint64_t *inversions) {
    uint64_t ranks = ASCENDING_NIBBLES;
    uint64_t seen = 0;
    uint32_t all_bits = 0;
    uint32_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        seen |= set_of_one(perm[i]);
        all_bits |= perm[i];
        sum += take_nibble_position(&ranks, perm[i] % MOST_NIBBLE_ITEMS);
    }
    *inversions = sum;
    bool is_valid = seen == low_ones((uint32_t)n) && all_bits < MOST_NIBBLE_ITEMS;
    return is_valid ? PK_OK : pk_name_fault(context, perm, n);
}

pk_status pk_count_inversions(pk_context *context, const uint32_t *perm, size_t n,
                              uint64_t *inversions) {
    pk_status status = pk_begin(context, n, perm, perm);
    if (status != PK_OK)
        return status;
    if (!inversions)
        return PK_INVALID_ARGUMENT;
    if (n <= MOST_NIBBLE_ITEMS)
        return count_nibble_inversions(context, perm, n, inversions);
    return is_small(n) ? count_small_inversions(context, perm, n, inversions)
                       : pk_encode_sum(context, perm, n, inversions);
}
