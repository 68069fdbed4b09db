/* A temporary folder, and the wardens that run commands in it. However permkit ends, they end what
 * they run, and the folder is removed. */
#ifndef PROBLEMS_TESTING_WORKSHOP_H
#define PROBLEMS_TESTING_WORKSHOP_H

#include "problems/testing/system/processes.h"

/* A process has one. Open it while the process is small. It is to be closed even after a failure.
 */
bool open_workshop(uint32_t wardens);
void close_workshop(void);

/* An absolute path. */
const char *workshop_folder(void);

/* It must be new. */
bool make_work_folder(const char *path);

bool write_whole_file(const char *path, pk_string text);
bool copy_file(const char *from, const char *to);

struct run_steps {
    /* Completes a request, which has a new and empty folder, no input, and a file for its output
     * outside that folder. One that is left without a program is not run. */
    bool (*prepare)(void *job, size_t index, struct run_request *request);
    bool (*conclude)(void *job, size_t index, const struct run_request *request,
                     const struct run_result *result);
};

/* Runs commands 0..count-1, as many at a time as there are wardens. After a failure, the workshop
 * can only be closed. */
bool run_all(size_t count, const struct run_steps *steps, void *job);

#endif
