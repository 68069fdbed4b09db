/* Paths and files, in the ways that are the same on every system. */
#ifndef IO_FILES_H
#define IO_FILES_H

#include "io/printf_like.h"
#include "system/files.h"

#include <string.h>

static inline bool is_standard_stream(const char *path) {
    return !path || strcmp(path, "-") == 0;
}

static inline bool is_same_file(const struct file_state *a, const struct file_state *b) {
    return a->volume == b->volume && a->number == b->number && a->number != 0;
}

/* Long enough that one which is cut short is refused as too long. */
struct path {
    char text[PATH_SIZE + 1];
};

PRINTF_LIKE(1) struct path format_path(const char *format, ...);

bool is_folder(const char *path);

/* Makes a folder, and any above it, unless it is there. Returns 0, or the errno value. */
int make_folder(const char *path);

enum { LONGEST_ERROR = 16 << 10 };

/* In place of fprintf(stderr), which would garble UTF-8 on the console of Windows. */
PRINTF_LIKE(1) void print_to_stderr(const char *format, ...);

#endif
