/* Where a result goes. A regular file is written under a temporary name beside it and renamed at
 * the end, so the old file stays whole until then. A pipe or device is written directly. */
#ifndef IO_DESTINATION_H
#define IO_DESTINATION_H

#include <limits.h>
#include <stdbool.h>

/* An open destination must stay where it is: the signal handler points at `temporary`. */
struct destination {
    int file;
    char target[PATH_MAX];    /* the path with its symbolic links followed */
    char temporary[PATH_MAX]; /* empty when writing directly */
};

/* These return 0 or an errno value. NULL and "-" mean standard output. */
int destination_open(struct destination *destination, const char *path);
int destination_finish(struct destination *destination);  /* after the last write */
int destination_publish(struct destination *destination); /* replaces the old file */

/* Drops what was not published. */
void destination_close(struct destination *destination);

#endif
