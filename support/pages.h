/* Memory for arrays. Touching fresh memory one small page at a time costs more than most of our
 * loops, so large blocks ask the kernel for huge pages. */
#ifndef SUPPORT_PAGES_H
#define SUPPORT_PAGES_H

#include <stddef.h>

struct shared_pages;

/* A zeroed array aligned to a cache line, or NULL without memory. A count of 0 is allowed. A
 * middling array comes from `shared`, unless that is NULL or full. */
void *pk_pages_new_in(struct shared_pages *shared, size_t count, size_t element_size);

/* Frees such an array, given the same `shared`. The array may be NULL. */
void pk_pages_free_in(struct shared_pages *shared, void *array);

/* The same, in pk_process_pages(). They are for a program, and never for the library, which must
 * leave no memory behind. */
void *pk_pages_new(size_t count, size_t element_size);
void pk_pages_free(void *array);

#endif
