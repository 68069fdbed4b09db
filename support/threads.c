#include "support/threads.h"

#include "support/bits.h"
#include "support/cgroup.h"

#include <sched.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <link.h>
#endif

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

struct request {
    pthread_t *thread;
    pk_thread_fn *run;
    void *argument;
};

static bool create_anywhere(struct request request, pthread_attr_t *attributes) {
    return pthread_create(request.thread, attributes, request.run, request.argument) == 0;
}

static bool create_with(struct request request, bool create(struct request, pthread_attr_t *)) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, stack_size);
    bool started = create(request, &attributes);
    pthread_attr_destroy(&attributes);
    return started;
}

#ifdef __GLIBC__

/* Linux may queue a new thread behind its creator while another core idles, and take milliseconds
 * to move it: as long as our whole loop. So it is born barred from this core, and then set free. */
static bool create_elsewhere(struct request request, pthread_attr_t *attributes) {
    cpu_set_t allowed;
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return false;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)here, &others);
    if (CPU_COUNT(&others) == 0 ||
        pthread_attr_setaffinity_np(attributes, sizeof others, &others) != 0 ||
        !create_anywhere(request, attributes))
        return false;
    pthread_setaffinity_np(*request.thread, sizeof allowed, &allowed);
    return true;
}

#endif

bool pk_start_thread(pthread_t *thread, pk_thread_fn *run, void *argument) {
    struct request request = {thread, run, argument};
#ifdef __GLIBC__
    if (create_with(request, create_elsewhere))
        return true;
#endif
    return create_with(request, create_anywhere);
}

static uint32_t allowed_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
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
