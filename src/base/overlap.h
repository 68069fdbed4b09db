/* Lets an output share memory with an input, for functions that cannot work in place. */
#ifndef BASE_OVERLAP_H
#define BASE_OVERLAP_H

#include "base/context.h"

/* Whether two blocks of `size` bytes share a byte. */
bool pk_overlap(const void *a, const void *b, size_t size);

/* Where to build a result of `size` bytes: `output` itself, or a temporary if it `overlaps` an
 * input. NULL without memory. */
void *pk_staging_begin(pk_context *context, void *output, size_t size, bool overlaps);

/* Moves a staged result to `output` if the status is PK_OK, and returns the status. */
pk_status pk_staging_end(pk_context *context, void *staging, void *output, size_t size,
                         pk_status status);

/* Computes n numbers from n others, for an n of at least 1 and arrays that do not overlap. */
typedef pk_status pk_transform_fn(pk_context *context, const uint32_t *in, size_t n, uint32_t *out);

/* Runs such a function on arrays that may overlap. */
pk_status pk_transform(pk_context *context, pk_transform_fn *transform, const uint32_t *in,
                       size_t n, uint32_t *out);

#endif
