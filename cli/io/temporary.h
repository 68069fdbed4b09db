/* Files that must not outlive the run. Where the file system allows, such a file has no name, so
 * that even SIGKILL leaves nothing. Elsewhere it has one, which a fatal error or signal removes. */
#ifndef IO_TEMPORARY_H
#define IO_TEMPORARY_H

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

/* An open one must stay where it is: the signal handler points at `name`. */
struct temporary {
    int file; /* for reading and writing; the caller closes it */
    bool has_name;
    char name[PATH_MAX];
};

/* These return 0 or an errno value. The umask, or the folder's default ACL, applies to `mode`. */
int temporary_open(struct temporary *temporary, const char *folder, mode_t mode);

/* Makes the file `path`, in the same folder, in place of any that is there. */
int temporary_move(struct temporary *temporary, const char *path);

/* Gives the file a name that even a kill leaves in place, until temporary_remove(). */
int temporary_keep(struct temporary *temporary);

/* Removes the name, if there is one. The file lives until it is closed. */
void temporary_remove(struct temporary *temporary);

#endif
