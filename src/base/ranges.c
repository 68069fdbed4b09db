#include "base/ranges.h"

#include "base/context.h"
#include "support/bits.h"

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
    pk_run_tasks_polling(threads, count, run_unless_cancelled, poll_for_cancel, &tasks);
    return pk_cancel_status(context);
}

struct loop {
    const pk_context *context;
    size_t n;
    pk_range_fn *body;
    void *shared;
};

static void run_range(void *shared, size_t index, uint32_t worker) {
    const struct loop *loop = shared;
    size_t begin = index * PK_RANGE_SIZE;
    size_t end = min_size(begin + PK_RANGE_SIZE, loop->n);
    loop->body(loop->shared, begin, end);
    if (worker == 0)
        pk_report_progress(loop->context, end, loop->n);
}

pk_status pk_for_ranges(const pk_context *context, size_t n, pk_range_fn *body, void *shared) {
    struct loop loop = {context, n, body, shared};
    size_t ranges = divide_up(n, PK_RANGE_SIZE);
    return pk_for_tasks(context, ranges > 1 ? pk_context_threads(context) : 1, ranges, run_range,
                        &loop);
}
