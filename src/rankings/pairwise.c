/* A matrix, one pair at a time. Where one of a pair has missing numbers, the other is copied
 * without those items, which needs no new sort. */
#include "rankings/kendall.h"
#include "rankings/loops.h"
#include "rankings/matrix.h"
#include "rankings/ranks.h"
#include "rankings/spearman.h"

/* A column, ready to be one side of a pair. */
struct side {
    struct ranking *ranking;
    void *by_item; /* first places for Kendall; mean ranks, or 0 if missing, for Spearman */
};

struct worker {
    struct ranking copies[2];
    double *memory; /* for the copies; NULL if no number is missing */
    struct kendall_room kendall;
};

struct job {
    struct matrix matrix;
    const bool *is_tiled;
    void *by_item;    /* n entries for each column */
    bool *is_missing; /* the same; NULL if no number is missing */
    struct worker *workers;
    size_t pairs_per_task, tasks_per_row;
};

static size_t by_item_size(const struct job *job) {
    return job->matrix.n * (job->matrix.settings.method == PK_CORRELATION_KENDALL ? sizeof(uint32_t)
                                                                                  : sizeof(double));
}

static struct side side_of(const struct job *job, size_t column) {
    return (struct side){&job->matrix.rankings[column],
                         (char *)job->by_item + column * by_item_size(job)};
}

static pk_status index_by_item(const pk_context *context, pk_correlation method, struct side side) {
    return method == PK_CORRELATION_KENDALL
               ? pk_find_first_places(context, side.ranking, side.by_item)
               : pk_find_ranks(context, side.ranking, PK_TIES_MEAN, side.by_item);
}

static pk_status prepare_column(pk_context *context, void *shared, size_t column, uint32_t worker) {
    (void)worker;
    const struct job *job = shared;
    struct side side = side_of(job, column);
    if (has_missing(side.ranking) &&
        pk_mark_missing(context, side.ranking, job->is_missing + column * job->matrix.n) != PK_OK)
        return PK_CANCELLED;
    return index_by_item(context, job->matrix.settings.method, side);
}

static void clear_ranks(void *ranks, size_t begin, size_t end) {
    memset((double *)ranks + begin, 0, (end - begin) * sizeof(double));
}

/* Side 0 or 1 of a pair of columns, without the items that the other side lacks. */
static pk_status find_side(const pk_context *context, const struct job *job, const size_t pair[2],
                           size_t which, struct worker *worker, struct side *side) {
    size_t other = pair[1 - which];
    *side = side_of(job, pair[which]);
    if (!has_missing(&job->matrix.rankings[other]))
        return PK_OK;
    const struct ranking *whole = side->ranking;
    *side = (struct side){&worker->copies[which], worker->memory + which * job->matrix.n};
    pk_status status =
        pk_drop_items(context, whole, job->is_missing + other * job->matrix.n, side->ranking);
    if (status == PK_OK && job->matrix.settings.method == PK_CORRELATION_SPEARMAN)
        status = for_column(context, job->matrix.n, clear_ranks, side->by_item);
    bool needs_index = job->matrix.settings.method == PK_CORRELATION_SPEARMAN || which == 1;
    return status == PK_OK && needs_index
               ? index_by_item(context, job->matrix.settings.method, *side)
               : status;
}

static pk_status correlate_pair(pk_context *context, const struct job *job, const size_t pair[2],
                                struct worker *worker) {
    struct side x;
    struct side y;
    if (find_side(context, job, pair, 0, worker, &x) != PK_OK ||
        find_side(context, job, pair, 1, worker, &y) != PK_OK)
        return PK_CANCELLED;
    const struct margin margins[] = {margin_of(job->matrix.settings.method, x.ranking),
                                     margin_of(job->matrix.settings.method, y.ranking)};
    struct correlation found = {.x = &margins[0], .y = &margins[1]};
    pk_status status;
    if (job->matrix.settings.method == PK_CORRELATION_KENDALL) {
        pk_kendall counts;
        status =
            pk_count_pairs(context, x.ranking, y.ranking, y.by_item, &worker->kendall, &counts);
        found.product = wide_of_signed(product_of_counts(&counts));
    } else {
        status = pk_multiply_ranks(context, x.by_item, y.by_item, job->matrix.n, &found);
    }
    if (status == PK_OK)
        store_pair(&job->matrix, pair[0], pair[1], &found);
    return status;
}

/* A task is a stretch of one row, counted from any diagonal. Those past the row's end are empty. */
static pk_status correlate_stretch(pk_context *context, void *shared, size_t task,
                                   uint32_t worker) {
    const struct job *job = shared;
    size_t row = task / job->tasks_per_row;
    size_t begin = max_size(row, first_across(job->matrix.pairing)) +
                   task % job->tasks_per_row * job->pairs_per_task;
    size_t end = min_size(begin + job->pairs_per_task, job->matrix.pairing.columns);
    pk_status status = PK_OK;
    for (size_t column = begin; column < end && status == PK_OK; column++)
        if (!job->is_tiled[row] || !job->is_tiled[column])
            status = correlate_pair(context, job, (size_t[]){row, column}, &job->workers[worker]);
    return status;
}

static bool equip_worker(pk_context *context, const struct job *job, struct worker *worker) {
    size_t n = job->matrix.n;
    if (job->is_missing) {
        worker->memory = pk_allocate(context, n, 2 * sizeof(double) + 4 * sizeof(uint32_t));
        if (!worker->memory)
            return false;
        uint32_t *arrays = (uint32_t *)(worker->memory + 2 * n);
        worker->copies[0] = (struct ranking){.order = arrays, .first = arrays + n};
        worker->copies[1] = (struct ranking){.order = arrays + 2 * n, .first = arrays + 3 * n};
    }
    return job->matrix.settings.method != PK_CORRELATION_KENDALL ||
           pk_kendall_room_init(context, &worker->kendall, n);
}

static pk_status correlate_all(pk_context *context, struct job *job) {
    enum { COST_OF_A_PAIR = 100 }; /* beside its items, and counted in items */
    const struct pairing pairing = job->matrix.pairing;
    job->pairs_per_task = divide_up(PK_RANGE_SIZE, job->matrix.n + COST_OF_A_PAIR);
    job->tasks_per_row = divide_up(pairing.across, job->pairs_per_task);
    uint32_t threads = pk_threads_for_columns(context, count_pairings(pairing), job->matrix.n);
    job->workers = pk_allocate(context, threads, sizeof *job->workers);
    if (!job->workers)
        return PK_NO_MEMORY;
    pk_status status = PK_OK;
    for (uint32_t i = 0; i < threads && status == PK_OK; i++)
        status = equip_worker(context, job, &job->workers[i]) ? PK_OK : PK_NO_MEMORY;
    if (status == PK_OK)
        status = pk_for_columns(context, threads, pairing.down * job->tasks_per_row, job->matrix.n,
                                correlate_stretch, job);
    for (uint32_t i = 0; i < threads; i++) {
        pk_release(context, job->workers[i].memory);
        pk_kendall_room_free(context, &job->workers[i].kendall);
    }
    pk_release(context, job->workers);
    return status;
}

static pk_status prepare_columns(pk_context *context, struct job *job) {
    size_t columns = job->matrix.pairing.columns;
    bool is_any_missing = false;
    for (size_t i = 0; i < columns; i++)
        is_any_missing |= has_missing(&job->matrix.rankings[i]);
    job->by_item = pk_allocate(context, columns, by_item_size(job));
    if (is_any_missing)
        job->is_missing = pk_allocate(context, columns, job->matrix.n * sizeof(bool));
    if (!job->by_item || (is_any_missing && !job->is_missing))
        return PK_NO_MEMORY;
    return pk_for_columns(context, pk_threads_for_columns(context, columns, job->matrix.n), columns,
                          job->matrix.n, prepare_column, job);
}

pk_status pk_correlate_pairwise(pk_context *context, const struct matrix *matrix,
                                const bool *is_tiled) {
    struct job job = {*matrix, .is_tiled = is_tiled};
    pk_status status = prepare_columns(context, &job);
    if (status == PK_OK)
        status = correlate_all(context, &job);
    pk_release(context, job.is_missing);
    pk_release(context, job.by_item);
    return status;
}
