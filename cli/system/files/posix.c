#include "system/files/unix.h"

#include <sys/statvfs.h>

#ifdef __APPLE__
#include <copyfile.h>
#endif

int open_unnamed(const char *folder, bool is_private) {
    (void)folder, (void)is_private;
    errno = ENOTSUP;
    return -1;
}

int link_unnamed(int file, const char *path) {
    (void)file, (void)path;
    return ENOTSUP;
}

/* The old content counts for nothing, since a file system may write the new one elsewhere. One that
 * does not tell its size gets the benefit of the doubt. */
int reserve_room(int file, uint64_t size) {
    struct statvfs disk;
    if (fstatvfs(file, &disk) != 0 || disk.f_blocks == 0)
        return 0;
    return (uint64_t)disk.f_bavail * disk.f_frsize < size ? ENOSPC : 0;
}

void widen_pipe(int file) {
    (void)file;
}

/* POSIX itself knows neither. */
bool copy_attributes(int file, const char *path) {
#ifdef __APPLE__
    const int old = open_to_read(path);
    if (old < 0)
        return false;
    const bool ok = fcopyfile(old, file, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0;
    close_file(old);
    return ok;
#else
    (void)file, (void)path;
    return true;
#endif
}
