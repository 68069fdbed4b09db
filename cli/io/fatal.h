/* The ways out that cannot return through the callers: a signal, a mapped file that shrinks, GMP
 * without memory. Each first removes the temporary files of unfinished outputs. */
#ifndef IO_FATAL_H
#define IO_FATAL_H

#include <stddef.h>

/* Installs the signal handlers. A failure will start with `prefix` and exit with `status`. */
void fatal_prepare(const char *prefix, int status);

/* Has the file called `name` removed on a fatal error or signal, until that is forgotten. */
void fatal_watch_temporary(const char *name);
void fatal_forget_temporary(const char *name);

/* Lets a fault within this mapping be blamed on the file called `name`, until that is forgotten. */
void fatal_watch_mapping(const void *start, size_t size, const char *name);
void fatal_forget_mapping(const void *start);

/* For a reader whose second pass over the text at `at` disagrees with its first. */
_Noreturn void fatal_input_changed(const void *at);

/* Safe in a signal handler, and on any thread. */
_Noreturn void fatal_error(const char *message);

#endif
