/* Linux adds huge pages, the placement of threads, and limits on a process's cores. */
#include "support/system.h"

#include "support/bits.h"
#include "support/system/linux/cgroup.h"
#include "support/system/unix.h"

#include <sched.h>
#include <sys/mman.h>

static void *advised(void *start, size_t size) {
    madvise(start, size, MADV_HUGEPAGE);
    return start;
}

/* Maps a huge page too many, and trims both ends to leave an aligned range. */
void *pk_map_huge_pages(size_t size) {
    char *range = pk_map_pages(size + HUGE_PAGE);
    if (!range)
        return NULL;
    size_t lead = round_up((uintptr_t)range, HUGE_PAGE) - (uintptr_t)range;
    if (lead > 0)
        munmap(range, lead);
    munmap(range + lead + size, HUGE_PAGE - lead);
    return advised(range + lead, size);
}

/* Here an aligned block is one that realloc() and free() take. */
void *pk_malloc_huge_pages(size_t size) {
    void *block = pk_malloc_aligned(HUGE_PAGE, size);
    return block ? advised(block, size) : NULL;
}

#ifdef __GLIBC__

/* Fills in `allowed`, the cores that the caller may run on. */
static bool bar_this_core(pthread_attr_t *attributes, void *allowed) {
    cpu_set_t others;
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof others, &others) != 0)
        return false;
    *(cpu_set_t *)allowed = others;
    CPU_CLR((size_t)here, &others);
    return CPU_COUNT(&others) > 0 &&
           pthread_attr_setaffinity_np(attributes, sizeof others, &others) == 0;
}

#endif

/* Linux may queue a new thread behind its creator while another core idles, and take milliseconds
 * to move it: as long as our whole loop. So it is born barred from this core, and then set free. */
bool pk_start_thread(pthread_t *thread, pk_thread_fn *run, void *argument) {
#ifdef __GLIBC__
    cpu_set_t allowed;
    if (pk_create_thread(thread, run, argument, bar_this_core, &allowed)) {
        pthread_setaffinity_np(*thread, sizeof allowed, &allowed);
        return true;
    }
#endif
    return pk_create_thread(thread, run, argument, NULL, NULL);
}

static uint32_t allowed_cores(void) {
    cpu_set_t allowed;
    bool is_known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    return is_known ? (uint32_t)CPU_COUNT(&allowed) : pk_online_cores();
}

static uint32_t quota_in_cores;

static void read_quota(void) {
    quota_in_cores = pk_cgroup_cores("/proc/self/cgroup", "/sys/fs/cgroup");
}

uint32_t pk_available_cores(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_quota);
    return (uint32_t)min_size(allowed_cores(), quota_in_cores);
}
