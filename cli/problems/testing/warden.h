/* A warden is a small process that runs commands for us, one at a time and within limits. It is
 * apart from permkit for three reasons. A command's peak memory starts from that of the process
 * that forks it. Whatever a command leaves running falls to its warden. And a warden outlives a
 * permkit that is killed, long enough to end the command. */
#ifndef PROBLEMS_TESTING_WARDEN_H
#define PROBLEMS_TESTING_WARDEN_H

#include "io/files.h"

#include <math.h>
#include <stdint.h>

struct limits {
    double seconds; /* of processor time */
    double clock_seconds;
    double megabytes;    /* resident, and of stack */
    uint64_t file_bytes; /* that `result`, or any other file, may hold */
};

/* A script for sh, and its $0 and $1. */
struct shell_command {
    struct path script, program, file;
};

struct run_request {
    struct shell_command command;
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
    RUN_SIGNALLED,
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
    int code; /* the signal, the exit status, or for a run that did not start the errno value */
    double seconds, megabytes;
    struct excerpt_of_stream errors, last_errors; /* the start of that stream, and its end */
};

/* Answers each request on the socket with a result, until the other end is closed. */
_Noreturn void be_warden(int socket);

/* For either end of that socket. False if the other is gone. */
bool receive_whole(int socket, void *message, size_t size);
bool send_whole(int socket, const void *message, size_t size);

/* From a fixed but unknown moment. */
double seconds_by_clock(void);

/* As fmax(), whose library would add a twentieth to the time of `solve`. */
static inline double greater_use(double known, double use) {
    return isnan(known) || use > known ? use : known;
}

#endif
