/* What the files for Windows share. */
#ifndef SYSTEM_WINDOWS_CALLS_H
#define SYSTEM_WINDOWS_CALLS_H

#include "system/files.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* The errno value that is nearest to GetLastError(). */
int last_error(void);

HANDLE handle_of(int file);

/* A name as the wide calls take it: absolute, and marked as long if it is. One that is too long, or
 * is not UTF-8, becomes empty, which every call refuses. */
struct wide_path {
    wchar_t text[PATH_SIZE];
};

struct wide_path widen_path(const char *path);

/* Of UTF-8, for a unit of UTF-16. */
enum { MOST_BYTES_PER_UNIT = 3 };

/* Writes `text` as UTF-8, with its NUL. False if that does not fit. */
bool narrow_text(const wchar_t *text, char *out, size_t size);

#endif
