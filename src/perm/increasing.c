/* Patience sorting. Each value goes on the first pile whose top is larger, or starts a new one, so
 * the tops ascend; a value on pile k ends an increasing subsequence of k + 1, and no longer one. */
#include "perm/increasing.h"

#include "base/context.h"
#include "base/ranges.h"
#include "perm/small.h"
#include "support/bits.h"

enum { BATCH = 16 };

struct piles {
    uint32_t *tops;
    size_t count;
};

/* How many piles no value of the batch can go on. In nearly sorted input that is all but the last
 * few, which spares it a long search. */
static size_t piles_ruled_out(struct piles piles, const uint32_t *values, size_t count) {
    if (piles.count <= BATCH)
        return 0;
    size_t early = piles.count - BATCH;
    uint32_t goes_early = 0;
    for (size_t k = 0; k < count; k++)
        goes_early |= values[k] < piles.tops[early - 1];
    return goes_early ? 0 : early;
}

/* For each value, a pile that is not past its own. The binary searches run in step and without
 * branches, so that none waits for another's loads. */
static void search_batch(struct piles piles, const uint32_t *values, size_t count,
                         uint32_t *found) {
    size_t first = piles_ruled_out(piles, values, count);
    for (size_t k = 0; k < count; k++)
        found[k] = (uint32_t)first;
    for (size_t span = piles.count - first + 1; span > 1; span -= span / 2) {
        uint32_t half = (uint32_t)(span / 2);
        for (size_t k = 0; k < count; k++)
            found[k] += half & -(uint32_t)(piles.tops[found[k] + half - 1] < values[k]);
    }
}

/* The searches saw the tops as they were before the batch. Since then each earlier value has
 * lowered one top, which can move this value's place one pile to the right. */
static void deal_batch(struct piles *piles, const uint32_t *values, size_t count, uint32_t *found) {
    search_batch(*piles, values, count, found);
    for (size_t k = 0; k < count; k++) {
        while (found[k] < piles->count && piles->tops[found[k]] < values[k])
            found[k]++;
        piles->tops[found[k]] = values[k];
        piles->count += found[k] == piles->count;
    }
}

static pk_status deal_all(const pk_context *context, struct piles *piles, const uint32_t *perm,
                          size_t n, uint32_t *pile_of) {
    for (size_t at = 0; at < n; at += BATCH) {
        uint32_t found[BATCH];
        size_t count = min_size(BATCH, n - at);
        deal_batch(piles, perm + at, count, found);
        if (pile_of)
            memcpy(pile_of + at, found, count * sizeof *found);
        if (at % PK_RANGE_SIZE == 0)
            pk_report_progress(context, at, n);
        if (pk_is_cancelled_at(context, at + count - 1))
            return PK_CANCELLED;
    }
    return PK_OK;
}

/* When a value was dealt, the top of the pile before was smaller: the last value put there. */
static pk_status trace_back(const pk_context *context, const uint32_t *pile_of, size_t n,
                            size_t length, uint32_t *positions) {
    for (size_t i = n; length > 0 && i-- > 0;) {
        if (pile_of[i] == length - 1)
            positions[--length] = (uint32_t)i;
        if (pk_is_cancelled_at(context, i))
            return PK_CANCELLED;
    }
    return PK_OK;
}

/* The tops are a set in one word, and each value notes the tops below it as it is dealt. Returns
 * the length. */
static size_t find_small(const uint32_t *perm, size_t n, uint32_t *positions) {
    uint64_t tops_below[MOST_SMALL_ITEMS];
    uint32_t position_of[MOST_SMALL_ITEMS];
    uint64_t tops = 0;
    for (uint32_t i = 0; i < n; i++) {
        uint32_t value = read_once(&perm[i]) % MOST_SMALL_ITEMS;
        uint64_t larger = tops & -set_of_one(value);
        tops_below[value] = tops ^ larger;
        position_of[value] = i;
        tops = (tops ^ (larger & -larger)) | set_of_one(value);
    }
    size_t length = count_ones(tops);
    for (size_t k = length; positions && tops && k > 0;) {
        uint32_t value = bit_width(tops) - 1;
        positions[--k] = position_of[value];
        tops = tops_below[value];
    }
    return length;
}

pk_status pk_find_increasing(pk_context *context, const uint32_t *perm, size_t n,
                             uint32_t *positions, size_t *length) {
    if (n <= MOST_SMALL_ITEMS) {
        *length = find_small(perm, n, positions);
        return PK_OK;
    }
    struct piles piles = {pk_allocate(context, n, sizeof *piles.tops), 0};
    if (!piles.tops)
        return PK_NO_MEMORY;
    pk_status status = deal_all(context, &piles, perm, n, positions);
    if (status == PK_OK && positions)
        status = trace_back(context, positions, n, piles.count, piles.tops);
    if (status == PK_OK && positions)
        memcpy(positions, piles.tops, piles.count * sizeof *positions);
    *length = piles.count;
    pk_release(context, piles.tops);
    return status;
}

pk_status pk_longest_increasing(pk_context *context, const uint32_t *perm, size_t n,
                                uint32_t *positions, size_t *length) {
    pk_status status = pk_validate(context, perm, n);
    if (status != PK_OK)
        return status;
    return length ? pk_find_increasing(context, perm, n, positions, length) : PK_INVALID_ARGUMENT;
}
