#include "support/huge_pages.h"

#include "support/bits.h"

#include <stdlib.h>
#include <sys/mman.h>

static void *advised(void *start, size_t size) {
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#else
    (void)size;
#endif
    return start;
}

/* Maps a huge page too many, and trims both ends to leave an aligned range. */
void *pk_map_huge_pages(size_t size) {
    char *range =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (range == MAP_FAILED)
        return NULL;
    size_t lead = round_up((uintptr_t)range, HUGE_PAGE) - (uintptr_t)range;
    if (lead > 0)
        munmap(range, lead);
    munmap(range + lead + size, HUGE_PAGE - lead);
    return advised(range + lead, size);
}

void *pk_malloc_huge_pages(size_t size) {
    void *block;
    return posix_memalign(&block, HUGE_PAGE, size) == 0 ? advised(block, size) : NULL;
}
