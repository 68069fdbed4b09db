/* A command that is to be run within limits, and what has come of it. The same on every system. */
#ifndef PROBLEMS_TESTING_SYSTEM_RUN_H
#define PROBLEMS_TESTING_SYSTEM_RUN_H

#include "io/files.h"

#include <math.h>
#include <stdint.h>

/* How often a warden looks at what it runs. */
enum { MILLISECONDS_IN_TICK = 10 };

struct limits {
    double seconds; /* of processor time */
    double clock_seconds;
    double megabytes;    /* of memory, and of stack */
    uint64_t file_bytes; /* that `result` may hold */
};

struct command_line {
    struct path program;     /* absolute */
    struct path shell_words; /* the user's own, which come first; the system's shell reads them */
    char arguments[2 * sizeof(struct path)]; /* each with its NUL; only one is a path */
    size_t arguments_size;
};

void add_argument(struct command_line *command, const char *argument);

/* The first for NULL, and NULL after the last. */
const char *next_argument(const struct command_line *command, const char *argument);

struct run_request {
    struct command_line command;
    struct path folder;
    struct path input;
    struct path output; /* if this is empty, standard output joins standard error */
    struct path result; /* the file to watch; may be empty */
    struct limits limits;
};

/* The limits come first, since each beats those below it. */
enum run_end {
    RUN_OUT_OF_TIME,
    RUN_OUT_OF_MEMORY,
    RUN_OUT_OF_CLOCK,
    RUN_TOO_MUCH_OUTPUT,
    RUN_CRASHED,
    RUN_EXITED,
    RUN_NOT_STARTED,
};

struct excerpt_of_stream {
    char bytes[2048];
    size_t size;
    bool is_cut;
};

struct run_result {
    enum run_end end;
    int code; /* the exit status, or the system's number for a crash or a failure to start */
    double seconds, megabytes;                    /* NaN if the system does not tell */
    struct excerpt_of_stream errors, last_errors; /* the start of that stream, and its end */
};

/* Takes the next piece of standard error. finish_errors() follows the last. */
void keep_errors(struct run_result *result, const char *bytes, size_t count);
void finish_errors(struct run_result *result);

/* The first limit that a run has passed so far; RUN_EXITED if there is none. */
enum run_end check_limits(const struct run_request *request, const struct run_result *result,
                          double clock_seconds);

/* As fmax(), whose library would add a twentieth to the time of `solve`. */
static inline double greater_use(double known, double use) {
    return isnan(known) || use > known ? use : known;
}

#endif
