/* Fresh memory that the kernel is asked to supply in huge pages. */
#ifndef SUPPORT_HUGE_PAGES_H
#define SUPPORT_HUGE_PAGES_H

#include <stddef.h>

enum { HUGE_PAGE = 2 << 20 };

/* Clearing one huge page costs about as much as faulting in this many bytes of small ones. */
enum { WORTH_A_HUGE_PAGE = 256 << 10 };

/* Maps `size` bytes, a whole number of small pages, from the start of a huge one; or NULL. */
void *pk_map_huge_pages(size_t size);

/* The same from the heap, for a block that realloc() and free() will take. */
void *pk_malloc_huge_pages(size_t size);

#endif
