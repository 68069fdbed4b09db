/* Parallel loops that can be cancelled. After PK_CANCELLED, any part of the work may be undone. */
#ifndef BASE_RANGES_H
#define BASE_RANGES_H

#include "permkit.h"

#include "support/parallel.h"

/* As pk_run_tasks(), but asks pk_is_cancelled() before each task and while it waits. A task that
 * takes more than a few milliseconds must ask too. Returns PK_OK or PK_CANCELLED. */
pk_status pk_for_tasks(const pk_context *context, uint32_t threads, size_t count, pk_task_fn *task,
                       void *shared);

/* Enough work to repay starting a thread, for a loop of a few nanoseconds an index. */
enum { PK_RANGE_SIZE = 1 << 15 };

typedef void pk_range_fn(void *shared, size_t begin, size_t end);

/* Calls `body` on each run of PK_RANGE_SIZE indexes in 0..n-1 (the last may be shorter), on the
 * context's threads, and reports progress. Returns PK_OK or PK_CANCELLED. */
pk_status pk_for_ranges(const pk_context *context, size_t n, pk_range_fn *body, void *shared);

#endif
