#include "base/ranges.h"

struct tasks {
    const pk_context *context;
    pk_task_fn *task;
    void *shared;
};

static void run_unless_cancelled(void *shared, size_t index, uint32_t worker) {
    const struct tasks *tasks = shared;
    if (!pk_is_cancelled(tasks->context, worker))
        tasks->task(tasks->shared, index, worker);
}

static void poll_for_cancel(void *shared) {
    const struct tasks *tasks = shared;
    pk_is_cancelled(tasks->context, 0);
}

pk_status pk_for_tasks(const pk_context *context, uint32_t threads, size_t count, pk_task_fn *task,
                       void *shared) {
    struct tasks tasks = {context, task, shared};
    pk_run_tasks_in(pk_context_pool(context), threads, count, run_unless_cancelled, poll_for_cancel,
                    &tasks);
    return pk_cancel_status(context);
}

uint32_t pk_threads_for(const pk_context *context, uint64_t work, size_t share) {
    /* Counting the cores takes a system call, which a small job is spared. */
    return work < 2 * share ? 1 : (uint32_t)min64(pk_context_threads(context), work / share);
}

struct loop {
    const pk_context *context;
    size_t n, range_size;
    pk_range_fn *body;
    void *shared;
};

static void run_range(void *shared, size_t index, uint32_t worker) {
    const struct loop *loop = shared;
    size_t begin = index * loop->range_size;
    size_t end = min_size(begin + loop->range_size, loop->n);
    loop->body(loop->shared, begin, end);
    if (worker == 0)
        pk_report_progress(loop->context, end, loop->n);
}

pk_status pk_for_split_ranges(const pk_context *context, struct split split, size_t n,
                              pk_range_fn *body, void *shared) {
    struct loop loop = {context, n, split.range_size, body, shared};
    return pk_for_tasks(context, split.threads, divide_up(n, split.range_size), run_range, &loop);
}

pk_status pk_for_ranges(const pk_context *context, size_t n, pk_range_fn *body, void *shared) {
    enum { INDEXES_PER_THREAD = 2 * PK_RANGE_SIZE };
    struct split split = {pk_threads_for(context, n, INDEXES_PER_THREAD), PK_RANGE_SIZE};
    return pk_for_split_ranges(context, split, n, body, shared);
}
