/* The processes below this one, as Linux shows them. */
#ifndef PROBLEMS_TESTING_PROCESSES_H
#define PROBLEMS_TESTING_PROCESSES_H

#include <stddef.h>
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

#endif
