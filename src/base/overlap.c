#include "base/overlap.h"

#include <string.h>

bool pk_overlap(const void *a, const void *b, size_t size) {
    return (uintptr_t)a - (uintptr_t)b < size || (uintptr_t)b - (uintptr_t)a < size;
}

void *pk_staging_begin(pk_context *context, void *output, size_t size, bool overlaps) {
    return overlaps ? pk_allocate(context, size, 1) : output;
}

pk_status pk_staging_end(pk_context *context, void *staging, void *output, size_t size,
                         pk_status status) {
    if (staging == output)
        return status;
    if (status == PK_OK)
        memcpy(output, staging, size);
    pk_release(context, staging);
    return status;
}

pk_status pk_transform(pk_context *context, pk_transform_fn *transform, const uint32_t *in,
                       size_t n, uint32_t *out) {
    size_t size = n * sizeof *out;
    uint32_t *staging = pk_staging_begin(context, out, size, pk_overlap(in, out, size));
    if (!staging)
        return PK_NO_MEMORY;
    return pk_staging_end(context, staging, out, size, transform(context, in, n, staging));
}
