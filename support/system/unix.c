#include "support/system/unix.h"

#include "support/system/common.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/random.h> /* getentropy() on macOS */
#include <unistd.h>     /* and on musl */

#ifdef __GLIBC__
#include <link.h>
#endif

size_t pk_page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

void *pk_map_pages(size_t size) {
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

void pk_unmap_pages(void *start, size_t size) {
    munmap(start, size);
}

void *pk_malloc_aligned(size_t alignment, size_t size) {
    void *block;
    return posix_memalign(&block, alignment, size) == 0 ? block : NULL;
}

void pk_free_aligned(void *block) {
    free(block);
}

/* Stacks count against a limit on data, where the default of 8 MiB would soon use it up. */
static size_t stack_size = 256 << 10;

#ifdef __GLIBC__

static int add_thread_locals(struct dl_phdr_info *module, size_t info_size, void *total) {
    (void)info_size;
    for (size_t i = 0; i < module->dlpi_phnum; i++)
        if (module->dlpi_phdr[i].p_type == PT_TLS)
            *(size_t *)total += module->dlpi_phdr[i].p_memsz + module->dlpi_phdr[i].p_align;
    return 0;
}

/* glibc takes the whole program's thread-local variables out of each stack. They are measured as
 * the library loads, since that takes a lock which a child of fork() could inherit locked. The
 * priority puts this before a program's own constructors. */
__attribute__((constructor(101))) static void measure_thread_locals(void) {
    dl_iterate_phdr(add_thread_locals, &stack_size);
}

#endif

bool pk_create_thread(pthread_t *thread, pk_thread_fn *run, void *argument, pk_prepare_fn *prepare,
                      void *user) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, stack_size);
    bool started = (!prepare || prepare(&attributes, user)) &&
                   pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

uint32_t pk_online_cores(void) {
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

uint64_t pk_fresh_seed(void) {
    uint64_t seed;
    return getentropy(&seed, sizeof seed) == 0 ? seed : pk_seed_from_clock();
}
