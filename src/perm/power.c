/* The k-th power takes each element k places along its cycle, and so k modulo the cycle's
 * length. */
#include "permkit.h"

#include "base/context.h"
#include "base/overlap.h"
#include "base/ranges.h"
#include "perm/gather.h"
#include "perm/identity.h"
#include "perm/small.h"
#include "perm/walk.h"

#include <string.h>

/* Up to this exponent, a few products take less time than a walk round the cycles. */
enum { MOST_FACTORS = 32 };

struct exponent {
    uint64_t magnitude;
    bool is_negative;
};

/* How many places forward each element of a cycle goes: from 0 to the length. */
static size_t shift_in_cycle(struct exponent exponent, size_t length) {
    size_t steps = (size_t)(exponent.magnitude % length);
    return exponent.is_negative ? length - steps : steps;
}

static pk_status raise_small(pk_context *context, const uint32_t *perm, size_t n,
                             struct exponent exponent, uint32_t *power) {
    uint32_t copy[MOST_SMALL_ITEMS], elements[MOST_SMALL_ITEMS], ends[MOST_SMALL_ITEMS];
    pk_status status = copy_small(context, perm, n, copy);
    if (status != PK_OK)
        return status;
    size_t count = list_small_cycles(copy, n, elements, ends);
    for (size_t cycle = 0, k = 0; cycle < count; cycle++) {
        size_t end = ends[cycle];
        size_t length = end - k;
        for (size_t target = k + shift_in_cycle(exponent, length); k < end; k++, target++)
            power[elements[k]] = elements[target < end ? target : target - length];
    }
    return PK_OK;
}

struct raising {
    const pk_context *context;
    struct exponent exponent;
    uint32_t *power;
    uint32_t *cycle; /* the current one */
    size_t length, shift;
};

static void shift_range(void *shared, size_t begin, size_t end) {
    const struct raising *job = shared;
    for (size_t k = begin; k < end; k++) {
        if (k + SCATTER_LOOKAHEAD < end)
            __builtin_prefetch(&job->power[job->cycle[k + SCATTER_LOOKAHEAD]], 1);
        size_t target = k + job->shift;
        job->power[job->cycle[k]] =
            job->cycle[target < job->length ? target : target - job->length];
    }
}

static void raise_stretch(void *user, const struct stretch *stretch) {
    struct raising *job = user;
    memcpy(job->cycle + stretch->offset, stretch->elements, stretch->count * sizeof *job->cycle);
    if (!stretch->ends_cycle)
        return;
    job->length = stretch->offset + stretch->count;
    job->shift = shift_in_cycle(job->exponent, job->length);
    if (job->length <= PK_RANGE_SIZE) {
        shift_range(job, 0, job->length);
        return;
    }
    struct split split = pk_split_for_scatter(job->context, job->length);
    pk_for_split_ranges(job->context, split, job->length, shift_range,
                        job); /* the walk sees a cancellation */
}

/* By squaring. The last step inverts the positive power, squares half the power, or takes one more
 * factor. It reads the power before it from `spare`, so the two arrays take turns. */
static pk_status multiply_out(pk_context *context, const uint32_t *perm, size_t n,
                              struct exponent exponent, uint32_t *power, uint32_t *spare) {
    uint64_t k = exponent.magnitude;
    if (k == 0)
        return pk_fill_identity(context, n, power);
    const bool squares = k % 2 == 0;
    const struct exponent before = {exponent.is_negative ? k : squares ? k / 2 : k - 1, false};
    const uint32_t *factor = perm;
    if (before.magnitude != 1) {
        pk_status status = multiply_out(context, perm, n, before, spare, power);
        if (status != PK_OK)
            return status;
        factor = spare;
    }
    if (exponent.is_negative)
        return pk_invert(context, factor, n, power);
    return pk_gather(context, factor, squares ? factor : perm, n, sizeof *perm, power);
}

static pk_status raise_large(pk_context *context, const uint32_t *perm, size_t n,
                             struct exponent exponent, uint32_t *power) {
    uint32_t *spare = pk_allocate(context, n, sizeof *spare);
    if (!spare)
        return PK_NO_MEMORY;
    struct raising job = {.context = context, .exponent = exponent, .power = power, .cycle = spare};
    struct visitor visitor = {raise_stretch, &job, power, sizeof *power};
    pk_status status = exponent.magnitude <= MOST_FACTORS
                           ? multiply_out(context, perm, n, exponent, power, spare)
                           : pk_walk_cycles(context, perm, n, visitor);
    pk_release(context, spare);
    return status;
}

static pk_status raise_to(pk_context *context, const uint32_t *perm, size_t n,
                          struct exponent exponent, uint32_t *power) {
    pk_status status = pk_begin(context, n, perm, power);
    if (status != PK_OK || n == 0)
        return status;
    if (is_small(n))
        return raise_small(context, perm, n, exponent, power);
    status = pk_validate(context, perm, n);
    if (status != PK_OK)
        return status;
    size_t size = n * sizeof *power;
    uint32_t *staging = pk_staging_begin(context, power, size, pk_overlap(perm, power, size));
    if (!staging)
        return PK_NO_MEMORY;
    status = raise_large(context, perm, n, exponent, staging);
    return pk_staging_end(context, staging, power, size, status);
}

pk_status pk_power(pk_context *context, const uint32_t *perm, size_t n, int64_t exponent,
                   uint32_t *power) {
    uint64_t magnitude = exponent < 0 ? -(uint64_t)exponent : (uint64_t)exponent;
    return raise_to(context, perm, n, (struct exponent){magnitude, exponent < 0}, power);
}

pk_status pk_power_unsigned(pk_context *context, const uint32_t *perm, size_t n, uint64_t exponent,
                            uint32_t *power) {
    return raise_to(context, perm, n, (struct exponent){exponent, false}, power);
}
