/* What Linux and plain POSIX share. */
#ifndef SUPPORT_SYSTEM_UNIX_H
#define SUPPORT_SYSTEM_UNIX_H

#include "support/system.h"

/* Zeros, or NULL. */
void *pk_map_pages(size_t size);

/* Returns false to give up the thread. */
typedef bool pk_prepare_fn(pthread_attr_t *attributes, void *user);

/* Starts a thread with a small stack. `prepare`, unless it is NULL, adds to its attributes. */
bool pk_create_thread(pthread_t *thread, pk_thread_fn *run, void *argument, pk_prepare_fn *prepare,
                      void *user);

/* At least 1. */
uint32_t pk_online_cores(void);

#endif
