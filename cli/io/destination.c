/* From the top: temporary files; giving one the access of the file that it will replace; following
 * a path to its file; and the destination itself. */
#include "io/destination.h"

#include "io/strings.h"
#include "support/bits.h"
#include "support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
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
        fatal_forget(&temporary->watch);
    return ok ? 0 : errno;
}

/* The umask, or the folder's default ACL, applies to `mode`. */
static int temporary_open(struct temporary *temporary, const char *folder, mode_t mode) {
    temporary->has_name = false;
    const char *slash = ends_with(string_of(folder), string_of("/")) ? "" : "/";
    if (snprintf(temporary->name, PATH_MAX, "%s%s.permkit-%016" PRIx64, folder, slash,
                 pk_fresh_seed()) >= PATH_MAX)
        return ENAMETOOLONG;
    temporary->file = open_unnamed(folder, mode);
    if (temporary->file >= 0)
        return 0;
    fatal_watch_temporary(&temporary->watch, temporary->name);
    temporary->file = open(temporary->name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    return conclude_naming(temporary, temporary->file >= 0);
}

static int give_name(struct temporary *temporary) {
    if (temporary->has_name)
        return 0;
    fatal_watch_temporary(&temporary->watch, temporary->name);
    return conclude_naming(temporary, link_unnamed(temporary, temporary->name) == 0);
}

/* Makes the file `path`, in the same folder. A link cannot replace a file, so that takes a name of
 * our own first. */
static int temporary_move(struct temporary *temporary, const char *path) {
    if (!temporary->has_name && link_unnamed(temporary, path) == 0)
        return 0;
    int error = give_name(temporary);
    if (error || rename(temporary->name, path) != 0)
        return error ? error : errno;
    temporary->has_name = false;
    fatal_forget(&temporary->watch);
    return 0;
}

/* Gives the file a name that even a kill leaves in place, until temporary_remove(). */
static int temporary_keep(struct temporary *temporary) {
    int error = give_name(temporary);
    fatal_forget(&temporary->watch);
    return error;
}

/* Removes the name, if there is one. The file lives until it is closed. */
static void temporary_remove(struct temporary *temporary) {
    if (temporary->has_name)
        unlink(temporary->name);
    temporary->has_name = false;
    fatal_forget(&temporary->watch);
}

int open_scratch_file(const char *folder, int *file) {
    struct temporary temporary;
    int error = temporary_open(&temporary, folder, 0600);
    if (error)
        return error;
    temporary_remove(&temporary);
    *file = temporary.file;
    return 0;
}

enum { PERMISSIONS = S_IRWXU | S_IRWXG | S_IRWXO, LARGEST_ATTRIBUTE = 64 << 10 };

static bool copy_owner(int file, const struct stat *old) {
    struct stat now;
    return fstat(file, &now) == 0 && ((now.st_uid == old->st_uid && now.st_gid == old->st_gid) ||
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
    struct stat now;
    return fchmod(file, old->st_mode & PERMISSIONS) == 0 ||
           (fstat(file, &now) == 0 && now.st_mode == old->st_mode);
}

/* Gives `file`, which only its owner can use so far, the owner, group, mode and extended attributes
 * of the file at `path`. False if it cannot have them all, as when only root could give it that
 * owner. The mode comes last: without the ACL, its group bits would be rights and not its mask. */
static bool copy_access(int file, const char *path, const struct stat *old) {
    return copy_owner(file, old) && remove_acl(file) && copy_attributes(file, path) &&
           copy_mode(file, old);
}

enum { MOST_LINKS = 40 };

static int error_if(bool failed) {
    return failed ? errno : 0;
}

/* Puts `name` in place of the last component of `path`; an absolute name replaces all of it. */
static int replace_last_component(char path[PATH_MAX], const char *name) {
    size_t kept = *name == '/' ? 0 : (size_t)(file_name_of(path) - path);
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
static int follow_links(const char *start, char path[PATH_MAX]) {
    if (!*start || snprintf(path, PATH_MAX, "%s", start) >= PATH_MAX)
        return *start ? ENAMETOOLONG : ENOENT;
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

static void find_folder(const char *path, char folder[PATH_MAX]) {
    const int size = (int)(file_name_of(path) - path);
    snprintf(folder, PATH_MAX, "%.*s", size > 0 ? size : 1, size > 0 ? path : ".");
}

/* For paths whose links have been followed. */
static bool is_same_place(const char *target, const char *other) {
    char folders[2][PATH_MAX];
    struct stat states[2];
    if (strcmp(file_name_of(target), file_name_of(other)) != 0)
        return false;
    find_folder(target, folders[0]);
    find_folder(other, folders[1]);
    return stat(folders[0], &states[0]) == 0 && stat(folders[1], &states[1]) == 0 &&
           is_same_file(&states[0], &states[1]);
}

bool would_make_same_file(const char *path, const char *other) {
    char targets[2][PATH_MAX];
    return follow_links(path, targets[0]) == 0 && follow_links(other, targets[1]) == 0 &&
           is_same_place(targets[0], targets[1]);
}

bool destinations_collide(const struct destination *one, const struct destination *other) {
    return !is_stream(one) && !is_stream(other) && is_same_place(one->target, other->target);
}

static int open_temporary(struct destination *destination, mode_t mode) {
    char folder[PATH_MAX];
    find_folder(destination->target, folder);
    int error = temporary_open(&destination->temporary, folder, mode);
    destination->file = error ? -1 : destination->temporary.file;
    return error;
}

static int open_new_file(struct destination *destination) {
    destination->kind = DESTINATION_NEW_FILE;
    return open_temporary(destination, 0666);
}

static int open_over_old_file(struct destination *destination, const struct stat *old) {
    int error = access(destination->target, W_OK) == 0 ? open_temporary(destination, 0600) : errno;
    if (error)
        return error;
    destination->kind = copy_access(destination->file, destination->target, old)
                            ? DESTINATION_REPLACEMENT
                            : DESTINATION_OVERWRITE;
    return 0;
}

int destination_open(struct destination *destination, const char *path) {
    destination->kind = DESTINATION_STANDARD_OUTPUT;
    destination->file = STDOUT_FILENO;
    destination->old_file = -1;
    destination->temporary.has_name = destination->is_changed = destination->has_backup = false;
    if (is_standard_stream(path))
        return 0;
    destination->kind = DESTINATION_STREAM;
    int error = follow_links(path, destination->target);
    if (error)
        return error;
    int descriptor = descriptor_named_by(destination->target);
    if (descriptor >= 0)
        return error_if((destination->file = dup(descriptor)) < 0);
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? open_new_file(destination) : errno;
    if (S_ISREG(old.st_mode))
        return open_over_old_file(destination, &old);
    return error_if((destination->file = open(path, O_WRONLY | O_CLOEXEC)) < 0);
}

int open_in_place(const char *path) {
    if (is_standard_stream(path))
        return dup(STDOUT_FILENO);
    char target[PATH_MAX];
    int descriptor = follow_links(path, target) == 0 ? descriptor_named_by(target) : -1;
    return descriptor >= 0 ? dup(descriptor)
                           : open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

/* EINVAL comes from a file system that has no disk to wait for. */
static int wait_for_disk(int file) {
    return error_if(fsync(file) != 0 && errno != EINVAL);
}

/* Whatever could stop the copy, such as a full disk, is best found before any file is touched. */
static int prepare_overwrite(struct destination *destination) {
    destination->old_file = open(destination->target, O_WRONLY | O_CLOEXEC);
    if (destination->old_file < 0)
        return errno;
    off_t size = lseek(destination->file, 0, SEEK_END);
    if (size > 0 && fallocate(destination->old_file, FALLOC_FL_KEEP_SIZE, 0, size) != 0 &&
        errno != EOPNOTSUPP)
        return errno;
    return wait_for_disk(destination->file);
}

/* The old file may be the only copy, so a power cut must leave either it or the new one. On a
 * network file system, close() may be the first to hear of a full disk; a copy is closed, since the
 * file is still needed. */
int destination_finish(struct destination *destination) {
    if (destination->kind == DESTINATION_OVERWRITE)
        return prepare_overwrite(destination);
    if (destination->kind == DESTINATION_REPLACEMENT)
        return wait_for_disk(destination->file);
    int copy = dup(destination->file);
    return error_if(copy >= 0 && close(copy) != 0);
}

static bool is_renamed(const struct destination *destination) {
    return destination->kind == DESTINATION_NEW_FILE ||
           destination->kind == DESTINATION_REPLACEMENT;
}

/* Where there are no hard links, as on FAT, the old file is moved aside. */
int destination_back_up(struct destination *destination) {
    struct stat old;
    if (!is_renamed(destination))
        return 0;
    if (lstat(destination->target, &old) != 0)
        return error_if(errno != ENOENT);
    if (S_ISDIR(old.st_mode))
        return EISDIR;
    snprintf(destination->backup, sizeof destination->backup, "%s.old",
             destination->temporary.name);
    if (linkat(AT_FDCWD, destination->target, AT_FDCWD, destination->backup, 0) != 0) {
        if (rename(destination->target, destination->backup) != 0)
            return errno;
        destination->is_changed = true;
    }
    destination->has_backup = true;
    return 0;
}

int destination_rename(struct destination *destination) {
    if (!is_renamed(destination))
        return 0;
    int error = temporary_move(&destination->temporary, destination->target);
    destination->is_changed |= !error;
    return error;
}

int destination_restore(struct destination *destination) {
    if (!destination->is_changed)
        return 0;
    if (!destination->has_backup)
        return error_if(unlink(destination->target) != 0);
    destination->has_backup = false;
    return error_if(rename(destination->backup, destination->target) != 0);
}

static int copy_content(int from, int to) {
    enum { COPY_BUFFER = 64 << 10 };
    char buffer[COPY_BUFFER];
    const off_t size = lseek(from, 0, SEEK_END);
    for (off_t done = 0, count; done < size; done += count) {
        count = pread(from, buffer, sizeof buffer, done);
        int error = count > 0 ? write_all(to, buffer, (size_t)count) : EIO;
        if (error)
            return error;
    }
    return ftruncate(to, size) == 0 ? wait_for_disk(to) : errno;
}

/* If the copy stops, the whole result stays beside the old file. */
int destination_overwrite(struct destination *destination) {
    struct temporary *temporary = &destination->temporary;
    if (destination->kind != DESTINATION_OVERWRITE)
        return 0;
    int error = temporary_keep(temporary);
    if (!error && (error = copy_content(temporary->file, destination->old_file)))
        temporary->has_name = false;
    return error;
}

void destination_close(struct destination *destination) {
    if (destination->kind != DESTINATION_STANDARD_OUTPUT)
        close(destination->file);
    if (destination->old_file >= 0)
        close(destination->old_file);
    if (destination->has_backup)
        unlink(destination->backup);
    temporary_remove(&destination->temporary);
}
