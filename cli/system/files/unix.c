#include "system/files/unix.h"

#include "support/bits.h"
#include "support/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* ---- Names ---- */

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool is_same_name(const char *name, const char *other) {
#ifdef __APPLE__
    return strcasecmp(name, other) == 0;
#else
    return strcmp(name, other) == 0;
#endif
}

/* Puts `name` in place of the last component of `path`; an absolute name replaces all of it. */
static int replace_last_component(char path[PATH_SIZE], const char *name) {
    size_t kept = *name == '/' ? 0 : (size_t)(file_name_of(path) - path);
    int length = snprintf(path + kept, PATH_SIZE - kept, "%s", name);
    return kept + (size_t)length < PATH_SIZE ? 0 : ENAMETOOLONG;
}

int descriptor_named_by(const char *path) {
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
int follow_links(const char *path, char target[PATH_SIZE]) {
    enum { MOST_LINKS = 40 };
    if (!*path || snprintf(target, PATH_SIZE, "%s", path) >= PATH_SIZE)
        return *path ? ENAMETOOLONG : ENOENT;
    for (size_t hops = 0; hops < MOST_LINKS; hops++) {
        char link[PATH_SIZE];
        ssize_t length =
            descriptor_named_by(target) < 0 ? readlink(target, link, sizeof link - 1) : -1;
        if (length < 0)
            return 0;
        link[length] = '\0';
        int error = replace_last_component(target, link);
        if (error)
            return error;
    }
    return ELOOP;
}

const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

/* ---- What a file is ---- */

static enum file_kind kind_of(mode_t mode) {
    if (S_ISREG(mode))
        return REGULAR_FILE;
    if (S_ISDIR(mode))
        return FOLDER_FILE;
    if (S_ISFIFO(mode))
        return PIPE_FILE;
    return S_ISCHR(mode) ? DEVICE_FILE : OTHER_FILE;
}

static uint64_t nanoseconds_of(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static struct file_state state_of(const struct stat *status) {
    return (struct file_state){
        .kind = kind_of(status->st_mode),
        .size = (uint64_t)status->st_size,
        .link_count = status->st_nlink,
        .volume = (uint64_t)status->st_dev,
        .number = status->st_ino,
        .modified = nanoseconds_of(status->st_mtim),
        .changed = nanoseconds_of(status->st_ctim),
    };
}

int examine_file(int file, struct file_state *state) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return errno;
    *state = state_of(&status);
    return 0;
}

int examine_path(const char *path, struct file_state *state) {
    struct stat status;
    if (stat(path, &status) != 0)
        return errno;
    *state = state_of(&status);
    return 0;
}

int check_writable(const char *path) {
    return error_if(access(path, W_OK) != 0);
}

bool is_terminal(int file) {
    return isatty(file);
}

/* ---- Opening ---- */

int open_to_read(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC);
}

int open_to_write(const char *path) {
    return open(path, O_WRONLY | O_CLOEXEC);
}

int open_emptied(const char *path) {
    return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, new_mode(false));
}

int open_again(int file) {
    return fcntl(file, F_DUPFD_CLOEXEC, 0);
}

int open_new(const char *path, bool is_private) {
    return open(path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, new_mode(is_private));
}

int close_file(int file) {
    return error_if(close(file) != 0);
}

/* ---- Reading and writing ---- */

/* Another process may have left a shared pipe non-blocking; then we wait for it ourselves. */
static bool worth_retrying(int file, short event) {
    if (errno == EAGAIN)
        return poll(&(struct pollfd){.fd = file, .events = event}, 1, -1) >= 0 || errno == EINTR;
    return errno == EINTR;
}

/* macOS refuses to move more than INT_MAX bytes at once. */
ptrdiff_t read_some(int file, void *buffer, size_t size) {
    for (;;) {
        ssize_t count = read(file, buffer, min_size(size, INT_MAX));
        if (count >= 0 || !worth_retrying(file, POLLIN))
            return count;
    }
}

int write_all(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, (const char *)bytes + done, min_size(size - done, INT_MAX));
        if (count >= 0)
            done += (size_t)count;
        else if (!worth_retrying(file, POLLOUT))
            return errno;
    }
    return 0;
}

bool is_at_start(int file) {
    return lseek(file, 0, SEEK_CUR) == 0;
}

int seek_to(int file, uint64_t offset) {
    return error_if(lseek(file, (off_t)offset, SEEK_SET) < 0);
}

int cut_file(int file, uint64_t size) {
    return error_if(ftruncate(file, (off_t)size) != 0);
}

/* EINVAL comes from a file system that has no disk to wait for. */
int wait_for_disk(int file) {
#ifdef __APPLE__
    /* There, fsync() leaves the data in the drive's own cache. Not every file system has this. */
    if (fcntl(file, F_FULLFSYNC) == 0)
        return 0;
#endif
    return error_if(fsync(file) != 0 && errno != EINVAL);
}

static size_t padded_size(size_t size) {
    return round_up(size, pk_page_size()) + 2 * pk_page_size();
}

/* WebAssembly has no pages to map, so there the file is copied. */
static bool place_file(int file, char *bytes, size_t size) {
#ifdef __EMSCRIPTEN__
    return pread(file, bytes, size, 0) == (ssize_t)size;
#else
    return mmap(bytes, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) != MAP_FAILED;
#endif
}

/* The file goes into the middle of a range of zeros, which supplies the padding. */
const char *map_file(int file, size_t size) {
    char *range = mmap(NULL, padded_size(size), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (range == MAP_FAILED)
        return NULL;
    char *bytes = range + pk_page_size();
    if (place_file(file, bytes, size))
        return bytes;
    const int cause = errno;
    unmap_file(bytes, size);
    errno = cause;
    return NULL;
}

void unmap_file(const char *bytes, size_t size) {
    munmap((char *)bytes - pk_page_size(), padded_size(size));
}

/* ---- Changing what a folder holds ---- */

int link_file(const char *path, const char *new_path) {
    return error_if(linkat(AT_FDCWD, path, AT_FDCWD, new_path, 0) != 0);
}

int rename_file(const char *path, const char *new_path) {
    return error_if(rename(path, new_path) != 0);
}

int remove_file(const char *path) {
    return error_if(unlink(path) != 0);
}

static bool copy_owner(int file, const struct stat *old) {
    struct stat now;
    return fstat(file, &now) == 0 && ((now.st_uid == old->st_uid && now.st_gid == old->st_gid) ||
                                      fchown(file, old->st_uid, old->st_gid) == 0);
}

/* On FAT the call fails, and every file has the same mode anyway. */
static bool copy_mode(int file, const struct stat *old) {
    struct stat now;
    return fchmod(file, old->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)) == 0 ||
           (fstat(file, &now) == 0 && now.st_mode == old->st_mode);
}

/* The mode comes last: without the ACL, its group bits would be rights and not its mask. */
bool copy_access(int file, const char *path) {
    struct stat old;
    return stat(path, &old) == 0 && copy_owner(file, &old) && copy_attributes(file, path) &&
           copy_mode(file, &old);
}

int make_one_folder(const char *path) {
    return error_if(mkdir(path, 0777) != 0);
}

int remove_empty_folder(const char *path) {
    return error_if(rmdir(path) != 0);
}

int list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user) {
    DIR *listing = opendir(path);
    if (!listing)
        return errno;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(listing);
    } while (entry && (is_dot_or_dots(entry->d_name) || visit(user, entry->d_name)));
    const int error = error_if(!entry);
    closedir(listing);
    return error;
}
