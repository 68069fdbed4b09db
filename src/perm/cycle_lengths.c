#include "perm/cycle_lengths.h"

#include "base/cancel.h"
#include "base/context.h"
#include "perm/small.h"
#include "perm/walk.h"
#include "permkit.h"

struct census {
    uint32_t *by_length;
    size_t count;
};

static void add_cycle(struct census *census, size_t length) {
    census->count++;
    if (census->by_length)
        census->by_length[length - 1]++;
}

static void add_stretch(void *user, const struct stretch *stretch) {
    if (stretch->ends_cycle)
        add_cycle(user, stretch->offset + stretch->count);
}

static pk_status count_small_cycles(pk_context *context, const uint32_t *perm, size_t n,
                                    struct census *census) {
    uint32_t copy[MOST_SMALL_ITEMS], elements[MOST_SMALL_ITEMS], ends[MOST_SMALL_ITEMS];
    pk_status status = copy_small(context, perm, n, copy);
    size_t count = status == PK_OK ? list_small_cycles(copy, n, elements, ends) : 0;
    for (size_t cycle = 0, begin = 0; cycle < count; begin = ends[cycle++])
        add_cycle(census, ends[cycle] - begin);
    return status;
}

pk_status pk_count_cycles(pk_context *context, const uint32_t *perm, size_t n, uint32_t *by_length,
                          size_t *count) {
    struct census census = {by_length, 0};
    struct visitor visitor = {.visit = add_stretch, .user = &census};
    pk_status status = is_small(n) ? count_small_cycles(context, perm, n, &census)
                                   : pk_walk_cycles(context, perm, n, visitor);
    *count = census.count;
    return status;
}

/* A counting sort, from the shortest cycles at the end of the list. `by_length` starts as zeros. */
static pk_status list_lengths(pk_context *context, const uint32_t *perm, size_t n,
                              uint32_t *by_length, uint32_t *lengths, size_t *count) {
    pk_status status = pk_count_cycles(context, perm, n, by_length, count);
    for (size_t left = *count, length = 1, step = 0; status == PK_OK && left > 0; step++) {
        if (by_length[length - 1]-- > 0)
            lengths[--left] = (uint32_t)length;
        else
            length++;
        if (pk_is_cancelled_at(context, step))
            status = PK_CANCELLED;
    }
    return status;
}

pk_status pk_cycle_type(pk_context *context, const uint32_t *perm, size_t n, uint32_t *lengths,
                        size_t *cycle_count) {
    pk_status status = pk_begin(context, n, perm, lengths);
    if (status == PK_OK)
        status = cycle_count ? pk_validate(context, perm, n) : PK_INVALID_ARGUMENT;
    if (status != PK_OK)
        return status;
    if (n <= MOST_SMALL_ITEMS)
        return list_lengths(context, perm, n, (uint32_t[MOST_SMALL_ITEMS]){0}, lengths,
                            cycle_count);
    uint32_t *by_length = pk_allocate(context, n, sizeof *by_length);
    status =
        by_length ? list_lengths(context, perm, n, by_length, lengths, cycle_count) : PK_NO_MEMORY;
    pk_release(context, by_length);
    return status;
}
