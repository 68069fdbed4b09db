#include "permkit.h"

#include "base/cancel.h"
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
    for (; n > STEPS_BETWEEN_POLLS; n -= STEPS_BETWEEN_POLLS) {
        pk_rng_draw_last(&rng, perm, n, STEPS_BETWEEN_POLLS);
        if (pk_is_cancelled(context, 0))
            return PK_CANCELLED;
    }
    pk_rng_shuffle(&rng, perm, n);
    return PK_OK;
}
