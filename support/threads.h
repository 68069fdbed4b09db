/* Starting a thread, and how many are worth starting. */
#ifndef SUPPORT_THREADS_H
#define SUPPORT_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef void *pk_thread_fn(void *argument);

/* As pthread_create(), but with a small stack, and on another core if there is one. */
bool pk_start_thread(pthread_t *thread, pk_thread_fn *run, void *argument);

/* The cores that this process may run on, or fewer if its CPU quota, read once, says so; at
 * least 1. */
uint32_t pk_available_cores(void);

#endif
