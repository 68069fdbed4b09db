/* Reorders arrays of any type. */
#include "permkit.h"

#include "base/context.h"
#include "base/overlap.h"
#include "base/ranges.h"
#include "perm/gather.h"
#include "perm/walk.h"

#include <string.h>

static pk_status check_arguments(pk_context *context, const uint32_t *perm, const void *items,
                                 size_t n, size_t item_size, const void *out) {
    pk_status status = pk_begin(context, n, items, out);
    if (status != PK_OK)
        return status;
    if (item_size == 0)
        return PK_INVALID_ARGUMENT;
    return n > SIZE_MAX / item_size ? PK_TOO_LARGE : pk_validate(context, perm, n);
}

pk_status pk_apply(pk_context *context, const uint32_t *perm, const void *items, size_t n,
                   size_t item_size, void *out) {
    pk_status status = check_arguments(context, perm, items, n, item_size, out);
    if (status != PK_OK || n == 0)
        return status;
    size_t size = n * item_size;
    void *staging = pk_staging_begin(context, out, size, pk_overlap(items, out, size));
    if (!staging)
        return PK_NO_MEMORY;
    status = pk_gather(context, perm, items, n, item_size, staging);
    return pk_staging_end(context, staging, out, size, status);
}

/* A cycle's first item is lifted out. The hole then travels round the cycle, each item falling into
 * the place before its own, and the lifted item fills it at the end. */
struct rotation {
    char *items;
    size_t item_size;
    char *lifted, *hole;
};

static void rotate_stretch(void *user, const struct stretch *stretch) {
    struct rotation *job = user;
    size_t item_size = job->item_size;
    char *hole = job->hole;
    for (size_t k = 0; k < stretch->count; k++) {
        if (k + SCATTER_LOOKAHEAD < stretch->count)
            __builtin_prefetch(job->items + stretch->elements[k + SCATTER_LOOKAHEAD] * item_size,
                               1);
        char *item = job->items + stretch->elements[k] * item_size;
        memmove(hole, item, item_size); /* one place, if the permutation changes meanwhile */
        hole = item;
    }
    if (stretch->ends_cycle)
        memcpy(hole, job->lifted, item_size);
    job->hole = stretch->ends_cycle ? job->lifted : hole;
}

pk_status pk_apply_in_place(pk_context *context, const uint32_t *perm, size_t n, size_t item_size,
                            void *items) {
    pk_status status = check_arguments(context, perm, items, n, item_size, items);
    if (status != PK_OK || n == 0)
        return status;
    char *lifted = pk_allocate(context, 1, item_size);
    if (!lifted)
        return PK_NO_MEMORY;
    struct rotation job = {items, item_size, lifted, lifted};
    status =
        pk_walk_cycles(context, perm, n, (struct visitor){rotate_stretch, &job, items, item_size});
    if (job.hole != lifted) /* the walk stopped within a cycle */
        memcpy(job.hole, lifted, item_size);
    pk_release(context, lifted);
    return status;
}
