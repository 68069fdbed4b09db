#include "io/fatal.h"

#include "io/progress.h"
#include "support/bits.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static const char *failure_prefix = "permkit: ";
static int failure_status = EXIT_FAILURE;
static struct watch *_Atomic watches;
static void (*_Atomic last_act)(void);

static void clean_up(void) {
    void (*act)(void) = atomic_exchange(&last_act, NULL);
    if (act)
        act();
    for (const struct watch *watch = watches; watch; watch = watch->next)
        if (!watch->start)
            unlink(watch->name);
}

static void say(const char *text) {
    if (write(STDERR_FILENO, text, strlen(text)) < 0)
        return; /* there is no one left to tell */
}

static _Noreturn void fail_about(const char *subject, const char *message) {
    static atomic_flag is_ending = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_ending))
        pause(); /* another thread got here first, and will end the process */
    clean_up();
    progress_erase();
    say(failure_prefix);
    say(subject);
    say(message);
    say("\n");
    _exit(failure_status);
}

_Noreturn void fatal_error(const char *message) {
    fail_about("", message);
}

/* Dies of the same signal, so that the shell can tell what happened. */
static void die_of(int number) {
    clean_up();
    signal(number, SIG_DFL);
    raise(number);
}

/* Set while signals are held, and for good once one is acted on. */
static atomic_flag is_signal_barred = ATOMIC_FLAG_INIT;
static atomic_int last_signal;

static void on_signal(int number) {
    last_signal = number;
    if (!atomic_flag_test_and_set(&is_signal_barred))
        die_of(number);
}

static const char *file_mapped_at(const void *address) {
    for (const struct watch *watch = watches; watch; watch = watch->next)
        if ((uintptr_t)address - (uintptr_t)watch->start < watch->size)
            return watch->name;
    return NULL;
}

_Noreturn void fatal_input_changed(const void *at) {
    const char *name = file_mapped_at(at);
    if (!name)
        abort(); /* nothing else can change, so the reader is at fault */
    fail_about(name, ": the file changed while it was being read");
}

static void on_bus_error(int number, siginfo_t *info, void *unused) {
    (void)unused;
    if (file_mapped_at(info->si_addr))
        fatal_input_changed(info->si_addr);
    die_of(number);
}

void fatal_prepare(const char *prefix, int status) {
    failure_prefix = prefix;
    failure_status = status;
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO},
              NULL);
    signal(SIGXFSZ, SIG_IGN); /* write() then fails, and the limit is reported as a full disk is */
}

/* A signal that our parent has us ignore, as nohup does, stays ignored. */
static void catch_signal(int number, void handler(int)) {
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

/* A fault cannot wait, since its instruction would only run again. */
static void catch_fatal_signals(void) {
    static const int faults[] = {SIGILL, SIGTRAP, SIGABRT, SIGFPE, SIGSEGV, SIGSYS};
    static const int others[] = {SIGHUP,  SIGINT,  SIGQUIT,   SIGUSR1, SIGUSR2, SIGPIPE, SIGALRM,
                                 SIGTERM, SIGXCPU, SIGVTALRM, SIGPROF, SIGIO,   SIGPWR};
    static bool are_caught;
    if (are_caught)
        return;
    are_caught = true;
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        catch_signal(faults[i], die_of);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        catch_signal(others[i], on_signal);
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        catch_signal(number, on_signal);
}

void fatal_set_last_act(void (*act)(void)) {
    catch_fatal_signals();
    last_act = act;
}

void fatal_hold_signals(void) {
    catch_fatal_signals();
    while (atomic_flag_test_and_set(&is_signal_barred))
        pause(); /* another thread has had a signal, and will end the process */
}

void fatal_release_signals(void) {
    atomic_flag_clear(&is_signal_barred);
    if (last_signal)
        on_signal(last_signal);
}

/* The entry is linked last, so that a handler sees it whole or not at all. */
void fatal_watch_mapping(struct watch *watch, const void *start, size_t size, const char *name) {
    *watch = (struct watch){.next = watches, .name = name, .start = start, .size = size};
    watches = watch;
}

void fatal_watch_temporary(struct watch *watch, const char *name) {
    catch_fatal_signals();
    fatal_watch_mapping(watch, NULL, 0, name);
}

void fatal_forget(const struct watch *watch) {
    struct watch *_Atomic *link = &watches;
    while (*link && *link != watch)
        link = &(*link)->next;
    if (*link)
        *link = watch->next;
}
