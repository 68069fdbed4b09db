#include "support/counter.h"

#include <sched.h>
#include <stdbool.h>
#include <time.h>

/* Most waits are shorter than an idle core takes to wake, so they stay awake: about a millisecond,
 * and longer only while other threads have use for the core. */
enum { YIELDS_BEFORE_SLEEP = 2000 };

void pk_counter_advance(struct counter *counter) {
    pthread_mutex_lock(&counter->lock);
    counter->value++;
    pthread_cond_broadcast(&counter->grown);
    pthread_mutex_unlock(&counter->lock);
}

static struct timespec time_of_next_poll(void) {
    enum { SECOND = 1000000000, POLL_INTERVAL = SECOND / 100 };
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    long nanoseconds = now.tv_nsec + POLL_INTERVAL;
    return (struct timespec){now.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
}

/* May wake early. */
static void sleep_while_below(struct counter *counter, size_t least, bool wakes_to_poll) {
    struct timespec deadline = time_of_next_poll();
    pthread_mutex_lock(&counter->lock);
    if (counter->value < least && wakes_to_poll)
        pthread_cond_timedwait(&counter->grown, &counter->lock, &deadline);
    else if (counter->value < least)
        pthread_cond_wait(&counter->grown, &counter->lock);
    pthread_mutex_unlock(&counter->lock);
}

void pk_counter_await_polling(struct counter *counter, size_t least, pk_poll_fn *poll,
                              void *shared) {
    for (size_t rounds = 0; counter->value < least; rounds++) {
        if (poll)
            poll(shared);
        if (rounds < YIELDS_BEFORE_SLEEP)
            sched_yield();
        else
            sleep_while_below(counter, least, poll != NULL);
    }
}

void pk_counter_await(struct counter *counter, size_t least) {
    pk_counter_await_polling(counter, least, NULL, NULL);
}
