#include "problems/testing/system/windows/warden.h"

#include "problems/testing/system/windows/launch.h"
#include "support/bits.h"
#include "support/system.h"

#include <stdlib.h>

enum { PIPE_BYTES = 1 << 20 };

struct run {
    const struct run_request *request;
    HANDLE job, process;
    HANDLE errors; /* our end of a pipe */
    double started_at, clock_seconds;
    struct run_result result;
};

/* ---- Starting a command ---- */

static void close_handle(HANDLE handle) {
    if (handle)
        CloseHandle(handle);
}

static bool make_job(struct run *run) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    run->job = CreateJobObjectW(NULL, NULL);
    return run->job && SetInformationJobObject(run->job, JobObjectExtendedLimitInformation, &limits,
                                               sizeof limits);
}

static bool open_stream(const char *path, DWORD access, DWORD creation, HANDLE *stream) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, .bInheritHandle = TRUE};
    HANDLE file = CreateFileW(widen_path(path).text, access,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                              creation, FILE_ATTRIBUTE_TEMPORARY, NULL);
    *stream = file == INVALID_HANDLE_VALUE ? NULL : file;
    return *stream != NULL;
}

static bool open_streams(struct run *run, HANDLE streams[STREAMS]) {
    const struct run_request *request = run->request;
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, .bInheritHandle = TRUE};
    if (!CreatePipe(&run->errors, &streams[ERROR_STREAM], &inherited, PIPE_BYTES) ||
        !open_stream(request->input.text, GENERIC_READ, OPEN_EXISTING, &streams[INPUT_STREAM]))
        return false;
    if (*request->output.text)
        return open_stream(request->output.text, GENERIC_WRITE, CREATE_ALWAYS,
                           &streams[OUTPUT_STREAM]);
    return DuplicateHandle(GetCurrentProcess(), streams[ERROR_STREAM], GetCurrentProcess(),
                           &streams[OUTPUT_STREAM], 0, TRUE, DUPLICATE_SAME_ACCESS);
}

/* One student's damaged program, or one that a virus scanner has barred, must not stop a class. */
static bool is_fault_of_program(DWORD error) {
    enum { HAS_VIRUS = 225, VIRUS_WAS_DELETED = 226, NEEDS_ELEVATION = 740 }; /* not in MinGW */
    return error == ERROR_BAD_EXE_FORMAT || error == ERROR_EXE_MACHINE_TYPE_MISMATCH ||
           error == ERROR_BAD_FORMAT || error == ERROR_FILE_NOT_FOUND ||
           error == ERROR_ACCESS_DENIED || error == NEEDS_ELEVATION || error == HAS_VIRUS ||
           error == VIRUS_WAS_DELETED || error == ERROR_SXS_CANT_GEN_ACTCTX;
}

static bool start(struct run *run) {
    HANDLE streams[STREAMS] = {0};
    const bool is_ready = make_job(run) && open_streams(run, streams);
    const DWORD error =
        is_ready ? launch(run->request, streams, run->job, &run->process) : GetLastError();
    for (size_t i = 0; i < STREAMS; i++)
        close_handle(streams[i]);
    run->started_at = pk_clock_seconds();
    run->result.end = is_ready && is_fault_of_program(error) ? RUN_CRASHED : RUN_NOT_STARTED;
    run->result.code = (int)error;
    return is_ready && error == 0;
}

/* ---- Watching it ---- */

/* Takes what the pipe holds, without waiting. Returns whether there was any. */
static bool take_errors(struct run *run) {
    DWORD held = 0;
    if (!PeekNamedPipe(run->errors, NULL, 0, NULL, &held, NULL))
        return false;
    char bytes[16 << 10];
    for (DWORD left = held, count;
         left > 0 &&
         ReadFile(run->errors, bytes, (DWORD)min_size(left, sizeof bytes), &count, NULL);
         left -= count)
        keep_errors(&run->result, bytes, count);
    return held > 0;
}

static JOBOBJECT_BASIC_ACCOUNTING_INFORMATION accounts_of(HANDLE job) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION accounts = {0};
    QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &accounts, sizeof accounts,
                              NULL);
    return accounts;
}

/* Every process has memory. So a job that shows none, as under Wine, is not being counted. */
static void measure(struct run *run) {
    enum { TICKS_IN_SECOND = 10000000 };
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION use = {0};
    QueryInformationJobObject(run->job, JobObjectExtendedLimitInformation, &use, sizeof use, NULL);
    const JOBOBJECT_BASIC_ACCOUNTING_INFORMATION accounts = accounts_of(run->job);
    const int64_t ticks = accounts.TotalUserTime.QuadPart + accounts.TotalKernelTime.QuadPart;
    const bool has_memory = use.PeakJobMemoryUsed > 0;
    run->result.megabytes = has_memory ? (double)use.PeakJobMemoryUsed / (1 << 20) : NAN;
    run->result.seconds = has_memory || ticks > 0 ? (double)ticks / TICKS_IN_SECOND : NAN;
}

/* Until the command ends, passes a limit, or is stopped. */
static void watch(struct run *run, HANDLE stop) {
    const HANDLE ends[] = {run->process, stop};
    do {
        const DWORD patience = take_errors(run) ? 0 : MILLISECONDS_IN_TICK;
        if (WaitForMultipleObjects(COUNT_OF(ends), ends, FALSE, patience) != WAIT_TIMEOUT)
            return;
        run->clock_seconds = pk_clock_seconds() - run->started_at;
        measure(run);
    } while (check_limits(run->request, &run->result, run->clock_seconds) == RUN_EXITED);
}

/* They take a moment to go, and until then they hold their files. */
static void end_all(struct run *run) {
    enum { MOST_SECONDS = 5 };
    const double deadline = pk_clock_seconds() + MOST_SECONDS;
    TerminateJobObject(run->job, EXIT_FAILURE);
    WaitForSingleObject(run->process, MOST_SECONDS * 1000);
    while (accounts_of(run->job).ActiveProcesses > 0 && pk_clock_seconds() < deadline)
        Sleep(1);
}

/* An exception ends a process with its own code, which is a warning's or an error's. `return -1`
 * and its neighbours lie above them all. */
static bool is_exception(DWORD status) {
    return status >= 0x80000000 && status < 0xff000000;
}

static void conclude(struct run *run) {
    DWORD status = EXIT_FAILURE;
    GetExitCodeProcess(run->process, &status);
    take_errors(run);
    finish_errors(&run->result);
    measure(run);
    run->result.code = (int)status;
    run->result.end = check_limits(run->request, &run->result, run->clock_seconds);
    if (run->result.end == RUN_EXITED && is_exception(status))
        run->result.end = RUN_CRASHED;
}

struct run_result run_command(const struct run_request *request, HANDLE stop) {
    struct run run = {request, .result = {.seconds = NAN, .megabytes = NAN}};
    if (start(&run)) {
        watch(&run, stop);
        end_all(&run);
        conclude(&run);
    }
    close_handle(run.process);
    close_handle(run.errors);
    close_handle(run.job);
    return run.result;
}
