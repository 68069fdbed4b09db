/* Runs numbered tasks on a few threads. */
#ifndef SUPPORT_PARALLEL_H
#define SUPPORT_PARALLEL_H

#include "support/counter.h"

#include <stddef.h>
#include <stdint.h>

enum { PK_MAX_THREADS = 64 };

/* `worker` is below the thread count, and 0 on the calling thread. A task has 256 KiB of stack. */
typedef void pk_task_fn(void *shared, size_t index, uint32_t worker);

/* Threads that wait from one loop to the next. A pool serves one loop at a time. */
struct thread_pool;

/* Runs tasks 0..count-1, in no fixed order, and returns when all have ended. It cannot fail: the
 * calling thread does the work of any thread that does not start. With NULL for a pool, the threads
 * are new ones that end with the loop. While the calling thread waits for the others, it calls
 * `poll` with `shared`, unless that is NULL. */
void pk_run_tasks_in(struct thread_pool *pool, uint32_t threads, size_t count, pk_task_fn *task,
                     pk_poll_fn *poll, void *shared);

/* The rest is for a program, and never for the library, which must leave no thread behind. */

/* A pool whose threads stay until the process ends. */
struct thread_pool *pk_process_pool(void);

/* Runs tasks in that pool. Only one thread may call this, and not from a task. */
void pk_run_tasks(uint32_t threads, size_t count, pk_task_fn *task, void *shared);

#endif
