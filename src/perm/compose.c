#include "permkit.h"

#include "base/context.h"
#include "base/overlap.h"
#include "perm/gather.h"
#include "perm/small.h"

static pk_status compose_small(pk_context *context, const uint32_t *a, const uint32_t *b, size_t n,
                               uint32_t *product) {
    uint32_t a_copy[MOST_SMALL_ITEMS], b_copy[MOST_SMALL_ITEMS];
    pk_status status = copy_small(context, a, n, a_copy);
    if (status != PK_OK)
        return status;
    status = copy_small(context, b, n, b_copy);
    if (status != PK_OK)
        return pk_blame_second_array(context, status);
    for (size_t i = 0; i < n; i++)
        product[i] = a_copy[b_copy[i]];
    return PK_OK;
}

static pk_status name_faulty_factor(pk_context *context, const uint32_t *a, const uint32_t *b,
                                    size_t n) {
    pk_status status = pk_validate(context, a, n);
    return status == PK_OK ? pk_blame_second_array(context, pk_name_fault(context, b, n)) : status;
}

/* The product is a permutation exactly when both factors are, so one check does for two. */
static pk_status compose_large(pk_context *context, const uint32_t *a, const uint32_t *b, size_t n,
                               uint32_t *product) {
    size_t size = n * sizeof *product;
    bool overlaps = pk_overlap(a, product, size) || pk_overlap(b, product, size);
    uint32_t *staging = pk_staging_begin(context, product, size, overlaps);
    if (!staging)
        return PK_NO_MEMORY;
    pk_status status = pk_gather(context, b, a, n, sizeof *a, staging);
    if (status == PK_OK)
        status = pk_validate(context, staging, n);
    /* The caller needs the fault in a factor, and not what that led to. */
    if (status != PK_OK && status != PK_CANCELLED && status != PK_NO_MEMORY)
        status = name_faulty_factor(context, a, b, n);
    return pk_staging_end(context, staging, product, size, status);
}

pk_status pk_compose(pk_context *context, const uint32_t *a, const uint32_t *b, size_t n,
                     uint32_t *product) {
    pk_status status = pk_begin(context, n, a, b);
    if (status != PK_OK || n == 0)
        return status;
    if (!product)
        return PK_INVALID_ARGUMENT;
    return is_small(n) ? compose_small(context, a, b, n, product)
                       : compose_large(context, a, b, n, product);
}
