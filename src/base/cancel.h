/* Asking whether to give up and return PK_CANCELLED. A call asks at least every few milliseconds,
 * but seldom enough that asking costs nothing. Every function here takes NULL for a context. */
#ifndef BASE_CANCEL_H
#define BASE_CANCEL_H

#include "permkit.h"
#include "support/bits.h"

/* A step is a few nanoseconds of work. */
enum { STEPS_BETWEEN_POLLS = 1 << 15 };

/* Worker 0, the calling thread, asks the user's callback; other workers see its last answer. Once
 * true it stays true until the next pk_begin(), so pass the status on before any public call. */
bool pk_is_cancelled(const pk_context *context, uint32_t worker);

/* PK_CANCELLED if pk_is_cancelled() has been true in this call, otherwise PK_OK. */
pk_status pk_cancel_status(const pk_context *context);

/* For step `index` of a loop on the calling thread. It asks only now and then, and is false at the
 * steps between. */
static inline bool pk_is_cancelled_at(const pk_context *context, size_t index) {
    return __builtin_expect((index + 1) % STEPS_BETWEEN_POLLS == 0, false) &&
           pk_is_cancelled(context, 0);
}

/* How many items of a size can be copied in a few milliseconds: from 1 to `most`. */
static inline size_t pk_items_between_polls(size_t item_size, size_t most) {
    enum { BYTES_BETWEEN_POLLS = 4 << 20 };
    return min_size(divide_up(BYTES_BETWEEN_POLLS, item_size), most);
}

/* A recursive task has many loops, long and short, and no one index to go by. Its pacer adds up
 * their steps. */
struct pacer {
    const pk_context *context;
    uint32_t worker;
    size_t steps; /* since it last heard that it may go on */
};

/* Once this is false it stays so. */
PK_INLINE bool may_take(struct pacer *pacer, size_t steps) {
    pacer->steps += steps;
    if (__builtin_expect(pacer->steps < STEPS_BETWEEN_POLLS, true))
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
    size_t steps = min_size(left, STEPS_BETWEEN_POLLS);
    return may_take(pacer, steps) ? steps : 0;
}

#endif
