#include "support/pages.h"

#include "support/bits.h"
#include "support/shared_pages.h"
#include "support/system.h"

#include <stdbool.h>

/* Fills the cache line before each array. */
struct header {
    _Alignas(CACHE_LINE) size_t mapped_size; /* 0 for a block from the heap */
};

/* The sanitizers see overruns and leaks only on the heap. */
static bool mapping_allowed(void) {
#ifdef PK_SANITIZED
    return false;
#else
    return true;
#endif
}

static struct header *from_heap(size_t size) {
    void *block = pk_malloc_aligned(CACHE_LINE, size);
    return block ? memset(block, 0, size) : NULL;
}

static struct header *from_huge_pages(size_t size) {
    size_t unit = size % HUGE_PAGE >= WORTH_A_HUGE_PAGE ? HUGE_PAGE : pk_page_size();
    size = round_up(size, unit);
    struct header *header = pk_map_huge_pages(size);
    if (header)
        header->mapped_size = size;
    return header;
}

void *pk_pages_new_in(struct shared_pages *shared, size_t count, size_t element_size) {
    size_t size;
    if (__builtin_mul_overflow(count, element_size, &size) || size > SIZE_MAX / 2)
        return NULL;
    void *block = shared && mapping_allowed() ? pk_shared_pages_take(shared, size) : NULL;
    if (block)
        return block;
    size += sizeof(struct header);
    struct header *header = NULL;
    if (size >= WORTH_A_HUGE_PAGE && mapping_allowed())
        header = from_huge_pages(size);
    if (!header)
        header = from_heap(size); /* under a tight limit, the exact size may still fit */
    return header ? header + 1 : NULL;
}

void pk_pages_free_in(struct shared_pages *shared, void *array) {
    if (!array || (shared && pk_shared_pages_give_back(shared, array)))
        return;
    struct header *header = (struct header *)array - 1;
    if (header->mapped_size > 0)
        pk_unmap_pages(header, header->mapped_size);
    else
        pk_free_aligned(header);
}

void *pk_pages_new(size_t count, size_t element_size) {
    return pk_pages_new_in(pk_process_pages(), count, element_size);
}

void pk_pages_free(void *array) {
    pk_pages_free_in(pk_process_pages(), array);
}
