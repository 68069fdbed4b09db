#include "problems/testing/system/unix/kernel.h"

#include <signal.h>
#include <sys/select.h>

void adopt_orphans(void) {
}

struct usage measure_descendants(pid_t first) {
    (void)first;
    return (struct usage){0};
}

size_t kill_children(void) {
    return 0;
}

double peak_megabytes(const struct rusage *usage) {
#ifdef __APPLE__
    return (double)usage->ru_maxrss / (1 << 20);
#else
    return (double)usage->ru_maxrss / 1024;
#endif
}

/* pselect() lets the signals in without a race, but tells nothing of files beyond FD_SETSIZE. So it
 * only waits. */
void poll_with_signals(struct pollfd *files, nfds_t count, int milliseconds) {
    sigset_t none;
    sigemptyset(&none);
    fd_set readable;
    FD_ZERO(&readable);
    for (nfds_t i = 0; i < count; i++)
        if (files[i].fd >= 0 && files[i].fd < FD_SETSIZE)
            FD_SET(files[i].fd, &readable);
    pselect(FD_SETSIZE, &readable, NULL, NULL,
            &(struct timespec){.tv_nsec = milliseconds * 1000000L}, &none);
    poll(files, count, 0);
}

/* ELF and Mach-O. A program for several processors is left out, since a Java class starts alike. */
const char *const program_signatures[] = {"\177ELF", "\xcf\xfa\xed\xfe", NULL};
