#include "support/bits.h"
#include "support/system.h"
#include "system/files.h"
#include "system/windows/console.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

/* So that a file which we have open can be renamed and removed, as on other systems. */
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

static int error_if(bool failed) {
    return failed ? last_error() : 0;
}

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

/* Opens a file or a folder, only to ask about it. */
static HANDLE open_to_ask(const char *path) {
    return CreateFileW(widen_path(path).text, 0, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool has_attribute(const char *path, DWORD attribute) {
    const DWORD attributes = GetFileAttributesW(widen_path(path).text);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute);
}

/* NUL, CON or a named pipe. Opening one to ask about it may fail, or take the pipe's only place. */
static bool is_device_name(const char *path) {
    return wcsncmp(widen_path(path).text, L"\\\\.\\", 4) == 0;
}

/* ---- Names ---- */

const char *file_name_of(const char *path) {
    const char *name = path[0] && path[1] == ':' ? path + 2 : path;
    for (const char *end; (end = strpbrk(name, "/\\"));)
        name = end + 1;
    return name;
}

bool is_same_name(const char *name, const char *other) {
    return CompareStringOrdinal(widen_path(name).text, -1, widen_path(other).text, -1, TRUE) ==
           CSTR_EQUAL;
}

static int find_final_path(const char *path, char target[PATH_SIZE]) {
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE)
        return last_error();
    struct wide_path final;
    const DWORD length = GetFinalPathNameByHandleW(handle, final.text, PATH_SIZE, 0);
    const int error = error_if(length == 0);
    CloseHandle(handle);
    if (error)
        return error;
    return length < PATH_SIZE && narrow_text(final.text, target, PATH_SIZE) ? 0 : ENAMETOOLONG;
}

/* A link to a file that does not exist is an error here. */
int follow_links(const char *path, char target[PATH_SIZE]) {
    if (!*path || snprintf(target, PATH_SIZE, "%s", path) >= PATH_SIZE)
        return *path ? ENAMETOOLONG : ENOENT;
    const bool is_link = !is_device_name(path) && has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT);
    return is_link ? find_final_path(path, target) : 0;
}

int descriptor_named_by(const char *path) {
    (void)path;
    return -1;
}

/* Like TMPDIR elsewhere, the system's own is given without its last separator. */
const char *temporary_folder(void) {
    static char folder[PATH_SIZE];
    const wchar_t *chosen = _wgetenv(L"TMPDIR");
    if (chosen && *chosen)
        return narrow_text(chosen, folder, sizeof folder) ? folder : ".";
    wchar_t usual[MAX_PATH + 1];
    const DWORD length = GetTempPathW(MAX_PATH + 1, usual);
    if (length > sizeof "C:" && length <= MAX_PATH)
        usual[length - 1] = L'\0';
    return length > 0 && length <= MAX_PATH && narrow_text(usual, folder, sizeof folder) ? folder
                                                                                         : ".";
}

/* ---- What a file is ---- */

static int examine_handle(HANDLE handle, struct file_state *state) {
    const DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_PIPE || type == FILE_TYPE_CHAR) {
        *state = (struct file_state){.kind = type == FILE_TYPE_PIPE ? PIPE_FILE : DEVICE_FILE};
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(handle, &facts))
        return last_error();
    const FILETIME written = facts.ftLastWriteTime;
    *state = (struct file_state){
        .kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FOLDER_FILE : REGULAR_FILE,
        .size = join_halves(facts.nFileSizeHigh, facts.nFileSizeLow),
        .link_count = facts.nNumberOfLinks,
        .volume = facts.dwVolumeSerialNumber,
        .number = join_halves(facts.nFileIndexHigh, facts.nFileIndexLow),
        .modified = join_halves(written.dwHighDateTime, written.dwLowDateTime),
    };
    return 0;
}

/* Wine tells nothing of a file that a Unix shell has opened, though it can be read as a stream. */
int examine_file(int file, struct file_state *state) {
    *state = (struct file_state){.kind = OTHER_FILE};
    const int error = examine_handle(handle_of(file), state);
    return GetFileType(handle_of(file)) == FILE_TYPE_DISK ? 0 : error;
}

int examine_path(const char *path, struct file_state *state) {
    if (is_device_name(path)) {
        *state = (struct file_state){.kind = DEVICE_FILE};
        return 0;
    }
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE)
        return last_error();
    const int error = examine_handle(handle, state);
    CloseHandle(handle);
    return error;
}

int check_writable(const char *path) {
    const int file = open_to_write(path);
    return file < 0 ? errno : close_file(file);
}

bool is_terminal(int file) {
    return is_console(handle_of(file));
}

/* ---- Opening ---- */

static int fail_with(int error) {
    errno = error;
    return -1;
}

static int descriptor_of(HANDLE handle) {
    const int file = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (file >= 0)
        return file;
    CloseHandle(handle);
    return fail_with(EMFILE);
}

static int open_with(const char *path, DWORD access, DWORD creation) {
    HANDLE handle = CreateFileW(widen_path(path).text, access, SHARE_ALL, NULL, creation,
                                FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle != INVALID_HANDLE_VALUE)
        return descriptor_of(handle);
    const int error = last_error();
    return fail_with(has_attribute(path, FILE_ATTRIBUTE_DIRECTORY) ? EISDIR : error);
}

int open_to_read(const char *path) {
    return open_with(path, GENERIC_READ, OPEN_EXISTING);
}

int open_to_write(const char *path) {
    return open_with(path, GENERIC_WRITE, OPEN_EXISTING);
}

int open_emptied(const char *path) {
    return open_with(path, GENERIC_WRITE, is_device_name(path) ? OPEN_EXISTING : CREATE_ALWAYS);
}

int open_again(int file) {
    HANDLE self = GetCurrentProcess(), copy;
    if (!DuplicateHandle(self, handle_of(file), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS))
        return fail_with(last_error());
    return descriptor_of(copy);
}

int open_new(const char *path, bool is_private) {
    (void)is_private;
    return open_with(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW);
}

int open_unnamed(const char *folder, bool is_private) {
    (void)folder, (void)is_private;
    return fail_with(ENOSYS);
}

int close_file(int file) {
    return _close(file) == 0 ? 0 : errno;
}

/* ---- Reading and writing ---- */

/* A pipe or a remote file may refuse a much larger piece. */
static DWORD piece_of(size_t size) {
    return (DWORD)min_size(size, 16 << 20);
}

/* A pipe that does not block may be empty, or full, for a while. */
enum { PIPE_PAUSE_MS = 1 };

static bool read_piece(HANDLE handle, void *buffer, size_t size, DWORD *count) {
    while (!ReadFile(handle, buffer, piece_of(size), count, NULL)) {
        if (GetLastError() != ERROR_NO_DATA)
            return false;
        Sleep(PIPE_PAUSE_MS);
    }
    return true;
}

/* A pipe ends with an error. An empty read from one that is still open means only that its writer
 * wrote nothing. */
ptrdiff_t read_some(int file, void *buffer, size_t size) {
    HANDLE handle = handle_of(file);
    if (is_console(handle))
        return read_console(handle, buffer, size);
    DWORD count;
    do {
        if (!read_piece(handle, buffer, size, &count))
            return last_error() == EPIPE || GetLastError() == ERROR_HANDLE_EOF
                       ? 0
                       : fail_with(last_error());
    } while (count == 0 && size > 0 && PeekNamedPipe(handle, NULL, 0, NULL, NULL, NULL));
    return (ptrdiff_t)count;
}

int write_all(int file, const void *bytes, size_t size) {
    HANDLE handle = handle_of(file);
    if (is_console(handle))
        return write_console(handle, bytes, size);
    DWORD count;
    for (size_t done = 0; done < size; done += count) {
        if (!WriteFile(handle, (const char *)bytes + done, piece_of(size - done), &count, NULL))
            return last_error();
        if (count == 0)
            Sleep(PIPE_PAUSE_MS);
    }
    return 0;
}

bool is_at_start(int file) {
    return _telli64(file) == 0;
}

int seek_to(int file, uint64_t offset) {
    return _lseeki64(file, (int64_t)offset, SEEK_SET) < 0 ? errno : 0;
}

int cut_file(int file, uint64_t size) {
    const int error = seek_to(file, size);
    return error ? error : error_if(!SetEndOfFile(handle_of(file)));
}

/* Asking for less than the file holds would cut it. */
int reserve_room(int file, uint64_t size) {
    struct file_state state;
    int error = examine_file(file, &state);
    if (error || size <= state.size)
        return error;
    FILE_ALLOCATION_INFO room = {.AllocationSize.QuadPart = (int64_t)size};
    error = error_if(
        !SetFileInformationByHandle(handle_of(file), FileAllocationInfo, &room, sizeof room));
    return error == ENOSPC ? error : 0;
}

int wait_for_disk(int file) {
    return error_if(!FlushFileBuffers(handle_of(file)));
}

void widen_pipe(int file) {
    (void)file;
}

/* A file that has shrunk leaves zeros, and is found out by its size. */
static int read_start(int file, char *bytes, size_t size) {
    int error = seek_to(file, 0);
    ptrdiff_t count = 1;
    for (size_t done = 0; !error && count > 0 && done < size; done += (size_t)count)
        if ((count = read_some(file, bytes + done, size - done)) < 0)
            error = errno;
    seek_to(file, 0);
    return error;
}

/* A view could have no pages of ours beside it, and would keep the file from being replaced. */
const char *map_file(int file, size_t size) {
    const size_t page = pk_page_size();
    char *range = VirtualAlloc(NULL, size + 2 * page, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    const int error = range ? read_start(file, range + page, size) : ENOMEM;
    if (!error)
        return range + page;
    if (range)
        unmap_file(range + page, size);
    errno = error;
    return NULL;
}

void unmap_file(const char *bytes, size_t size) {
    (void)size;
    VirtualFree((char *)bytes - pk_page_size(), 0, MEM_RELEASE);
}

/* ---- Changing what a folder holds ---- */

int link_file(const char *path, const char *new_path) {
    return error_if(!CreateHardLinkW(widen_path(new_path).text, widen_path(path).text, NULL));
}

int link_unnamed(int file, const char *path) {
    (void)file, (void)path;
    return ENOSYS;
}

/* Windows will not replace a file that is open, as a virus scanner may have it for a moment. */
int rename_file(const char *path, const char *new_path) {
    enum { MOST_TRIES = 10, PAUSE_MS = 50 };
    for (int tries = 1;; tries++) {
        const int error = error_if(!MoveFileExW(widen_path(path).text, widen_path(new_path).text,
                                                MOVEFILE_REPLACE_EXISTING));
        if (error != EACCES || tries == MOST_TRIES)
            return error;
        Sleep(PAUSE_MS);
    }
}

int remove_file(const char *path) {
    return error_if(!DeleteFileW(widen_path(path).text));
}

static bool set_access_list(int file, PSECURITY_DESCRIPTOR security) {
    HANDLE handle = ReOpenFile(handle_of(file), READ_CONTROL | WRITE_DAC, SHARE_ALL, 0);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    const bool ok = SetKernelObjectSecurity(handle, DACL_SECURITY_INFORMATION, security);
    CloseHandle(handle);
    return ok;
}

static bool has_access_lists(int file) {
    DWORD abilities;
    return !GetVolumeInformationByHandleW(handle_of(file), NULL, 0, NULL, NULL, &abilities, NULL,
                                          0) ||
           (abilities & FILE_PERSISTENT_ACLS);
}

bool copy_access(int file, const char *path) {
    uint64_t security[(64 << 10) / sizeof(uint64_t)]; /* as large as a list can be */
    DWORD size;
    return !has_access_lists(file) ||
           (GetFileSecurityW(widen_path(path).text, DACL_SECURITY_INFORMATION, security,
                             sizeof security, &size) &&
            set_access_list(file, security));
}

/* The root of a drive gives another error than a folder that exists. */
int make_one_folder(const char *path) {
    const int error = error_if(!CreateDirectoryW(widen_path(path).text, NULL));
    return error && has_attribute(path, FILE_ATTRIBUTE_DIRECTORY) ? EEXIST : error;
}

int remove_empty_folder(const char *path) {
    return error_if(!RemoveDirectoryW(widen_path(path).text));
}

int list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user) {
    char pattern[PATH_SIZE], name[3 * MAX_PATH];
    struct file_state state = {0};
    int error = examine_path(path, &state);
    if (error || state.kind != FOLDER_FILE)
        return error ? error : ENOTDIR;
    if (snprintf(pattern, sizeof pattern, "%s\\*", path) >= PATH_SIZE)
        return ENAMETOOLONG;
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(widen_path(pattern).text, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return error_if(GetLastError() != ERROR_FILE_NOT_FOUND);
    bool goes_on;
    do {
        narrow_text(entry.cFileName, name, sizeof name);
        goes_on = is_dot_or_dots(name) || visit(user, name);
    } while (goes_on && FindNextFileW(listing, &entry));
    error = error_if(goes_on && GetLastError() != ERROR_NO_MORE_FILES);
    FindClose(listing);
    return error;
}
