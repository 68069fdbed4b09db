/* Here a warden is a thread, and its command runs in a job object. Windows counts a job's time and
 * memory, and ends its processes when its last handle closes, even if permkit is killed. */
#ifndef PROBLEMS_TESTING_SYSTEM_WINDOWS_WARDEN_H
#define PROBLEMS_TESTING_SYSTEM_WINDOWS_WARDEN_H

#include "problems/testing/system/run.h"
#include "system/windows/calls.h"

/* Returns once the command and all that it has started have ended. The event `stop` cuts it short.
 */
struct run_result run_command(const struct run_request *request, HANDLE stop);

#endif
