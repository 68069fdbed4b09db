/* Parallel loops that can be cancelled. After PK_CANCELLED, any part of the work may be undone. */
#ifndef BASE_RANGES_H
#define BASE_RANGES_H

#include "base/cancel.h"
#include "base/context.h"
#include "support/bits.h"
#include "support/parallel.h"

/* As pk_run_tasks_in() the context's pool, but asks pk_is_cancelled() before each task and while it
 * waits. A task that takes more than a few milliseconds must ask too. Returns PK_OK or
 * PK_CANCELLED. */
pk_status pk_for_tasks(const pk_context *context, uint32_t threads, size_t count, pk_task_fn *task,
                       void *shared);

/* As many of the context's threads as each get `share` of the `work`; at least 1. */
uint32_t pk_threads_for(const pk_context *context, uint64_t work, size_t share);

enum {
    PK_RANGE_SIZE = STEPS_BETWEEN_POLLS, /* a task's indexes, in a loop of one step an index */
    SCATTER_LOOKAHEAD = 32, /* how many entries ahead a scattered access is prefetched */
};

typedef void pk_range_fn(void *shared, size_t begin, size_t end);

/* Calls `body` on each run of PK_RANGE_SIZE indexes in 0..n-1 (the last may be shorter), on as
 * many threads as such a loop repays, and reports progress. Returns PK_OK or PK_CANCELLED. */
pk_status pk_for_ranges(const pk_context *context, size_t n, pk_range_fn *body, void *shared);

/* The same, for a loop that costs much more or much less an index. */
struct split {
    uint32_t threads;
    size_t range_size;
};

/* For a loop that goes to random places in an array of n numbers. While that fits a cache, threads
 * would only take its lines from each other. */
static inline struct split pk_split_for_scatter(const pk_context *context, size_t n) {
    enum { NUMBERS_PER_THREAD = 1 << 20 };
    return (struct split){pk_threads_for(context, n, NUMBERS_PER_THREAD), PK_RANGE_SIZE};
}

pk_status pk_for_split_ranges(const pk_context *context, struct split split, size_t n,
                              pk_range_fn *body, void *shared);

#endif
