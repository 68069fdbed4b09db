/* The same on every system, since MinGW's pthreads bring these calls of POSIX with them. */
#include "support/system/common.h"

#include "support/system.h"

#include <sched.h>

enum { SECOND = 1000000000, MILLISECOND = SECOND / 1000 };

void pk_yield(void) {
    sched_yield();
}

static int64_t nanoseconds_by(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * SECOND + now.tv_nsec;
}

double pk_clock_seconds(void) {
    return (double)nanoseconds_by(CLOCK_MONOTONIC) / (double)SECOND;
}

struct timespec pk_deadline_in(uint32_t milliseconds) {
    int64_t deadline = nanoseconds_by(CLOCK_REALTIME) + (int64_t)milliseconds * MILLISECOND;
    return (struct timespec){.tv_sec = (time_t)(deadline / SECOND),
                             .tv_nsec = (long)(deadline % SECOND)};
}

/* The stack's address differs from run to run too. */
uint64_t pk_seed_from_clock(void) {
    uint64_t now = (uint64_t)nanoseconds_by(CLOCK_REALTIME);
    return (now ^ (uintptr_t)&now) * UINT64_C(0x9e3779b97f4a7c15);
}
