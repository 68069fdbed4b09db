#include "support/parallel.h"

#include "support/bits.h"
#include "support/counter.h"
#include "support/threads.h"

enum { LONGEST_RUN = 32 };

struct queue {
    pk_task_fn *task;
    pk_poll_fn *poll;
    void *shared;
    size_t count;
    uint32_t threads;
    atomic_size_t next;
};

struct helper {
    struct crew *crew;
    uint32_t number;
    pthread_t thread;
};

/* The threads beside the caller's. A helper that comes too late for a queue is not waited for. */
struct crew {
    struct helper helpers[PK_MAX_THREADS - 1];
    uint32_t size;
    struct counter calls, departures;
    pthread_mutex_t lock; /* guards the rest */
    struct queue *queue;  /* NULL between loops */
    size_t arrivals;
    bool is_dismissed;
};

#define EMPTY_CREW \
    { .calls = COUNTER_AT_ZERO, .departures = COUNTER_AT_ZERO, .lock = PTHREAD_MUTEX_INITIALIZER }

static struct crew *standing_crew;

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

/* Returns false if the crew is dismissed. */
static bool answer_call(const struct helper *helper) {
    struct crew *crew = helper->crew;
    pthread_mutex_lock(&crew->lock);
    struct queue *queue = crew->queue;
    bool is_wanted = queue && helper->number < queue->threads;
    bool is_dismissed = crew->is_dismissed;
    crew->arrivals += is_wanted;
    pthread_mutex_unlock(&crew->lock);
    if (is_wanted) {
        drain(queue, helper->number);
        pk_counter_advance(&crew->departures);
    }
    return !is_dismissed;
}

static void *serve(void *argument) {
    const struct helper *helper = argument;
    struct counter *calls = &helper->crew->calls;
    for (size_t heard = calls->value; answer_call(helper); heard = calls->value)
        pk_counter_await(calls, heard + 1);
    return NULL;
}

static void hire(struct crew *crew, uint32_t threads) {
    for (; crew->size + 1 < threads; crew->size++) {
        struct helper *helper = &crew->helpers[crew->size];
        *helper = (struct helper){.crew = crew, .number = crew->size + 1};
        if (!pk_start_thread(&helper->thread, serve, helper))
            return;
    }
}

/* Returns how often helpers have arrived at a queue so far. */
static size_t post(struct crew *crew, struct queue *queue, bool is_last) {
    pthread_mutex_lock(&crew->lock);
    crew->queue = queue;
    crew->is_dismissed = is_last;
    size_t arrivals = crew->arrivals;
    pthread_mutex_unlock(&crew->lock);
    return arrivals;
}

static void run_with_crew(struct crew *crew, struct queue *queue) {
    post(crew, queue, false);
    pk_counter_advance(&crew->calls);
    hire(crew, queue->threads);
    drain(queue, 0);
    pk_counter_await_polling(&crew->departures, post(crew, NULL, false), queue->poll,
                             queue->shared);
}

/* Helpers that are dismissed from the start leave after one queue. */
static void run_with_new_threads(struct queue *queue) {
    struct crew crew = EMPTY_CREW;
    post(&crew, queue, true);
    hire(&crew, queue->threads);
    drain(queue, 0);
    pk_counter_await_polling(&crew.departures, crew.size, queue->poll, queue->shared);
    for (uint32_t i = 0; i < crew.size; i++)
        pthread_join(crew.helpers[i].thread, NULL);
}

void pk_run_tasks_polling(uint32_t threads, size_t count, pk_task_fn *task, pk_poll_fn *poll,
                          void *shared) {
    threads = (uint32_t)max_size(min_size(min_size(threads, PK_MAX_THREADS), count), 1);
    struct queue queue = {
        .task = task, .poll = poll, .shared = shared, .count = count, .threads = threads};
    if (threads == 1)
        drain(&queue, 0);
    else if (standing_crew)
        run_with_crew(standing_crew, &queue);
    else
        run_with_new_threads(&queue);
}

void pk_run_tasks(uint32_t threads, size_t count, pk_task_fn *task, void *shared) {
    pk_run_tasks_polling(threads, count, task, NULL, shared);
}

void pk_keep_threads(void) {
    static struct crew crew = EMPTY_CREW;
    standing_crew = &crew;
}
