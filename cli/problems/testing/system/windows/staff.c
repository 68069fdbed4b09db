/* The wardens' threads, and their folder. */
#include "io/report.h"
#include "problems/testing/system/processes.h"
#include "problems/testing/system/windows/warden.h"
#include "support/parallel.h"
#include "support/system.h"
#include "system/program.h"

#include <inttypes.h>
#include <wchar.h>

_Static_assert(PK_MAX_THREADS <= MAXIMUM_WAIT_OBJECTS, "one wait must cover all wardens");

struct warden {
    HANDLE thread; /* NULL while it is idle */
    const struct run_request *request;
    struct run_result result;
};

/* On Ctrl-C, another thread dismisses the wardens while the main one goes on. The lock is for that.
 */
static struct {
    SRWLOCK lock;
    HANDLE stop;        /* an event */
    const char *folder; /* NULL once they are dismissed */
    struct warden wardens[PK_MAX_THREADS];
    size_t count;
} staff;

/* ---- Removing a tree ---- */

enum { LONGEST_WIDE_PATH = 32767 };

static bool remove_wide_tree(wchar_t *path);

/* Uses the room after the path, and leaves the path as it was. */
static void empty_folder(wchar_t *path) {
    WIN32_FIND_DATAW entry;
    const size_t size = wcslen(path);
    if (size + 1 + MAX_PATH > LONGEST_WIDE_PATH)
        return;
    wcscpy(path + size, L"\\*");
    HANDLE listing = FindFirstFileW(path, &entry);
    if (listing != INVALID_HANDLE_VALUE) {
        do {
            wcscpy(path + size + 1, entry.cFileName);
            if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
                remove_wide_tree(path);
        } while (FindNextFileW(listing, &entry));
        FindClose(listing);
    }
    path[size] = L'\0';
}

static bool remove_wide_tree(wchar_t *path) {
    const DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_PATH_NOT_FOUND;
    if (attributes & FILE_ATTRIBUTE_READONLY)
        SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL);
    if (!(attributes & FILE_ATTRIBUTE_DIRECTORY))
        return DeleteFileW(path);
    if (!(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        empty_folder(path);
    return RemoveDirectoryW(path);
}

/* A virus scanner may hold a new file for a moment. */
void remove_tree(const char *path) {
    enum { TRIES = 100 };
    wchar_t wide[LONGEST_WIDE_PATH];
    wcscpy(wide, widen_path(path).text);
    for (size_t i = 0; i < TRIES && !remove_wide_tree(wide); i++)
        Sleep(MILLISECONDS_IN_TICK);
}

/* ---- Hiring and dismissing ---- */

static bool fail_to_start(DWORD error) {
    return fail("cannot start a process: Windows error %lu", error);
}

bool hire_wardens(size_t count, struct path *folder) {
    /* Commands inherit this. Without it, a crash or a missing DLL opens a window and waits. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    staff.count = count;
    staff.stop = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (!staff.stop)
        return fail_to_start(GetLastError());
    *folder = absolute_path(
        format_path("%s/permkit-%08" PRIx32, temporary_folder(), (uint32_t)pk_fresh_seed()).text);
    const int error = make_one_folder(folder->text);
    if (error)
        return fail("cannot make a folder in %s: %s", show_path(temporary_folder()).text,
                    strerror(error));
    staff.folder = folder->text;
    return true;
}

/* A test that we have open may keep its name until we end, and so keep its folder too. */
static bool remove_outside(void *unused, const char *name) {
    (void)unused;
    const struct path inside = format_path("%s/%s", staff.folder, name);
    const struct path outside = format_path("%s-%s", staff.folder, name);
    if (!is_folder(inside.text) && rename_file(inside.text, outside.text) == 0)
        remove_tree(outside.text);
    return true;
}

void dismiss_wardens(void) {
    AcquireSRWLockExclusive(&staff.lock);
    if (staff.folder) {
        SetEvent(staff.stop);
        for (size_t i = 0; i < staff.count; i++)
            if (staff.wardens[i].thread)
                WaitForSingleObject(staff.wardens[i].thread, INFINITE);
        list_folder(staff.folder, remove_outside, NULL);
        remove_tree(staff.folder);
        staff.folder = NULL;
    }
    ReleaseSRWLockExclusive(&staff.lock);
}

/* ---- Running ---- */

/* Once the wardens are dismissed, permkit is about to end. It must give no verdict meanwhile. */
static void lock_staff(void) {
    AcquireSRWLockExclusive(&staff.lock);
    if (!staff.folder)
        wait_for_the_end();
}

static DWORD WINAPI be_warden(void *argument) {
    struct warden *warden = argument;
    warden->result = run_command(warden->request, staff.stop);
    return 0;
}

bool start_run(size_t number, const struct run_request *request) {
    struct warden *warden = &staff.wardens[number];
    lock_staff();
    warden->request = request;
    warden->thread = CreateThread(NULL, 0, be_warden, warden, 0, NULL);
    const DWORD error = GetLastError();
    ReleaseSRWLockExclusive(&staff.lock);
    return warden->thread || fail_to_start(error);
}

bool await_run(size_t *number, struct run_result *result) {
    HANDLE threads[PK_MAX_THREADS] = {0};
    size_t numbers[PK_MAX_THREADS];
    DWORD busy = 0;
    for (size_t i = 0; i < staff.count; i++) {
        threads[busy] = staff.wardens[i].thread;
        numbers[busy] = i;
        busy += threads[busy] != NULL;
    }
    const DWORD ended = WaitForMultipleObjects(busy, threads, FALSE, INFINITE) - WAIT_OBJECT_0;
    if (ended >= busy)
        return fail_to_start(GetLastError());
    *number = numbers[ended];
    struct warden *warden = &staff.wardens[*number];
    lock_staff();
    CloseHandle(warden->thread);
    warden->thread = NULL;
    ReleaseSRWLockExclusive(&staff.lock);
    *result = warden->result;
    return result->end != RUN_NOT_STARTED || fail_to_start((DWORD)result->code);
}
