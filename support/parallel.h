/* Runs numbered tasks on a few threads. */
#ifndef SUPPORT_PARALLEL_H
#define SUPPORT_PARALLEL_H

#include "support/counter.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PK_MAX_THREADS = 64 };

/* `worker` is below the thread count, and 0 on the calling thread. A task has 256 KiB of stack. */
typedef void pk_task_fn(void *shared, size_t index, uint32_t worker);

/* Runs tasks 0..count-1, in no fixed order, and returns when all have ended. It cannot fail: the
 * calling thread does the work of any thread that does not start. A task must not call this. */
void pk_run_tasks(uint32_t threads, size_t count, pk_task_fn *task, void *shared);

/* The same. While the calling thread waits for the others, it calls `poll` with `shared`. */
void pk_run_tasks_polling(uint32_t threads, size_t count, pk_task_fn *task, pk_poll_fn *poll,
                          void *shared);

/* Keeps threads from one loop to the next, until the process
 * ends. That is for a program to decide, which must then run loops from one thread only; the
 * library leaves no thread behind. */
void pk_keep_threads(void);
bool pk_keeps_threads(void);

#endif
