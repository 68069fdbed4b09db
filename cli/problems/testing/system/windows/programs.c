#include "io/report.h"
#include "problems/testing/system/processes.h"
#include "support/bits.h"
#include "system/windows/calls.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

const struct conventions conventions = {
    .c = {{.name = "gcc"}, {.name = "clang"}, {.name = "cc"}},
    .cpp = {{.name = "g++"}, {.name = "clang++"}, {.name = "c++"}},
    .python = {{"py", "-3"}, {.name = "python"}, {.name = "python3"}},
    .built_program = "solution.exe",
    .null_device = "NUL",
    .ends_lines_with_crlf = true,
};

/* ---- Finding programs ---- */

static const char *const program_extensions[] = {".exe", ".com", ".bat", ".cmd"};

/* Empty if it does not fit. */
static struct path narrow_path(const wchar_t *text) {
    struct path path;
    return narrow_text(text, path.text, sizeof path.text) ? path : (struct path){""};
}

struct path read_variable(const char *name) {
    wchar_t wide_name[MAX_PATH];
    MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, MAX_PATH);
    const wchar_t *value = _wgetenv(wide_name);
    return narrow_path(value ? value : L"");
}

struct path absolute_path(const char *path) {
    return narrow_path(widen_path(path).text);
}

bool can_be_run(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(program_extensions); i++)
        if (_stricmp(extension, program_extensions[i]) == 0) {
            const DWORD attributes = GetFileAttributesW(widen_path(path).text);
            return attributes != INVALID_FILE_ATTRIBUTES &&
                   !(attributes & FILE_ATTRIBUTE_DIRECTORY);
        }
    return false;
}

bool is_program(const char *path) {
    return can_be_run(path);
}

static bool matches_any_file(const char *pattern) {
    HANDLE listing = FindFirstFileW(widen_path(pattern).text, &(WIN32_FIND_DATAW){0});
    return listing != INVALID_HANDLE_VALUE && FindClose(listing);
}

/* Windows comes with a python.exe in WindowsApps that only offers the Store. A Python that has come
 * from there takes its place, and has a folder beside it. */
static bool is_store_stub(const char *path) {
    static const char folder[] = "\\WindowsApps\\";
    const char *name = file_name_of(path);
    const size_t size = (size_t)(name - path);
    return _strnicmp(name, "python", strlen("python")) == 0 && size >= strlen(folder) &&
           _strnicmp(name - strlen(folder), folder, strlen(folder)) == 0 &&
           !matches_any_file(format_path("%.*sPythonSoftwareFoundation.*", (int)size, path).text);
}

static bool find_with_any_extension(const char *stem, struct path *path) {
    *path = absolute_path(stem);
    for (size_t i = 0; i < COUNT_OF(program_extensions) && !can_be_run(path->text); i++)
        *path = absolute_path(format_path("%s%s", stem, program_extensions[i]).text);
    return can_be_run(path->text) && !is_store_stub(path->text);
}

/* Unlike cmd, not in the current folder, which may hold a student's gcc.exe. */
bool find_program(pk_string name, struct path *path) {
    if (has_byte(name, '/') || has_byte(name, '\\'))
        return find_with_any_extension(format_path("%.*s", (int)name.size, name.data).text, path);
    for (const wchar_t *next = _wgetenv(L"PATH"); next && *next; next += *next == L';') {
        const size_t size = wcscspn(next, L";");
        struct wide_path wide = {L""};
        wmemcpy(wide.text, next, min_size(size, PATH_SIZE - 1));
        const struct path entry = narrow_path(wide.text);
        const pk_string folder = without_quotes(string_of(entry.text));
        const struct path stem =
            format_path("%.*s\\%.*s", (int)folder.size, folder.data, (int)name.size, name.data);
        if (folder.size > 0 && find_with_any_extension(stem.text, path))
            return true;
        next += size;
    }
    return false;
}

/* ---- The stack ---- */

static bool read_at(FILE *file, long offset, void *bytes, size_t size) {
    return fseek(file, offset, SEEK_SET) == 0 && fread(bytes, size, 1, file) == 1;
}

/* The field has one place in programs of 32 and of 64 bits, and its low half comes first. */
static bool write_stack_size(FILE *file, uint64_t megabytes) {
    enum { LARGEST_FOR_32_BITS = 512, LARGEST = 2047 };
    IMAGE_DOS_HEADER start;
    IMAGE_NT_HEADERS32 headers;
    if (!read_at(file, 0, &start, sizeof start) || start.e_magic != IMAGE_DOS_SIGNATURE ||
        !read_at(file, start.e_lfanew, &headers, sizeof headers) ||
        headers.Signature != IMAGE_NT_SIGNATURE)
        return true;
    const size_t largest = headers.OptionalHeader.Magic == IMAGE_NT_OPTIONAL_HDR32_MAGIC
                               ? LARGEST_FOR_32_BITS
                               : LARGEST;
    headers.OptionalHeader.SizeOfStackReserve = (DWORD)min_size((size_t)megabytes, largest) << 20;
    return fseek(file, start.e_lfanew, SEEK_SET) == 0 &&
           fwrite(&headers, sizeof headers, 1, file) == 1;
}

/* Each linker has an option of its own for this, but all write the same header. A program that is
 * missing or damaged is left to fail when it is run. */
bool allow_stack(const char *program, uint64_t megabytes) {
    FILE *file = _wfopen(widen_path(program).text, L"r+b");
    bool ok = file ? write_stack_size(file, megabytes) : errno == ENOENT;
    ok &= !file || fclose(file) == 0;
    return ok || fail("%s: cannot write: %s", show_path(program).text, strerror(errno));
}

/* ---- Crashes ---- */

static const char *name_of_exception(DWORD code) {
    static const struct {
        DWORD code;
        const char *name;
    } names[] = {
        {STATUS_ACCESS_VIOLATION, "access violation"},
        {STATUS_STACK_OVERFLOW, "stack overflow"},
        {STATUS_INTEGER_DIVIDE_BY_ZERO, "division by zero"},
        {STATUS_FLOAT_DIVIDE_BY_ZERO, "division by zero"},
        {STATUS_INTEGER_OVERFLOW, "integer overflow"},
        {STATUS_ILLEGAL_INSTRUCTION, "illegal instruction"},
        {STATUS_BREAKPOINT, "breakpoint"},
        {STATUS_NO_MEMORY, "no memory"},
        {STATUS_HEAP_CORRUPTION, "damaged heap"},
        {STATUS_STACK_BUFFER_OVERRUN, "aborted, or a buffer overrun"},
        {STATUS_DLL_NOT_FOUND, "a DLL was not found"},
        {STATUS_ENTRYPOINT_NOT_FOUND, "a DLL is of the wrong version"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].code == code)
            return names[i].name;
    return NULL;
}

/* An exception's code has its top bit set. Any other is why the program would not start. */
struct phrase describe_crash(int code) {
    const char *name = name_of_exception((DWORD)code);
    struct phrase words = {""};
    if (code >= 0)
        phrase_add(&words, "Windows would not start it (error %d)", code);
    else
        phrase_add(&words, "it was ended by exception 0x%08X", (unsigned)code);
    if (name)
        phrase_add(&words, " (%s)", name);
    return words;
}
