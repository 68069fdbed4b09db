#include "support/parallel.h"

#include "support/bits.h"
#include "support/counter.h"
#include "support/system.h"

enum { LONGEST_RUN = 32 };

struct queue {
    pk_task_fn *task;
    pk_poll_fn *poll;
    void *shared;
    size_t count;
    uint32_t threads;
    atomic_size_t next;
};

struct worker {
    struct thread_pool *pool;
    uint32_t number;
    pthread_t thread;
};

/* The threads beside the caller's. A worker that comes too late for a queue is not waited for. */
struct thread_pool {
    struct worker workers[PK_MAX_THREADS - 1];
    uint32_t size;
    struct counter posts, departures;
    pthread_mutex_t lock; /* guards the rest */
    struct queue *queue;  /* NULL between loops */
    size_t arrivals;
    bool is_closing;
};

#define EMPTY_POOL \
    { .posts = COUNTER_AT_ZERO, .departures = COUNTER_AT_ZERO, .lock = PTHREAD_MUTEX_INITIALIZER }

/* Takes tasks in runs, which shrink towards the end. Neighbouring tasks write to the same huge
 * page, and two threads that fault it in at once both clear it. */
static void drain(struct queue *queue, uint32_t worker) {
    for (size_t begin; (begin = queue->next) < queue->count;) {
        size_t share = divide_up(queue->count - begin, (size_t)2 * queue->threads);
        size_t end = begin + min_size(share, LONGEST_RUN);
        if (!atomic_compare_exchange_weak(&queue->next, &begin, end))
            continue;
        for (size_t index = begin; index < end; index++)
            queue->task(queue->shared, index, worker);
    }
}

/* Returns false if the pool is closing. */
static bool join_queue(const struct worker *worker) {
    struct thread_pool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    struct queue *queue = pool->queue;
    bool is_wanted = queue && worker->number < queue->threads;
    bool is_closing = pool->is_closing;
    pool->arrivals += is_wanted;
    pthread_mutex_unlock(&pool->lock);
    if (is_wanted) {
        drain(queue, worker->number);
        pk_counter_advance(&pool->departures);
    }
    return !is_closing;
}

static void *serve(void *argument) {
    const struct worker *worker = argument;
    struct counter *posts = &worker->pool->posts;
    for (size_t seen = posts->value; join_queue(worker); seen = posts->value)
        pk_counter_await(posts, seen + 1);
    return NULL;
}

static void start_workers(struct thread_pool *pool, uint32_t threads) {
    for (; pool->size + 1 < threads; pool->size++) {
        struct worker *worker = &pool->workers[pool->size];
        *worker = (struct worker){.pool = pool, .number = pool->size + 1};
        if (!pk_start_thread(&worker->thread, serve, worker))
            return;
    }
}

/* Returns how often workers have arrived at a queue so far. */
static size_t post(struct thread_pool *pool, struct queue *queue, bool is_last) {
    pthread_mutex_lock(&pool->lock);
    pool->queue = queue;
    pool->is_closing = is_last;
    size_t arrivals = pool->arrivals;
    pthread_mutex_unlock(&pool->lock);
    return arrivals;
}

static void run_in_pool(struct thread_pool *pool, struct queue *queue) {
    post(pool, queue, false);
    pk_counter_advance(&pool->posts);
    start_workers(pool, queue->threads);
    drain(queue, 0);
    pk_counter_await_polling(&pool->departures, post(pool, NULL, false), queue->poll,
                             queue->shared);
}

/* The pool is closing from the start, so its workers leave after one queue. */
static void run_with_new_threads(struct queue *queue) {
    struct thread_pool pool = EMPTY_POOL;
    post(&pool, queue, true);
    start_workers(&pool, queue->threads);
    drain(queue, 0);
    pk_counter_await_polling(&pool.departures, pool.size, queue->poll, queue->shared);
    for (uint32_t i = 0; i < pool.size; i++)
        pthread_join(pool.workers[i].thread, NULL);
    pk_counter_destroy(&pool.posts);
    pk_counter_destroy(&pool.departures);
    pthread_mutex_destroy(&pool.lock);
}

void pk_run_tasks_in(struct thread_pool *pool, uint32_t threads, size_t count, pk_task_fn *task,
                     pk_poll_fn *poll, void *shared) {
    threads = (uint32_t)max_size(min_size(min_size(threads, PK_MAX_THREADS), count), 1);
    struct queue queue = {
        .task = task, .poll = poll, .shared = shared, .count = count, .threads = threads};
    if (threads == 1) {
        for (size_t index = 0; index < count; index++)
            task(shared, index, 0);
        return;
    }
    if (pool)
        run_in_pool(pool, &queue);
    else
        run_with_new_threads(&queue);
}

struct thread_pool *pk_process_pool(void) {
    static struct thread_pool pool = EMPTY_POOL;
    return &pool;
}

void pk_run_tasks(uint32_t threads, size_t count, pk_task_fn *task, void *shared) {
    pk_run_tasks_in(pk_process_pool(), threads, count, task, NULL, shared);
}
