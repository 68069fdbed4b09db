#include "support/counter.h"

#include "support/system.h"

/* Most waits are shorter than an idle core takes to wake, so they stay awake: about a millisecond,
 * and longer only while other threads have use for the core. */
enum { YIELDS_BEFORE_SLEEP = 300, PAUSES_BETWEEN_YIELDS = 128 };

enum { MILLISECONDS_BETWEEN_POLLS = 10 };

/* Unlike a yield, a pause leaves the core to a hardware thread that shares it. */
static void pause_while_below(const struct counter *counter, size_t least) {
    for (size_t pauses = 0; pauses < PAUSES_BETWEEN_YIELDS && counter->value < least; pauses++) {
#if defined(__x86_64__)
        __builtin_ia32_pause();
#elif defined(__aarch64__)
        __asm__ volatile("isb");
#endif
    }
}

void pk_counter_destroy(struct counter *counter) {
    pthread_cond_destroy(&counter->grown);
    pthread_mutex_destroy(&counter->lock);
}

void pk_counter_advance(struct counter *counter) {
    pthread_mutex_lock(&counter->lock);
    counter->value++;
    pthread_cond_broadcast(&counter->grown);
    pthread_mutex_unlock(&counter->lock);
}

/* May wake early. */
static void sleep_while_below(struct counter *counter, size_t least, bool wakes_to_poll) {
    struct timespec deadline = pk_deadline_in(MILLISECONDS_BETWEEN_POLLS);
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
        if (rounds >= YIELDS_BEFORE_SLEEP) {
            sleep_while_below(counter, least, poll != NULL);
            continue;
        }
        pause_while_below(counter, least);
        if (counter->value < least)
            pk_yield();
    }
}

void pk_counter_await(struct counter *counter, size_t least) {
    pk_counter_await_polling(counter, least, NULL, NULL);
}
