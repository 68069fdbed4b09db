/* Turns a request into a process. */
#ifndef PROBLEMS_TESTING_SYSTEM_WINDOWS_LAUNCH_H
#define PROBLEMS_TESTING_SYSTEM_WINDOWS_LAUNCH_H

#include "problems/testing/system/run.h"
#include "system/windows/calls.h"

enum { INPUT_STREAM, OUTPUT_STREAM, ERROR_STREAM, STREAMS };

/* The process belongs to the job from its start. It inherits these handles, which must differ, and
 * no others. Returns 0, or the Windows error. */
DWORD launch(const struct run_request *request, HANDLE streams[STREAMS], HANDLE job,
             HANDLE *process);

#endif
