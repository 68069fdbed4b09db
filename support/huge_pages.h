/* Fresh memory that the kernel is asked to supply in huge pages. */
#ifndef SUPPORT_HUGE_PAGES_H
#define SUPPORT_HUGE_PAGES_H

#include <stddef.h>

enum { HUGE_PAGE = 2 << 20 };

/* Maps `size` bytes, a whole number of small pages, from the start of a huge one; or NULL. */
void *pk_map_huge_pages(size_t size);

#endif
