/* What the name of a file says. */
#ifndef IO_PATHS_H
#define IO_PATHS_H

#include <stdbool.h>
#include <string.h>

static inline bool is_standard_stream(const char *path) {
    return !path || strcmp(path, "-") == 0;
}

#endif
