/* A status line on a terminal, for runs that last more than a second. A thread of its own draws it,
 * so it moves even while GMP holds the main thread. Without a terminal these calls do nothing. */
#ifndef IO_PROGRESS_H
#define IO_PROGRESS_H

#include <stdint.h>

void progress_start(void);

/* Names the work now under way, as in "reading". `name` must outlive the run. */
void progress_stage(const char *name);

/* The same for work that goes through many stages, which are not shown from then on. `total` is 0
 * if it is unknown. */
void progress_job(const char *name, uint64_t done, uint64_t total);

/* From any thread. Has the form of a pk_progress_fn; `unused` is ignored. */
void progress_update(void *unused, uint64_t done, uint64_t total);

/* Clears the line, and leaves the terminal alone until the next stage. */
void progress_pause(void);

/* Only clears the line. Safe in a signal handler. */
void progress_erase(void);

void progress_stop(void);

#endif
