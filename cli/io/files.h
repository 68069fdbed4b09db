/* Which file a path means, and how to read and write one that is open. */
#ifndef IO_FILES_H
#define IO_FILES_H

#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/types.h>

static inline bool is_standard_stream(const char *path) {
    return !path || strcmp(path, "-") == 0;
}

static inline bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Long enough that one which is cut short is refused as too long. */
struct path {
    char text[PATH_MAX + 1];
};

__attribute__((format(printf, 1, 2))) struct path format_path(const char *format, ...);

/* The two names that every folder lists. */
static inline bool is_dot_or_dots(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* The last part of a path. */
const char *file_name_of(const char *path);

/* Makes a folder, and any above it, unless it is there. Returns 0, or the errno value. */
int make_folder(const char *path);

/* As read(), but waits through interruptions. Returns the bytes read, 0 at the end, or -1 with
 * errno set. */
ssize_t read_some(int descriptor, void *buffer, size_t size);

/* Returns 0, or the errno value. */
int write_all(int descriptor, const void *bytes, size_t size);

#endif
