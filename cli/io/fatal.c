#include "io/fatal.h"

#include "io/progress.h"
#include "system/files.h"
#include "system/program.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char *failure_prefix = "permkit: ";
static int failure_status = EXIT_FAILURE;
static struct watch *_Atomic watches;
static void (*_Atomic last_act)(void);
static atomic_bool is_cleaning_up;

static void clean_up(void) {
    void (*act)(void) = atomic_exchange(&last_act, NULL);
    if (act)
        act();
    is_cleaning_up = true;
    for (const struct watch *watch = watches; watch; watch = watch->next)
        if (!watch->start)
            remove_file(watch->name);
}

static void say(const char *text) {
    write_all(STANDARD_ERROR, text, strlen(text));
}

static _Noreturn void fail_about(const char *subject, const char *message) {
    static atomic_flag is_ending = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&is_ending))
        wait_for_the_end(); /* another thread got here first, and will end the process */
    clean_up();
    progress_erase();
    say(failure_prefix);
    say(subject);
    say(message);
    say("\n");
    _Exit(failure_status);
}

_Noreturn void fatal_error(const char *message) {
    fail_about("", message);
}

/* Dies of the same signal, so that the shell can tell what happened. */
static void die_of(int number) {
    clean_up();
    raise_uncaught(number);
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

static void on_lost_page(int number, const void *address) {
    if (file_mapped_at(address))
        fatal_input_changed(address);
    die_of(number);
}

void fatal_prepare(const char *prefix, int status) {
    failure_prefix = prefix;
    failure_status = status;
    catch_lost_pages(on_lost_page);
}

static void catch_fatal_signals(void) {
    static bool are_caught;
    if (!are_caught)
        catch_signals(die_of, on_signal);
    are_caught = true;
}

void fatal_set_last_act(void (*act)(void)) {
    catch_fatal_signals();
    last_act = act;
}

void fatal_hold_signals(void) {
    catch_fatal_signals();
    if (atomic_flag_test_and_set(&is_signal_barred))
        wait_for_the_end(); /* another thread has had a signal, and will end the process */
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
    if (is_cleaning_up)
        wait_for_the_end(); /* another thread may still be reading the entry */
}
