#include "io/temporary.h"

#include "io/fatal.h"
#include "support/entropy.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/* The only path that leads to a file without a name. */
struct descriptor_path {
    char text[sizeof "/proc/self/fd/-2147483648"];
};

static struct descriptor_path path_of(int file) {
    struct descriptor_path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", file);
    return path;
}

static int open_unnamed(const char *folder, mode_t mode) {
    int file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    if (file < 0 || access(path_of(file).text, F_OK) == 0)
        return file;
    close(file); /* without /proc it could never be given a name */
    return -1;
}

static int link_unnamed(const struct temporary *temporary, const char *path) {
    return linkat(AT_FDCWD, path_of(temporary->file).text, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

/* A name is listed for removal before it is made, so that no signal can fall between the two. */
static int conclude_naming(struct temporary *temporary, bool ok) {
    temporary->has_name = ok;
    if (!ok)
        fatal_forget_temporary(temporary->name);
    return ok ? 0 : errno;
}

int temporary_open(struct temporary *temporary, const char *folder, mode_t mode) {
    temporary->has_name = false;
    if (snprintf(temporary->name, PATH_MAX, "%s/.permkit-%016" PRIx64, folder, pk_fresh_seed()) >=
        PATH_MAX)
        return ENAMETOOLONG;
    temporary->file = open_unnamed(folder, mode);
    if (temporary->file >= 0)
        return 0;
    fatal_watch_temporary(temporary->name);
    temporary->file = open(temporary->name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    return conclude_naming(temporary, temporary->file >= 0);
}

static int give_name(struct temporary *temporary) {
    if (temporary->has_name)
        return 0;
    fatal_watch_temporary(temporary->name);
    return conclude_naming(temporary, link_unnamed(temporary, temporary->name) == 0);
}

/* A link cannot replace a file, so that takes a name of our own first. */
int temporary_move(struct temporary *temporary, const char *path) {
    if (!temporary->has_name && link_unnamed(temporary, path) == 0)
        return 0;
    int error = give_name(temporary);
    if (error || rename(temporary->name, path) != 0)
        return error ? error : errno;
    temporary->has_name = false;
    fatal_forget_temporary(temporary->name);
    return 0;
}

int temporary_keep(struct temporary *temporary) {
    int error = give_name(temporary);
    fatal_forget_temporary(temporary->name);
    return error;
}

void temporary_remove(struct temporary *temporary) {
    if (temporary->has_name)
        unlink(temporary->name);
    temporary->has_name = false;
    fatal_forget_temporary(temporary->name);
}
