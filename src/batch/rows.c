/* Spreads rows over threads. Each task has a context of its own, on its stack, so that rows never
 * share the detail of an error. */
#include "permkit.h"

#include "base/context.h"
#include "base/ranges.h"

enum {
    ITEMS_PER_THREAD = 1 << 17,
    /* From this size on one row keeps all threads busy, and several at once would take as many
     * times the memory. */
    LARGE_ROW = 1 << 20,
};

struct fault {
    pk_status status;
    size_t row;
    uint32_t array, index, first_index;
};

struct batch {
    const pk_context *context;
    size_t count, rows_per_task;
    pk_row_fn *work;
    void *user;
    uint32_t threads_per_row;
    atomic_size_t failed_row;            /* one that failed, past which no task need start */
    struct fault faults[PK_MAX_THREADS]; /* the first that each worker has seen */
};

struct worker {
    const pk_context *parent;
    uint32_t number;
};

static bool is_batch_cancelled(void *user) {
    const struct worker *worker = user;
    return pk_is_cancelled(worker->parent, worker->number);
}

static bool has_own_allocator(const pk_context *context) {
    return context && context->allocator.allocate;
}

static void record_fault(struct batch *batch, uint32_t worker, struct fault fault) {
    if (batch->faults[worker].status == PK_OK || fault.row < batch->faults[worker].row)
        batch->faults[worker] = fault;
    batch->failed_row = fault.row;
}

static void run_rows(void *shared, size_t task, uint32_t worker) {
    struct batch *batch = shared;
    size_t begin = task * batch->rows_per_task;
    size_t end = begin + min_size(batch->rows_per_task, batch->count - begin);
    if (begin > batch->failed_row)
        return;
    pk_context context = pk_child_context(batch->context);
    pk_context_set_threads(&context, batch->threads_per_row);
    pk_context_set_cancel(&context, is_batch_cancelled, &(struct worker){batch->context, worker});
    for (size_t row = begin; row < end; row++) {
        pk_status status = batch->work(&context, row, batch->user);
        if (status != PK_OK) {
            record_fault(batch, worker,
                         (struct fault){status, row, pk_error_array(&context),
                                        pk_error_index(&context), pk_error_first_index(&context)});
            return;
        }
    }
    if (worker == 0)
        pk_report_progress(batch->context, end, batch->count);
}

static pk_status report_first_fault(pk_context *context, const struct batch *batch,
                                    uint32_t threads, size_t *failed_row) {
    struct fault first = {PK_OK, SIZE_MAX, 0, PK_NONE, PK_NONE};
    for (uint32_t worker = 0; worker < threads; worker++)
        if (batch->faults[worker].status != PK_OK && batch->faults[worker].row < first.row)
            first = batch->faults[worker];
    pk_set_error_detail(context, first.index, first.first_index);
    if (failed_row)
        *failed_row = first.row;
    return first.array == 1 ? pk_blame_second_array(context, first.status) : first.status;
}

pk_status pk_for_rows(pk_context *context, size_t count, size_t n, pk_row_fn *work, void *user,
                      size_t *failed_row) {
    if (failed_row)
        *failed_row = SIZE_MAX;
    pk_status status = pk_begin(context, n, &n, &n);
    if (status != PK_OK || !work)
        return work ? status : PK_INVALID_ARGUMENT;
    size_t items = max_size(n, 1);
    uint32_t threads = has_own_allocator(context) || n >= LARGE_ROW
                           ? 1
                           : pk_threads_for(context, count, divide_up(ITEMS_PER_THREAD, items));
    struct batch batch = {
        .context = context,
        .count = count,
        .rows_per_task = divide_up(PK_RANGE_SIZE, items),
        .work = work,
        .user = user,
        .threads_per_row = threads > 1 ? 1 : pk_context_threads(context),
        .failed_row = SIZE_MAX,
    };
    status =
        pk_for_tasks(context, threads, divide_up(count, batch.rows_per_task), run_rows, &batch);
    return status == PK_OK ? report_first_fault(context, &batch, threads, failed_row) : status;
}
