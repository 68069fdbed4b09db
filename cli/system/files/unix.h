/* What unix.c shares with linux.c and posix.c. */
#ifndef SYSTEM_FILES_UNIX_H
#define SYSTEM_FILES_UNIX_H

#include "system/files.h"

#include <errno.h>
#include <sys/types.h>

static inline int error_if(bool failed) {
    return failed ? errno : 0;
}

/* The umask, or the folder's default ACL, applies to it. */
static inline mode_t new_mode(bool is_private) {
    return is_private ? 0600 : 0666;
}

/* Gives `file` the ACL and the extended attributes of the file at `path`, as far as the system has
 * calls for that. */
bool copy_attributes(int file, const char *path);

#endif
