#include "problems/testing/system/unix/warden.h"

#include "problems/testing/system/run.h"
#include "problems/testing/system/unix/kernel.h"
#include "support/bits.h"
#include "support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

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

bool open_private_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

/* ---- Starting a command ---- */

/* The C libraries differ on whether `resource` has a sign, and this type fits both. */
static void set_limit(uint8_t resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0)
        setrlimit(resource, &(struct rlimit){value < limit.rlim_max ? value : limit.rlim_max,
                                             limit.rlim_max});
}

/* Returns only if it fails. */
static void become_shell(const struct command_line *command) {
    enum { MOST_WORDS = 32 };
    char script[sizeof command->shell_words + sizeof "exec \"$0\" \"$@\""];
    snprintf(script, sizeof script, "exec \"$0\"%s \"$@\"", command->shell_words.text);
    const char *words[MOST_WORDS + 1] = {"sh", "-c", script, command->program.text};
    const char *argument = NULL;
    for (size_t i = 4; i < MOST_WORDS && (argument = next_argument(command, argument)); i++)
        words[i] = argument;
    execv("/bin/sh", (char *const *)words);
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
    if (chdir(request->folder.text) == 0 && setenv("TMPDIR", request->folder.text, true) == 0)
        become_shell(&request->command);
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

/* Takes as much as a pipe holds, so that the command never waits. */
static void take_errors(struct run *run) {
    char bytes[64 << 10];
    const ssize_t count = read(run->errors, bytes, sizeof bytes);
    if (count > 0) {
        keep_errors(&run->result, bytes, (size_t)count);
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
    run->reaped.megabytes = greater_use(run->reaped.megabytes, peak_megabytes(&usage));
    raise_to(&run->result, run->reaped);
    if (process == run->process) {
        run->has_ended = true;
        run->status = status;
    }
    return process;
}

/* Returns whether the run may go on. */
static bool sample(struct run *run) {
    const double now = pk_clock_seconds();
    if (now - run->sampled_at < (double)MILLISECONDS_IN_TICK / 1000)
        return true;
    run->sampled_at = now;
    struct usage living = measure_descendants(run->process);
    living.seconds += run->reaped.seconds;
    raise_to(&run->result, living);
    return check_limits(run->request, &run->result, now - run->started_at) == RUN_EXITED;
}

/* Until the command ends, passes a limit, or permkit is gone. Only here can SIGCHLD arrive. */
static void watch(struct run *run, int socket) {
    do {
        struct pollfd files[] = {{.fd = socket, .events = POLLIN},
                                 {.fd = run->errors, .events = POLLIN}};
        poll_with_signals(files, COUNT_OF(files), MILLISECONDS_IN_TICK);
        if (files[0].revents)
            return;
        if (files[1].revents)
            take_errors(run);
        while (reap_one(run, WNOHANG) > 0)
            continue;
    } while (!run->has_ended && sample(run));
}

/* On Linux, a process that has left the group becomes our child when its parent dies. */
static void end_all(struct run *run) {
    const bool is_dying = !run->has_ended && kill(run->process, SIGKILL) == 0;
    kill(-run->process, SIGKILL);
    while (is_dying && !run->has_ended && reap_one(run, 0) > 0)
        continue;
    for (pid_t reaped; (reaped = reap_one(run, WNOHANG)) >= 0;) {
        if (reaped == 0 && kill_children() == 0)
            return; /* what is left is beyond our sight or our rights */
        if (reaped == 0)
            reap_one(run, 0);
    }
}

static struct run_result run_command(const struct run_request *request, int socket) {
    int errors[2];
    if (!open_private_pipe(errors))
        return (struct run_result){RUN_NOT_STARTED, .code = errno};
    fcntl(errors[0], F_SETFL, O_NONBLOCK);
    struct run run = {request, start(request, errors[1]), errors[0],
                      .started_at = pk_clock_seconds()};
    if (run.process < 0) {
        run.result = (struct run_result){RUN_NOT_STARTED, .code = errno};
    } else {
        run.sampled_at = run.started_at;
        watch(&run, socket);
        end_all(&run);
        take_errors(&run);
        finish_errors(&run.result);
        run.result.end = check_limits(request, &run.result, run.sampled_at - run.started_at);
        run.result.code = WIFSIGNALED(run.status) ? WTERMSIG(run.status) : WEXITSTATUS(run.status);
    }
    if (run.result.end == RUN_EXITED && WIFSIGNALED(run.status))
        run.result.end = RUN_CRASHED;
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
