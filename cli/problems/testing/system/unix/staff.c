/* permkit's side of the wardens, and the sweeper. */
#include "io/report.h"
#include "problems/testing/system/processes.h"
#include "problems/testing/system/unix/warden.h"
#include "support/parallel.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct warden {
    pid_t process;
    int socket;
    bool is_busy;
};

/* The sweeper is a process that removes the folder once its pipe has no writer left. We are one,
 * and so is each warden. */
static struct {
    const char *folder;
    pid_t sweeper;
    int sweeper_pipe;
    struct warden wardens[PK_MAX_THREADS];
    size_t count;
} staff;

/* A solution may have locked a folder against us. */
static void remove_from(int parent, const char *name) {
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT ||
        unlinkat(parent, name, AT_REMOVEDIR) == 0)
        return;
    fchmodat(parent, name, S_IRWXU, AT_SYMLINK_NOFOLLOW);
    DIR *listing = fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!is_dot_or_dots(entry->d_name))
            remove_from(dirfd(listing), entry->d_name);
    closedir(listing);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path) {
    remove_from(AT_FDCWD, path);
}

/* ---- Hiring and dismissing ---- */

/* Forks a process that is out of reach of the terminal's signals, and holds none of our streams. */
static pid_t fork_helper(void) {
    const pid_t process = fork();
    if (process != 0)
        return process;
    setsid();
    for (int number = 1; number < NSIG; number++)
        signal(number,
               number == SIGHUP || number == SIGINT || number == SIGTERM ? SIG_IGN : SIG_DFL);
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(nothing, stream);
    for (size_t i = 0; i < staff.count; i++)
        close(staff.wardens[i].socket);
    return 0;
}

static bool start_sweeper(void) {
    int ends[2];
    if (!open_private_pipe(ends))
        return false;
    staff.sweeper_pipe = ends[1];
    staff.sweeper = fork_helper();
    if (staff.sweeper == 0) {
        close(ends[1]);
        read_some(ends[0], &(char){0}, 1);
        remove_tree(staff.folder);
        _exit(EXIT_SUCCESS);
    }
    close(ends[0]);
    return staff.sweeper > 0;
}

static bool start_warden(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    struct warden *warden = &staff.wardens[staff.count++];
    *warden = (struct warden){.socket = ends[0]};
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    warden->process = fork_helper();
    if (warden->process == 0)
        be_warden(ends[1]);
    close(ends[1]);
    return warden->process > 0;
}

/* Not for any child, since the shell may have left us one that waits for us, as in > >(tee log). */
static void wait_for(pid_t helper) {
    while (helper > 0 && waitpid(helper, NULL, 0) < 0 && errno == EINTR)
        continue;
}

void dismiss_wardens(void) {
    for (; staff.count > 0; staff.count--) {
        close(staff.wardens[staff.count - 1].socket);
        wait_for(staff.wardens[staff.count - 1].process);
    }
    if (staff.sweeper > 0)
        close(staff.sweeper_pipe);
    else if (staff.folder)
        rmdir(staff.folder);
    wait_for(staff.sweeper);
    staff.sweeper = 0;
    staff.folder = NULL;
}

bool hire_wardens(size_t count, struct path *folder) {
    struct path name = format_path("%s/permkit-XXXXXX", temporary_folder());
    if (!mkdtemp(name.text) || !realpath(name.text, folder->text))
        return fail("cannot make a folder in %s: %s", show_path(temporary_folder()).text,
                    strerror(errno));
    staff.folder = folder->text;
    bool ok = start_sweeper();
    while (ok && staff.count < count)
        ok = start_warden();
    return ok || fail("cannot start a process: %s", strerror(errno));
}

/* ---- Running ---- */

static bool fail_without_warden(void) {
    return fail("the process that watches a solution has been killed");
}

bool start_run(size_t warden, const struct run_request *request) {
    staff.wardens[warden].is_busy = true;
    return send_whole(staff.wardens[warden].socket, request, sizeof *request) ||
           fail_without_warden();
}

static size_t await_warden(void) {
    struct pollfd sockets[PK_MAX_THREADS];
    for (size_t i = 0; i < staff.count; i++) {
        const struct warden *warden = &staff.wardens[i];
        sockets[i] = (struct pollfd){.fd = warden->is_busy ? warden->socket : -1, .events = POLLIN};
    }
    for (;;) {
        poll(sockets, (nfds_t)staff.count, -1);
        for (size_t i = 0; i < staff.count; i++)
            if (sockets[i].revents)
                return i;
    }
}

bool await_run(size_t *warden, struct run_result *result) {
    *warden = await_warden();
    staff.wardens[*warden].is_busy = false;
    if (!receive_whole(staff.wardens[*warden].socket, result, sizeof *result))
        return fail_without_warden();
    return result->end != RUN_NOT_STARTED ||
           fail("cannot start a process: %s", strerror(result->code));
}
