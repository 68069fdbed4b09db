#include "problems/testing/warden.h"

#include "problems/testing/processes.h"
#include "support/bits.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS_IN_TICK = 10000000 };

double seconds_by_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool receive_whole(int socket, void *message, size_t size) {
    for (ssize_t count; size > 0; size -= (size_t)count, message = (char *)message + count)
        if ((count = read_some(socket, message, size)) <= 0)
            return false;
    return true;
}

bool send_whole(int socket, const void *message, size_t size) {
    for (ssize_t count; size > 0; size -= (size_t)count, message = (const char *)message + count)
        if ((count = send(socket, message, size, MSG_NOSIGNAL)) < 0)
            return false;
    return true;
}

/* ---- Starting a command ---- */

/* The C libraries differ on whether `resource` has a sign, and this type fits both. */
static void set_limit(uint8_t resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0)
        setrlimit(resource, &(struct rlimit){value < limit.rlim_max ? value : limit.rlim_max,
                                             limit.rlim_max});
}

static _Noreturn void become_command(const struct run_request *request, const int streams[3]) {
    enum { EXIT_CANNOT_RUN = 127 };
    setpgid(0, 0);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(streams[stream], stream);
    set_limit(RLIMIT_STACK, (rlim_t)request->limits.megabytes << 20);
    set_limit(RLIMIT_FSIZE, request->limits.file_bytes + 1);
    set_limit(RLIMIT_CORE, 0);
    const struct shell_command *command = &request->command;
    if (chdir(request->folder.text) == 0 && setenv("TMPDIR", request->folder.text, true) == 0)
        execl("/bin/sh", "sh", "-c", command->script.text, command->program.text,
              command->file.text, (char *)NULL);
    _exit(EXIT_CANNOT_RUN);
}

/* Returns the process, or -1 with errno set. */
static pid_t start(const struct run_request *request, int errors) {
    const int streams[3] = {
        open(request->input.text, O_RDONLY | O_CLOEXEC),
        *request->output.text
            ? open(request->output.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)
            : fcntl(errors, F_DUPFD_CLOEXEC, 0),
        errors,
    };
    const pid_t process = streams[STDIN_FILENO] < 0 || streams[STDOUT_FILENO] < 0 ? -1 : fork();
    if (process == 0)
        become_command(request, streams);
    const int cause = errno;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        close(streams[stream]);
    errno = cause;
    return process;
}

/* ---- Watching it ---- */

struct run {
    const struct run_request *request;
    pid_t process;
    int errors; /* a pipe that does not block; -1 once it has ended */
    double started_at, sampled_at;
    struct usage reaped; /* by the processes that we have waited for */
    bool has_ended;
    int status;
    struct run_result result;
};

static void keep_start(struct excerpt_of_stream *kept, const char *bytes, size_t count) {
    const size_t taken = min_size(count, sizeof kept->bytes - kept->size);
    memcpy(kept->bytes + kept->size, bytes, taken);
    kept->size += taken;
    kept->is_cut |= taken < count;
}

static void keep_end(struct excerpt_of_stream *kept, const char *bytes, size_t count) {
    const size_t taken = min_size(count, sizeof kept->bytes);
    const size_t staying = min_size(kept->size, sizeof kept->bytes - taken);
    memmove(kept->bytes, kept->bytes + kept->size - staying, staying);
    memcpy(kept->bytes + staying, bytes + count - taken, taken);
    kept->size = staying + taken;
}

/* An end that fills its excerpt may start in the middle of a line. */
static void drop_partial_line(struct excerpt_of_stream *kept) {
    const char *end = memchr(kept->bytes, '\n', kept->size);
    if (!end || kept->size < sizeof kept->bytes)
        return;
    kept->size -= (size_t)(end + 1 - kept->bytes);
    memmove(kept->bytes, end + 1, kept->size);
}

/* Takes as much as a pipe holds, so that the command never waits. */
static void take_errors(struct run *run) {
    char bytes[64 << 10];
    const ssize_t count = read(run->errors, bytes, sizeof bytes);
    if (count > 0) {
        keep_start(&run->result.errors, bytes, (size_t)count);
        keep_end(&run->result.last_errors, bytes, (size_t)count);
    } else if (count == 0) {
        close(run->errors);
        run->errors = -1;
    }
}

static double seconds_in(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void raise_to(struct run_result *result, struct usage usage) {
    result->seconds = greater_use(result->seconds, usage.seconds);
    result->megabytes = greater_use(result->megabytes, usage.megabytes);
}

/* Returns as wait4() does. */
static pid_t reap_one(struct run *run, int options) {
    int status;
    struct rusage usage;
    const pid_t process = wait4(-1, &status, options, &usage);
    if (process <= 0)
        return process;
    run->reaped.seconds += seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
    run->reaped.megabytes = greater_use(run->reaped.megabytes, (double)usage.ru_maxrss / 1024);
    raise_to(&run->result, run->reaped);
    if (process == run->process) {
        run->has_ended = true;
        run->status = status;
    }
    return process;
}

static bool has_written_too_much(const struct run_request *request) {
    struct stat state;
    return stat(request->result.text, &state) == 0 &&
           (uint64_t)state.st_size > request->limits.file_bytes;
}

/* The first limit that the run has passed; RUN_EXITED if there is none. */
static enum run_end check_limits(const struct run *run) {
    const struct limits *limits = &run->request->limits;
    if (run->result.seconds > limits->seconds)
        return RUN_OUT_OF_TIME;
    if (run->result.megabytes > limits->megabytes)
        return RUN_OUT_OF_MEMORY;
    if (run->sampled_at - run->started_at > limits->clock_seconds)
        return RUN_OUT_OF_CLOCK;
    return has_written_too_much(run->request) ? RUN_TOO_MUCH_OUTPUT : RUN_EXITED;
}

/* Returns whether the run may go on. */
static bool sample(struct run *run) {
    const double now = seconds_by_clock();
    if (now - run->sampled_at < NANOSECONDS_IN_TICK / 1e9)
        return true;
    run->sampled_at = now;
    struct usage living = measure_descendants(run->process);
    living.seconds += run->reaped.seconds;
    raise_to(&run->result, living);
    return check_limits(run) == RUN_EXITED;
}

/* Until the command ends, passes a limit, or permkit is gone. Only here can SIGCHLD arrive. */
static void watch(struct run *run, int socket) {
    sigset_t none;
    sigemptyset(&none);
    do {
        struct pollfd files[] = {{.fd = socket, .events = POLLIN},
                                 {.fd = run->errors, .events = POLLIN}};
        ppoll(files, 2, &(struct timespec){.tv_nsec = NANOSECONDS_IN_TICK}, &none);
        if (files[0].revents)
            return;
        if (files[1].revents)
            take_errors(run);
        while (reap_one(run, WNOHANG) > 0)
            continue;
    } while (!run->has_ended && sample(run));
}

/* A process that has left the group becomes our child when its parent dies. */
static void end_all(struct run *run) {
    kill(-run->process, SIGKILL);
    for (pid_t reaped; (reaped = reap_one(run, WNOHANG)) >= 0;) {
        if (reaped == 0 && kill_children() == 0)
            return; /* what is left is beyond our sight or our rights */
        if (reaped == 0)
            reap_one(run, 0);
    }
}

static struct run_result run_command(const struct run_request *request, int socket) {
    int errors[2];
    if (pipe2(errors, O_CLOEXEC) != 0)
        return (struct run_result){RUN_NOT_STARTED, .code = errno};
    fcntl(errors[0], F_SETFL, O_NONBLOCK);
    struct run run = {request, start(request, errors[1]), errors[0],
                      .started_at = seconds_by_clock()};
    if (run.process < 0) {
        run.result = (struct run_result){RUN_NOT_STARTED, .code = errno};
    } else {
        run.sampled_at = run.started_at;
        watch(&run, socket);
        end_all(&run);
        take_errors(&run);
        drop_partial_line(&run.result.last_errors);
        run.result.end = check_limits(&run);
        run.result.code = WIFSIGNALED(run.status) ? WTERMSIG(run.status) : WEXITSTATUS(run.status);
    }
    if (run.result.end == RUN_EXITED && WIFSIGNALED(run.status))
        run.result.end = RUN_SIGNALLED;
    close(run.errors);
    return run.result;
}

static void interrupt_wait(int number) {
    (void)number;
}

_Noreturn void be_warden(int socket) {
    adopt_orphans();
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, NULL);
    signal(SIGCHLD, interrupt_wait);
    for (struct run_request request; receive_whole(socket, &request, sizeof request);) {
        const struct run_result result = run_command(&request, socket);
        send_whole(socket, &result, sizeof result);
    }
    _exit(EXIT_SUCCESS);
}
