#include "permkit.h"

#include "base/cancel.h"
#include "base/context.h"
#include "perm/increasing.h"
#include "perm/small.h"
#include "perm/walk.h"

static void count_cycle(void *user, const struct stretch *stretch) {
    pk_stats *stats = user;
    stats->cycles += stretch->ends_cycle;
    stats->fixed_points += stretch->ends_cycle && stretch->offset + stretch->count == 1;
}

static pk_status count_small_cycles(pk_context *context, const uint32_t *perm, size_t n,
                                    pk_stats *stats) {
    uint32_t copy[MOST_SMALL_ITEMS], elements[MOST_SMALL_ITEMS], ends[MOST_SMALL_ITEMS];
    pk_status status = copy_small(context, perm, n, copy);
    if (status != PK_OK)
        return status;
    stats->cycles = (uint32_t)list_small_cycles(copy, n, elements, ends);
    for (size_t i = 0; i < n; i++)
        stats->fixed_points += copy[i] == i;
    return PK_OK;
}

/* Stops early in a cancelled call, which the walk after it then reports. */
static uint32_t count_descents(const pk_context *context, const uint32_t *perm, size_t n) {
    uint32_t descents = 0;
    for (size_t begin = 0, end; begin < n; begin = end) {
        end = min_size(begin + STEPS_BETWEEN_POLLS, n);
        for (size_t i = max_size(begin, 1); i < end; i++)
            descents += perm[i - 1] > perm[i];
        if (pk_is_cancelled_at(context, end - 1))
            break;
    }
    return descents;
}

/* Counting the inversions validates, for the steps after it. */
pk_status pk_describe(pk_context *context, const uint32_t *perm, size_t n, pk_stats *stats) {
    pk_status status = pk_begin(context, n, perm, perm);
    if (status != PK_OK)
        return status;
    uint64_t inversions = 0;
    status = stats ? pk_count_inversions(context, perm, n, &inversions) : PK_INVALID_ARGUMENT;
    if (status != PK_OK)
        return status;
    size_t longest_increasing;
    status = pk_find_increasing(context, perm, n, NULL, &longest_increasing);
    if (status != PK_OK)
        return status;
    *stats = (pk_stats){
        .inversions = inversions,
        .sign = inversions % 2 == 0 ? 1 : -1,
        .descents = count_descents(context, perm, n),
        .longest_increasing = (uint32_t)longest_increasing,
    };
    if (is_small(n))
        return count_small_cycles(context, perm, n, stats);
    return pk_walk_cycles(context, perm, n, (struct visitor){.visit = count_cycle, .user = stats});
}
