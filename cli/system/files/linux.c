#include "system/files/unix.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/xattr.h>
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

int open_unnamed(const char *folder, bool is_private) {
    int file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, new_mode(is_private));
    if (file < 0 || access(path_of(file).text, F_OK) == 0)
        return file;
    close(file); /* without /proc it could never be given a name */
    return -1;
}

int link_unnamed(int file, const char *path) {
    return error_if(linkat(AT_FDCWD, path_of(file).text, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0);
}

int reserve_room(int file, uint64_t size) {
    return error_if(size > 0 && fallocate(file, FALLOC_FL_KEEP_SIZE, 0, (off_t)size) != 0 &&
                    errno != EOPNOTSUPP);
}

void widen_pipe(int file) {
    enum { PIPE_SIZE = 256 << 10 };
    int size = fcntl(file, F_GETPIPE_SZ);
    if (size > 0 && size < PIPE_SIZE)
        fcntl(file, F_SETPIPE_SZ, PIPE_SIZE);
}

enum { LARGEST_ATTRIBUTE = 64 << 10 };

/* A new file takes one from its folder, whether or not the old file had it. */
static bool remove_acl(int file) {
    return fremovexattr(file, "system.posix_acl_access") == 0 || errno == ENODATA ||
           errno == ENOTSUP;
}

/* These vouch for the old content, and would not survive a write to the old file either. */
static bool is_tied_to_content(const char *name) {
    return strcmp(name, "security.capability") == 0 || strcmp(name, "security.ima") == 0 ||
           strcmp(name, "security.evm") == 0;
}

static bool copy_attribute(int file, const char *path, const char *name) {
    char value[LARGEST_ATTRIBUTE];
    ssize_t size = getxattr(path, name, value, sizeof value);
    return size >= 0 && fsetxattr(file, name, value, (size_t)size, 0) == 0;
}

bool copy_attributes(int file, const char *path) {
    if (!remove_acl(file))
        return false;
    char names[LARGEST_ATTRIBUTE];
    ssize_t size = listxattr(path, names, sizeof names);
    if (size < 0)
        return errno == ENOTSUP;
    for (const char *name = names; name < names + size; name += strlen(name) + 1)
        if (!is_tied_to_content(name) && !copy_attribute(file, path, name))
            return false;
    return true;
}
