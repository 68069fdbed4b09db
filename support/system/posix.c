/* Plain POSIX, as on macOS: small pages, and threads wherever the system puts them. */
#include "support/system.h"

#include "support/system/unix.h"

#include <stdlib.h>

void *pk_map_huge_pages(size_t size) {
    return pk_map_pages(size);
}

void *pk_malloc_huge_pages(size_t size) {
    return malloc(size);
}

bool pk_start_thread(pthread_t *thread, pk_thread_fn *run, void *argument) {
    return pk_create_thread(thread, run, argument, NULL, NULL);
}

uint32_t pk_available_cores(void) {
    return pk_online_cores();
}
