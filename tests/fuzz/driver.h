/* Runs the program's commands inside a fuzzer, as main() would. Their files are pipes, so that the
 * text lies on the heap, where AddressSanitizer sees an overrun. */
#ifndef FUZZ_DRIVER_H
#define FUZZ_DRIVER_H

#include "call/call.h"
#include "io/report.h"

/* Each fuzzer defines this. */
void try_input(pk_string bytes);

/* Cuts off all before the first "%%\n", or all that is left. */
pk_string take_part(pk_string *rest);

struct outcome {
    int status;
    pk_string output; /* lasts until try_input() returns */
};

/* Runs the command line that `format` gives, split at spaces, in which the words A and B name files
 * with these bytes. Holds it to the rules for every command: a failure has a message and no result,
 * and a message has no control bytes. */
PRINTF_LIKE(3) struct outcome run(pk_string a, pk_string b, const char *format, ...);

/* For a command with one file. */
#define run_on(a, ...) run(a, (pk_string){"", 0}, __VA_ARGS__)

/* The output of a run that must not fail. */
pk_string result_of(struct outcome outcome);

/* As assert(), but in every kind of build, and heard though the fuzzer closes standard error. */
#define require(property) ((property) ? (void)0 : fail_property(#property, __FILE__, __LINE__))
_Noreturn void fail_property(const char *property, const char *file, int line);

#endif
