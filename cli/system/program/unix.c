#include "support/bits.h"
#include "system/program.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* If a standard stream is closed, the next file opened would take its place and receive its writes.
 * A stand-in that is open the wrong way round fails as the closed stream would. */
static void guard_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* Inputs and outputs stay open until the end, and a call may name hundreds. */
static void allow_many_files(void) {
    enum { MOST_ON_MACOS = 10240 }; /* which refuses its own hard limit */
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) != 0 &&
        limit.rlim_cur < MOST_ON_MACOS)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){MOST_ON_MACOS, limit.rlim_max});
}

bool start_program(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    (void)argc, (void)argv;
    guard_standard_streams();
    allow_many_files();
    signal(SIGXFSZ, SIG_IGN); /* write() then fails, and the limit is reported as a full disk is */
    return true;
}

bool can_draw_on_terminal(void) {
    return tcgetpgrp(STDERR_FILENO) == getpgrp();
}

static void catch_signal(int number, signal_handler *handler) {
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

void catch_signals(signal_handler *on_fault, signal_handler *on_request) {
    static const int faults[] = {SIGILL, SIGTRAP, SIGABRT, SIGFPE, SIGSEGV, SIGSYS};
    static const int requests[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGUSR1,   SIGUSR2, SIGPIPE,
                                   SIGALRM, SIGTERM, SIGXCPU, SIGVTALRM, SIGPROF};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        catch_signal(faults[i], on_fault);
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        catch_signal(requests[i], on_request);
#ifdef __linux__ /* elsewhere these two are missing, or harmless */
    catch_signal(SIGIO, on_request);
    catch_signal(SIGPWR, on_request);
#endif
#ifdef SIGRTMIN
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        catch_signal(number, on_request);
#endif
}

static void (*on_lost_page)(int number, const void *address);

static void on_bus_error(int number, siginfo_t *info, void *unused) {
    (void)unused;
    on_lost_page(number, info->si_addr);
}

void catch_lost_pages(void (*handler)(int number, const void *address)) {
    on_lost_page = handler;
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO},
              NULL);
}

void raise_uncaught(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

_Noreturn void wait_for_the_end(void) {
    for (;;)
        pause();
}
