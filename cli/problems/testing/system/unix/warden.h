/* Here a warden is a small process that runs commands for us, one at a time and within limits. It
 * is apart from permkit for three reasons. A command's peak memory starts from that of the process
 * that forks it. On Linux, whatever a command leaves running falls to its warden. And a warden
 * outlives a permkit that is killed, long enough to end the command. */
#ifndef PROBLEMS_TESTING_SYSTEM_UNIX_WARDEN_H
#define PROBLEMS_TESTING_SYSTEM_UNIX_WARDEN_H

#include <stdbool.h>
#include <stddef.h>

/* Answers each request on the socket with a result, until the other end is closed. */
_Noreturn void be_warden(int socket);

/* For either end of that socket. False if the other is gone. */
bool receive_whole(int socket, void *message, size_t size);
bool send_whole(int socket, const void *message, size_t size);

/* As pipe(), with ends that no command inherits. */
bool open_private_pipe(int ends[2]);

#endif
