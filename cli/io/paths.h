/* Which file a path means. */
#ifndef IO_PATHS_H
#define IO_PATHS_H

#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

static inline bool is_standard_stream(const char *path) {
    return !path || strcmp(path, "-") == 0;
}

static inline bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif
