/* A count that only grows, and that threads can wait for. */
#ifndef SUPPORT_COUNTER_H
#define SUPPORT_COUNTER_H

#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

struct counter {
    atomic_size_t value;
    pthread_mutex_t lock;
    pthread_cond_t grown;
};

#define COUNTER_AT_ZERO \
    { 0, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER }

/* On Windows, a lock that has been used holds memory and handles. */
void pk_counter_destroy(struct counter *counter);

void pk_counter_advance(struct counter *counter);

/* Returns once the count is `least` or more. */
void pk_counter_await(struct counter *counter, size_t least);

/* The same, calling `poll` at least every few milliseconds of the wait, unless it is NULL. */
typedef void pk_poll_fn(void *shared);
void pk_counter_await_polling(struct counter *counter, size_t least, pk_poll_fn *poll,
                              void *shared);

#endif
