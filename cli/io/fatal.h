/* The ways out that cannot return through the callers: a signal, a mapped file that shrinks, GMP
 * without memory. Each first removes the temporary files of unfinished outputs. */
#ifndef IO_FATAL_H
#define IO_FATAL_H

#include <stddef.h>

/* Installs the signal handlers. A failure will start with `prefix` and exit with `status`. */
void fatal_prepare(const char *prefix, int status);

/* An entry in a list that the signal handlers read. It and its name must stay where they are until
 * it is forgotten. Only one thread may watch and forget. */
struct watch {
    struct watch *_Atomic next;
    const char *name;
    const void *start; /* of a mapping; NULL for a temporary file */
    size_t size;
};

/* Has the file called `name` removed on a fatal error or signal. */
void fatal_watch_temporary(struct watch *watch, const char *name);

/* Lets a fault within this mapping be blamed on the file called `name`. */
void fatal_watch_mapping(struct watch *watch, const void *start, size_t size, const char *name);

/* Does nothing to an entry that is not in the list. */
void fatal_forget(const struct watch *watch);

/* Has this called on a fatal error or signal, so it must be safe in a handler. NULL for none. */
void fatal_set_last_act(void (*act)(void));

/* Between these, a signal that would end the run waits, whichever thread it reaches. */
void fatal_hold_signals(void);
void fatal_release_signals(void);

/* For a reader whose second pass over the text at `at` disagrees with its first. */
_Noreturn void fatal_input_changed(const void *at);

/* Safe in a signal handler, and on any thread. */
_Noreturn void fatal_error(const char *message);

#endif
