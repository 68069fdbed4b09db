#include "support/entropy.h"

#include <sys/random.h> /* getentropy() on macOS */
#include <time.h>
#include <unistd.h> /* and on musl */

uint64_t pk_fresh_seed(void) {
    uint64_t seed;
    if (getentropy(&seed, sizeof seed) == 0)
        return seed;
    /* A sandbox may forbid that call. The clock and the stack's address still differ by run. */
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t nanoseconds = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    return (nanoseconds ^ (uintptr_t)&now) * UINT64_C(0x9e3779b97f4a7c15);
}
