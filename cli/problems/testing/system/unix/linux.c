#include "problems/testing/system/unix/kernel.h"

#include "io/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

/* The fields of /proc/PID/stat, as proc(5) numbers them. */
enum { PARENT = 4, USER_TICKS = 14, CHILDREN_SYSTEM_TICKS = 17, RESIDENT_PAGES = 24 };

struct process {
    pid_t id, parent;
    struct usage usage;
};

void adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

/* False if it has gone meanwhile. */
static bool read_process(pid_t id, struct process *process) {
    char text[1024] = "";
    const int file = open(format_path("/proc/%d/stat", id).text, O_RDONLY | O_CLOEXEC);
    const bool was_read = file >= 0 && read_some(file, text, sizeof text - 1) > 0;
    close(file);
    char *at = strrchr(text, ')'); /* the end of its name, which may hold anything */
    if (!was_read || !at)
        return false;
    *process = (struct process){.id = id};
    at += strlen(") S");
    for (uint32_t field = PARENT; field <= RESIDENT_PAGES; field++) {
        const int64_t value = strtoll(at, &at, 10);
        if (field == PARENT)
            process->parent = (pid_t)value;
        else if (field >= USER_TICKS && field <= CHILDREN_SYSTEM_TICKS)
            process->usage.seconds += (double)value / (double)sysconf(_SC_CLK_TCK);
        else if (field == RESIDENT_PAGES)
            process->usage.megabytes = (double)value * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
    }
    return true;
}

/* In the order of their numbers, from `least` on. Closes the listing after the last. */
static bool next_process(DIR *listing, pid_t least, struct process *process) {
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id >= least && read_process(id, process))
            return true;
    }
    if (listing)
        closedir(listing);
    return false;
}

/* To read every process would disturb the times. Should the numbers wrap round, a descendant is
 * missed here, and counts only when it ends. */
struct usage measure_descendants(pid_t first) {
    enum { MOST_PARENTS = 1024 };
    pid_t family[MOST_PARENTS] = {getpid()};
    size_t members = 1;
    struct usage sum = {0};
    struct process process;
    for (DIR *listing = opendir("/proc"); next_process(listing, first, &process);) {
        size_t parent = 0;
        while (parent < members && family[parent] != process.parent)
            parent++;
        if (parent == members)
            continue;
        sum = (struct usage){sum.seconds + process.usage.seconds,
                             sum.megabytes + process.usage.megabytes};
        if (members < MOST_PARENTS)
            family[members++] = process.id;
    }
    return sum;
}

size_t kill_children(void) {
    size_t killed = 0;
    struct process process;
    for (DIR *listing = opendir("/proc"); next_process(listing, 1, &process);)
        killed += process.parent == getpid() && kill(process.id, SIGKILL) == 0;
    return killed;
}

double peak_megabytes(const struct rusage *usage) {
    return (double)usage->ru_maxrss / 1024;
}

void poll_with_signals(struct pollfd *files, nfds_t count, int milliseconds) {
    sigset_t none;
    sigemptyset(&none);
    ppoll(files, count, &(struct timespec){.tv_nsec = milliseconds * 1000000L}, &none);
}

const char *const program_signatures[] = {"\177ELF", NULL};
