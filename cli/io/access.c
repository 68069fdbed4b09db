#include "io/access.h"

#include <errno.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { PERMISSIONS = S_IRWXU | S_IRWXG | S_IRWXO, LARGEST_ATTRIBUTE = 64 << 10 };

static bool copy_owner(int file, const struct stat *old) {
    struct stat new;
    return fstat(file, &new) == 0 && ((new.st_uid == old->st_uid &&new.st_gid == old->st_gid) ||
                                      fchown(file, old->st_uid, old->st_gid) == 0);
}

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

static bool copy_attributes(int file, const char *path) {
    char names[LARGEST_ATTRIBUTE];
    ssize_t size = listxattr(path, names, sizeof names);
    if (size < 0)
        return errno == ENOTSUP;
    for (const char *name = names; name < names + size; name += strlen(name) + 1)
        if (!is_tied_to_content(name) && !copy_attribute(file, path, name))
            return false;
    return true;
}

/* On FAT the call fails, and every file has the same mode anyway. */
static bool copy_mode(int file, const struct stat *old) {
    struct stat new;
    return fchmod(file, old->st_mode & PERMISSIONS) == 0 ||
           (fstat(file, &new) == 0 && new.st_mode == old->st_mode);
}

/* The mode comes last: without the ACL, its group bits would be rights and not the ACL's mask. */
bool copy_access(int file, const char *path, const struct stat *old) {
    return copy_owner(file, old) && remove_acl(file) && copy_attributes(file, path) &&
           copy_mode(file, old);
}
