/* Memory for arrays. Touching fresh memory one small page at a time costs more than most of our
 * loops, so large blocks ask the kernel for huge pages. */
#ifndef SUPPORT_PAGES_H
#define SUPPORT_PAGES_H

#include <stddef.h>

/* A zeroed array aligned to a cache line, or NULL without memory. A count of 0 is allowed. */
void *pk_pages_new(size_t count, size_t element_size);

/* Frees such an array; NULL is allowed. */
void pk_pages_free(void *array);

/* Lets middling arrays share a few pages that stay until the process ends. That is for a program to
 * decide, before it starts a thread; the library leaves no memory behind. */
void pk_keep_pages(void);

#endif
