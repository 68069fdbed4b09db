/* All that `permkit test` needs of the operating system, beside files. unix/ and windows/ each have
 * the whole of it. */
#ifndef PROBLEMS_TESTING_SYSTEM_PROCESSES_H
#define PROBLEMS_TESTING_SYSTEM_PROCESSES_H

#include "io/phrase.h"
#include "problems/testing/system/run.h"

/* ---- Programs ---- */

/* A name that a program goes by, and an argument that it then needs first, or NULL. */
struct program_name {
    const char *name, *argument;
};

extern const struct conventions {
    struct program_name c[4], cpp[4], python[4]; /* the best first; each list ends in a NULL name */
    const char *math_library;                    /* an argument for the C compiler, or NULL */
    const char *built_program;                   /* the name of its file */
    const char *null_device;
    bool ends_lines_with_crlf;
} conventions;

/* From the environment; empty if it is not set. */
struct path read_variable(const char *name);

/* Links stay, since a program may go by the name it is called by. */
struct path absolute_path(const char *path);

bool can_be_run(const char *path);

/* Stricter, for a file that the user has not named. */
bool is_program(const char *path);

/* As a shell would. The path is absolute. */
bool find_program(pk_string name, struct path *path);

/* For a program that we have built, where its file and not its warden sets the size of its stack.
 */
bool allow_stack(const char *program, uint64_t megabytes);

/* "it was ended by signal 11 (Segmentation fault)", for the code of RUN_CRASHED. */
struct phrase describe_crash(int code);

/* ---- Wardens ---- */

/* A warden runs one command at a time, within limits, and ends all that it has started, however
 * permkit ends. This makes up to PK_MAX_THREADS of them, and a temporary folder. The folder's path
 * is absolute, and must stay where it is. */
bool hire_wardens(size_t count, struct path *folder);

/* Ends what they run, and removes the folder. Fit for fatal_set_last_act(), also after a failure.
 */
void dismiss_wardens(void);

/* The warden must be idle, and the request stay where it is until the run has ended. */
bool start_run(size_t warden, const struct run_request *request);

/* Waits for one of the busy wardens. Fails in place of a result of RUN_NOT_STARTED. */
bool await_run(size_t *warden, struct run_result *result);

/* A file, or a folder with all that a solution has left in it. Follows no link. */
void remove_tree(const char *path);

#endif
