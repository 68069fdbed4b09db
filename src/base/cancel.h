/* Lets one task's many loops, long and short, ask about cancellation at a steady rate. */
#ifndef CONCAT_PACE_H
#define CONCAT_PACE_H

#include "base/context.h"
#include "base/ranges.h"
#include "support/bits.h"

struct pacer {
    const pk_context *context;
    uint32_t worker;
    size_t steps; /* since it last heard that it may go on */
};

/* Counts steps of a few nanoseconds each. Once this is false it stays so, and the items that were
 * being sorted are junk. */
PK_INLINE bool may_take(struct pacer *pacer, size_t steps) {
    pacer->steps += steps;
    if (__builtin_expect(pacer->steps < PK_RANGE_SIZE, true))
        return true;
    if (pk_is_cancelled(pacer->context, pacer->worker))
        return false;
    pacer->steps = 0;
    return true;
}

/* For step `index` of a loop. It counts only long loops, and notices a stop only within one. */
PK_INLINE bool may_continue(struct pacer *pacer, size_t index) {
    enum { STRIDE = 4096 };
    return __builtin_expect((index + 1) % STRIDE != 0, true) || may_take(pacer, STRIDE);
}

/* For the tightest loops: how many of the `left` steps to take before asking again. */
PK_INLINE size_t next_stretch(struct pacer *pacer, size_t left) {
    size_t steps = min_size(left, PK_RANGE_SIZE);
    return may_take(pacer, steps) ? steps : 0;
}

#endif
