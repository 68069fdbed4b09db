#include "system/windows/calls.h"

#include <errno.h>
#include <io.h>
#include <wchar.h>

int last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_PARAMETER:
        return EINVAL;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    default:
        return EIO;
    }
}

HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file); // NOLINT(performance-no-int-to-ptr)
}

/* Without a mark, a path must leave room within MAX_PATH for a short name in it. */
struct wide_path widen_path(const char *path) {
    enum { LONGEST_UNMARKED = MAX_PATH - 13, ROOM = PATH_SIZE - sizeof "\\\\?\\UNC" };
    struct wide_path given, full;
    DWORD length = 0;
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text, PATH_SIZE))
        length = GetFullPathNameW(given.text, ROOM, full.text, NULL);
    if (length == 0 || length >= ROOM)
        return (struct wide_path){L""};
    const bool is_remote = full.text[0] == L'\\';
    if (length <= LONGEST_UNMARKED || (is_remote && wcschr(L"?.", full.text[2])))
        return full;
    wcscat(wcscpy(given.text, is_remote ? L"\\\\?\\UNC" : L"\\\\?\\"), full.text + is_remote);
    return given;
}

bool narrow_text(const wchar_t *text, char *out, size_t size) {
    return WideCharToMultiByte(CP_UTF8, 0, text, -1, out, (int)size, NULL, NULL) > 0;
}
