/* The statistics of a permutation, one by one. */
#include "permkit.h"

#include "base/cancel.h"
#include "base/context.h"
#include "perm/cycle_lengths.h"
#include "perm/increasing.h"
#include "perm/small.h"

/* What positions begin..end-1 add to a statistic that is a sum over positions. */
static uint64_t sum_range(pk_statistic statistic, const uint32_t *perm, size_t begin, size_t end) {
    uint64_t sum = 0;
    if (statistic == PK_STAT_FIXED_POINTS)
        for (size_t i = begin; i < end; i++)
            sum += perm[i] == i;
    else if (statistic == PK_STAT_EXCEDANCES)
        for (size_t i = begin; i < end; i++)
            sum += perm[i] > i;
    else if (statistic == PK_STAT_DESCENTS)
        for (size_t i = max_size(begin, 1); i < end; i++)
            sum += perm[i - 1] > perm[i];
    else
        for (size_t i = max_size(begin, 1); i < end; i++)
            sum += (perm[i - 1] > perm[i]) * i;
    return sum;
}

static pk_status sum_positions(const pk_context *context, pk_statistic statistic,
                               const uint32_t *perm, size_t n, int64_t *sum) {
    *sum = 0;
    for (size_t begin = 0, end; begin < n; begin = end) {
        end = min_size(begin + STEPS_BETWEEN_POLLS, n);
        *sum += (int64_t)sum_range(statistic, perm, begin, end);
        if (pk_is_cancelled_at(context, end - 1))
            return PK_CANCELLED;
    }
    return PK_OK;
}

static pk_status find_increasing_backwards(pk_context *context, const uint32_t *perm, size_t n,
                                           uint32_t *reversed, size_t *length) {
    for (size_t i = 0; i < n; i++) {
        reversed[i] = perm[n - 1 - i];
        if (pk_is_cancelled_at(context, i))
            return PK_CANCELLED;
    }
    return pk_find_increasing(context, reversed, n, NULL, length);
}

static pk_status find_decreasing(pk_context *context, const uint32_t *perm, size_t n,
                                 size_t *length) {
    uint32_t few[MOST_SMALL_ITEMS];
    if (is_small(n))
        return find_increasing_backwards(context, perm, n, few, length);
    uint32_t *many = pk_allocate(context, n, sizeof *many);
    pk_status status =
        many ? find_increasing_backwards(context, perm, n, many, length) : PK_NO_MEMORY;
    pk_release(context, many);
    return status;
}

static pk_status measure(pk_context *context, const uint32_t *perm, size_t n,
                         pk_statistic statistic, uint64_t inversions, int64_t *value) {
    size_t count = 0;
    pk_status status;
    switch (statistic) {
    case PK_STAT_INVERSIONS:
        *value = (int64_t)inversions;
        return PK_OK;
    case PK_STAT_SIGN:
        *value = inversions % 2 == 0 ? 1 : -1;
        return PK_OK;
    case PK_STAT_CYCLES:
        status = pk_count_cycles(context, perm, n, NULL, &count);
        break;
    case PK_STAT_LONGEST_INCREASING:
        status = pk_find_increasing(context, perm, n, NULL, &count);
        break;
    case PK_STAT_LONGEST_DECREASING:
        status = find_decreasing(context, perm, n, &count);
        break;
    case PK_STAT_FIXED_POINTS:
    case PK_STAT_DESCENTS:
    case PK_STAT_MAJOR_INDEX:
    case PK_STAT_EXCEDANCES:
        return sum_positions(context, statistic, perm, n, value);
    default:
        return PK_INVALID_ARGUMENT;
    }
    *value = (int64_t)count;
    return status;
}

/* Counting the inversions validates too. */
pk_status pk_measure(pk_context *context, const uint32_t *perm, size_t n,
                     const pk_statistic *wanted, size_t count, int64_t *values) {
    pk_status status = pk_begin(context, count, wanted, values);
    if (status != PK_OK)
        return status;
    bool needs_inversions = false;
    for (size_t k = 0; k < count; k++)
        needs_inversions |= wanted[k] == PK_STAT_INVERSIONS || wanted[k] == PK_STAT_SIGN;
    uint64_t inversions = 0;
    status = needs_inversions ? pk_count_inversions(context, perm, n, &inversions)
                              : pk_validate(context, perm, n);
    for (size_t k = 0; status == PK_OK && k < count; k++)
        status = measure(context, perm, n, wanted[k], inversions, &values[k]);
    return status;
}
