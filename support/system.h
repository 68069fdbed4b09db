/* All that the library needs of the operating system, beside pthread.h. support/system/ has a file
 * for each system. */
#ifndef SUPPORT_SYSTEM_H
#define SUPPORT_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

/* ---- Memory. Only Linux gives huge pages; the others give small ones in their place. ----------
 */

enum { HUGE_PAGE = 2 << 20 };

/* Clearing one huge page costs about as much as faulting in this many bytes of small ones. */
enum { WORTH_A_HUGE_PAGE = 256 << 10 };

size_t pk_page_size(void);

/* Maps `size` bytes of zeros, a whole number of small pages; or returns NULL. */
void *pk_map_huge_pages(size_t size);

/* Takes the whole of one mapping. */
void pk_unmap_pages(void *start, size_t size);

/* As malloc(), for a block that realloc() and free() will take. */
void *pk_malloc_huge_pages(size_t size);

/* As malloc(), at a multiple of a power of two. Only pk_free_aligned() takes the block. */
void *pk_malloc_aligned(size_t alignment, size_t size);
void pk_free_aligned(void *block);

/* ---- Threads -------------------------------------------------------------------------------- */

typedef void *pk_thread_fn(void *argument);

/* As pthread_create(). The stack may be as small as 256 KiB. */
bool pk_start_thread(pthread_t *thread, pk_thread_fn *run, void *argument);

/* The cores that this process may run on, or fewer if its CPU quota, read once, says so; at
 * least 1. */
uint32_t pk_available_cores(void);

/* Offers this core to another thread. */
void pk_yield(void);

/* ---- Time and chance ------------------------------------------------------------------------ */

/* Seconds since some fixed moment, by a clock that never goes back. */
double pk_clock_seconds(void);

/* A deadline for pthread_cond_timedwait(). */
struct timespec pk_deadline_in(uint32_t milliseconds);

/* A different word on every call. It cannot fail, and is not meant for cryptography. */
uint64_t pk_fresh_seed(void);

#endif
