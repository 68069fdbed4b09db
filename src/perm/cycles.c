/* Permutations to lists of cycles, and back. */
#include "permkit.h"

#include "base/context.h"
#include "base/ranges.h"
#include "perm/distinct.h"
#include "perm/identity.h"
#include "perm/small.h"
#include "perm/walk.h"

#include <string.h>

struct listing {
    uint32_t *elements, *ends;
    size_t element_count, cycle_count;
};

static void append_stretch(void *user, const struct stretch *stretch) {
    struct listing *list = user;
    memcpy(list->elements + list->element_count, stretch->elements,
           stretch->count * sizeof *stretch->elements);
    list->element_count += stretch->count;
    if (stretch->ends_cycle)
        list->ends[list->cycle_count++] = (uint32_t)list->element_count;
}

static pk_status small_to_cycles(pk_context *context, const uint32_t *perm, size_t n,
                                 uint32_t *elements, uint32_t *ends, size_t *cycle_count) {
    uint32_t copy[MOST_SMALL_ITEMS];
    pk_status status = copy_small(context, perm, n, copy);
    if (status == PK_OK)
        *cycle_count = list_small_cycles(copy, n, elements, ends);
    return status;
}

pk_status pk_to_cycles(pk_context *context, const uint32_t *perm, size_t n, uint32_t *elements,
                       uint32_t *ends, size_t *cycle_count) {
    pk_status status = pk_begin(context, n, elements, ends);
    if (status != PK_OK)
        return status;
    if (!cycle_count || (n > 0 && !perm))
        return PK_INVALID_ARGUMENT;
    if (is_small(n))
        return small_to_cycles(context, perm, n, elements, ends, cycle_count);
    status = pk_validate(context, perm, n);
    if (status != PK_OK)
        return status;
    struct listing list = {.elements = elements, .ends = ends};
    status =
        pk_walk_cycles(context, perm, n, (struct visitor){.visit = append_stretch, .user = &list});
    *cycle_count = list.cycle_count;
    return status;
}

struct cycles {
    const uint32_t *elements, *ends;
    size_t element_count, cycle_count;
};

/* Also finds the number of elements. */
static pk_status check_cycles(pk_context *context, struct cycles *cycles, size_t n) {
    pk_status status = pk_begin(context, cycles->cycle_count, cycles->ends, cycles->ends);
    if (status != PK_OK || cycles->cycle_count == 0)
        return status;
    size_t count = 0;
    for (size_t cycle = 0; cycle < cycles->cycle_count; cycle++) {
        size_t end = read_once(&cycles->ends[cycle]);
        if (end < count)
            return pk_fail_at(context, PK_INVALID_ARGUMENT, cycle);
        if (pk_is_cancelled_at(context, cycle))
            return PK_CANCELLED;
        count = end;
    }
    cycles->element_count = count;
    status = pk_begin(context, count, cycles->elements, cycles->elements);
    return status == PK_OK ? pk_check_distinct(context, cycles->elements, count, n) : status;
}

static pk_status link_cycles(const pk_context *context, struct cycles cycles, size_t n,
                             uint32_t *perm) {
    const uint32_t *elements = cycles.elements;
    size_t k = 0;
    for (size_t cycle = 0; cycle < cycles.cycle_count; cycle++) {
        size_t end = read_index(&cycles.ends[cycle], cycles.element_count + 1);
        for (size_t begin = k; k < end; k++) {
            if (k + SCATTER_LOOKAHEAD < cycles.element_count)
                __builtin_prefetch(&perm[elements[k + SCATTER_LOOKAHEAD]], 1);
            perm[read_index(&elements[k], n)] = elements[k + 1 < end ? k + 1 : begin];
            if (pk_is_cancelled_at(context, k))
                return PK_CANCELLED;
        }
        if (pk_is_cancelled_at(context, cycle))
            return PK_CANCELLED;
    }
    return PK_OK;
}

pk_status pk_from_cycles(pk_context *context, const uint32_t *elements, const uint32_t *ends,
                         size_t cycle_count, size_t n, uint32_t *perm) {
    struct cycles cycles = {.elements = elements, .ends = ends, .cycle_count = cycle_count};
    pk_status status = pk_begin(context, n, perm, perm);
    if (status == PK_OK)
        status = check_cycles(context, &cycles, n);
    if (status == PK_OK && cycles.element_count < n)
        status = pk_fill_identity(context, n, perm);
    return status == PK_OK ? link_cycles(context, cycles, n, perm) : status;
}
