#include "rankings/loops.h"

/* Two columns take turns in one working space, which keeps a correlation within its memory. */
uint32_t pk_threads_for_columns(const pk_context *context, size_t count, size_t n) {
    bool pays = is_short_column(n) && count > 2 && n > PK_RANGE_SIZE / count;
    return pays ? (uint32_t)min_size(pk_context_threads(context), count) : 1;
}

struct column_tasks {
    const pk_context *context;
    size_t count;
    column_task_fn *task;
    void *shared;
};

static void run_short_task(void *shared, size_t index, uint32_t worker) {
    const struct column_tasks *tasks = shared;
    tasks->task(NULL, tasks->shared, index, worker);
    if (worker == 0)
        pk_report_progress(tasks->context, index + 1, tasks->count);
}

pk_status pk_for_columns(pk_context *context, uint32_t threads, size_t count, size_t n,
                         column_task_fn *task, void *shared) {
    if (is_short_column(n))
        return pk_for_tasks(context, threads, count, run_short_task,
                            &(struct column_tasks){context, count, task, shared});
    pk_status status = PK_OK;
    for (size_t index = 0; index < count && status == PK_OK; index++)
        status = pk_is_cancelled(context, 0) ? PK_CANCELLED : task(context, shared, index, 0);
    return status;
}
