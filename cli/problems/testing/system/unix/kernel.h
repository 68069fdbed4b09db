/* Where Linux and plain POSIX differ. Only Linux shows us the processes below this one. Elsewhere
 * none is adopted, measured or killed by these calls. */
#ifndef PROBLEMS_TESTING_SYSTEM_UNIX_KERNEL_H
#define PROBLEMS_TESTING_SYSTEM_UNIX_KERNEL_H

#include <poll.h>
#include <stddef.h>
#include <sys/resource.h>
#include <sys/types.h>

struct usage {
    double seconds, megabytes;
};

/* From now on, a descendant whose parent dies becomes our child. */
void adopt_orphans(void);

/* Of `first` and the descendants that were started after it, with the children they have waited
 * for. */
struct usage measure_descendants(pid_t first);

/* Returns how many have been sent SIGKILL. */
size_t kill_children(void);

double peak_megabytes(const struct rusage *usage);

/* As poll(), but a signal that is blocked may arrive meanwhile, and then ends the wait. */
void poll_with_signals(struct pollfd *files, nfds_t count, int milliseconds);

/* The first four bytes of a compiled program; the list ends in NULL. */
extern const char *const program_signatures[];

#endif
