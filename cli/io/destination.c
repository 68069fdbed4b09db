#include "io/destination.h"

#include "io/fatal.h"
#include "io/paths.h"
#include "support/bits.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static int error_if(bool failed) {
    return failed ? errno : 0;
}

/* Puts `name` in place of the last component of `path`; an absolute name replaces all of it. */
static int replace_last_component(char path[PATH_MAX], const char *name) {
    const char *slash = strrchr(path, '/');
    size_t kept = slash && *name != '/' ? (size_t)(slash + 1 - path) : 0;
    int length = snprintf(path + kept, PATH_MAX - kept, "%s", name);
    return kept + (size_t)length < PATH_MAX ? 0 : ENAMETOOLONG;
}

/* /dev/stdout leads to such a name. It may stand for a regular file, but one that the shell has
 * open, perhaps for appending, so it must not be replaced. Returns -1 for any other path. */
static int descriptor_named_by(const char *path) {
    static const char *const directories[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < COUNT_OF(directories); i++) {
        size_t length = strlen(directories[i]);
        if (strncmp(path, directories[i], length) != 0)
            continue;
        char *end;
        long number = strtol(path + length, &end, 10);
        if (end > path + length && *end == '\0' && number <= INT_MAX)
            return (int)number;
    }
    return -1;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static int follow_links(char path[PATH_MAX]) {
    for (size_t hops = 0; hops < MOST_LINKS; hops++) {
        char link[PATH_MAX];
        ssize_t length = descriptor_named_by(path) < 0 ? readlink(path, link, sizeof link - 1) : -1;
        if (length < 0)
            return 0;
        link[length] = '\0';
        int error = replace_last_component(path, link);
        if (error)
            return error;
    }
    return ELOOP;
}

static mode_t mode_of_new_files(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Neither step need succeed: only root gives files away, and FAT has no modes. */
static void inherit_access(int file, const struct stat *old) {
    bool keeps_group =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    /* Another group gets no more than everyone had. */
    mode_t withheld = keeps_group ? 0 : S_IRWXG & ~(old->st_mode << 3);
    fchmod(file, old->st_mode & 0777 & ~withheld);
}

static int open_temporary(struct destination *destination, const struct stat *old) {
    if (old && access(destination->target, W_OK) != 0)
        return errno;
    snprintf(destination->temporary, PATH_MAX, "%s", destination->target);
    int error = replace_last_component(destination->temporary, ".permkit-XXXXXX");
    if (error)
        return error;
    destination->file = fatal_make_temporary(destination->temporary);
    if (destination->file < 0)
        return errno;
    if (old)
        inherit_access(destination->file, old);
    else
        fchmod(destination->file, mode_of_new_files());
    return 0;
}

int destination_open(struct destination *destination, const char *path) {
    destination->target[0] = destination->temporary[0] = '\0';
    destination->file = STDOUT_FILENO;
    if (is_standard_stream(path))
        return 0;
    int error = *path ? replace_last_component(destination->target, path) : ENOENT;
    if (error || (error = follow_links(destination->target)))
        return error;
    int descriptor = descriptor_named_by(destination->target);
    if (descriptor >= 0)
        return error_if((destination->file = dup(descriptor)) < 0);
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? open_temporary(destination, NULL) : errno;
    if (S_ISREG(old.st_mode))
        return open_temporary(destination, &old);
    return error_if((destination->file = open(path, O_WRONLY | O_CLOEXEC)) < 0);
}

/* On a network file system, close() may be the first to hear of a full disk. A copy is closed,
 * since the file may be standard output. */
int destination_finish(struct destination *destination) {
    int copy = dup(destination->file);
    return error_if(copy >= 0 && close(copy) != 0);
}

int destination_publish(struct destination *destination) {
    if (destination->temporary[0] && rename(destination->temporary, destination->target) != 0)
        return errno;
    destination->temporary[0] = '\0';
    return 0;
}

void destination_close(struct destination *destination) {
    if (destination->target[0])
        close(destination->file);
    if (destination->temporary[0])
        unlink(destination->temporary);
    fatal_forget_temporary(destination->temporary);
}
