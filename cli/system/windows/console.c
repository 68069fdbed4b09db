#include "system/windows/console.h"

#include "support/bits.h"

#include <errno.h>

enum { PIECE = 4096, CTRL_Z = 0x1a };

bool is_console(HANDLE handle) {
    DWORD mode;
    return GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mode);
}

/* Ctrl-C ends a read with nothing, which must not pass for the end of the input. */
static bool read_units(HANDLE console, wchar_t *units, size_t most, DWORD *count) {
    bool ok;
    do {
        *count = 0;
        SetLastError(0);
        ok = ReadConsoleW(console, units, (DWORD)most, count, NULL);
    } while (*count == 0 && GetLastError() == ERROR_OPERATION_ABORTED);
    return ok;
}

ptrdiff_t read_console(HANDLE console, char *buffer, size_t size) {
    wchar_t units[PIECE];
    DWORD count, more = 0;
    if (!read_units(console, units, min_size(size / MOST_BYTES_PER_UNIT, PIECE) - 1, &count) ||
        (count > 0 && IS_HIGH_SURROGATE(units[count - 1]) &&
         !read_units(console, units + count, 1, &more))) {
        errno = last_error();
        return -1;
    }
    if (count == 0 || units[0] == CTRL_Z)
        return 0;
    return WideCharToMultiByte(CP_UTF8, 0, units, (int)(count + more), buffer,
                               (int)min_size(size, INT_MAX), NULL, NULL);
}

/* The size without a last character that is not whole yet. */
static size_t whole_characters(const char *bytes, size_t size) {
    for (size_t tail = 1; tail <= min_size(size, 3); tail++) {
        const uint8_t byte = (uint8_t)bytes[size - tail];
        const size_t length = byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2;
        if (byte >= 0xc0)
            return length > tail ? size - tail : size;
    }
    return size;
}

static int write_characters(HANDLE console, const char *bytes, size_t size) {
    wchar_t units[PIECE];
    const DWORD total = (DWORD)MultiByteToWideChar(CP_UTF8, 0, bytes, (int)size, units, PIECE);
    for (DWORD done = 0, count; done < total; done += count)
        if (!WriteConsoleW(console, units + done, total - done, &count, NULL))
            return last_error();
    return 0;
}

/* A write may end within a character, whose start then waits for the next. */
int write_console(HANDLE console, const char *bytes, size_t size) {
    static SRWLOCK lock = SRWLOCK_INIT;
    static char waiting[PIECE];
    static size_t held;
    int error = 0;
    AcquireSRWLockExclusive(&lock);
    for (size_t done = 0, part; done < size && !error; done += part) {
        part = min_size(size - done, PIECE - held);
        memcpy(waiting + held, bytes + done, part);
        const size_t whole = whole_characters(waiting, held + part);
        error = write_characters(console, waiting, whole);
        held = held + part - whole;
        memmove(waiting, waiting + whole, held);
    }
    ReleaseSRWLockExclusive(&lock);
    return error;
}
