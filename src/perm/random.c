#include "permkit.h"

#include "base/context.h"
#include "perm/identity.h"
#include "support/random.h"

pk_status pk_random(pk_context *context, size_t n, uint64_t seed, uint32_t *perm) {
    pk_status status = pk_begin(context, n, perm, perm);
    if (status == PK_OK)
        status = pk_fill_identity(context, n, perm);
    if (status != PK_OK)
        return status;
    struct pk_rng rng = pk_rng_seeded(seed);
    for (; n > PK_RANGE_SIZE; n -= PK_RANGE_SIZE) {
        pk_rng_draw_last(&rng, perm, n, PK_RANGE_SIZE);
        if (pk_is_cancelled(context, 0))
            return PK_CANCELLED;
    }
    pk_rng_shuffle(&rng, perm, n);
    return PK_OK;
}
