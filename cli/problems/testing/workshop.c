#include "problems/testing/workshop.h"

#include "io/fatal.h"
#include "io/input.h"
#include "io/output.h"
#include "io/report.h"
#include "io/store.h"
#include "support/bits.h"
#include "support/parallel.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct bench {
    pid_t warden;
    int socket;
    bool is_busy;
    size_t index; /* of the command that it runs */
    struct run_request request;
};

/* The sweeper is a process that removes the folder once its pipe has no writer left. We are one,
 * and so is each warden. */
static struct {
    char folder[PATH_MAX];
    pid_t sweeper;
    int sweeper_pipe;
    struct bench *benches;
    size_t count;
} workshop;

const char *workshop_folder(void) {
    return workshop.folder;
}

bool write_whole_file(const char *path, pk_string text) {
    struct output output;
    if (!output_open(&output, path))
        return false;
    output_bytes(&output, text.data, text.size);
    return output_commit(&output);
}

bool copy_file(const char *from, const char *to) {
    struct input input;
    if (!input_open_raw(&input, from))
        return false;
    const bool ok = write_whole_file(to, input.text);
    return input_close(&input) && ok;
}

/* Follows no link. A solution may have locked a folder against us. */
static void remove_tree(int parent, const char *name) {
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT ||
        unlinkat(parent, name, AT_REMOVEDIR) == 0)
        return;
    fchmodat(parent, name, S_IRWXU, AT_SYMLINK_NOFOLLOW);
    DIR *listing = fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!is_dot_or_dots(entry->d_name))
            remove_tree(dirfd(listing), entry->d_name);
    closedir(listing);
    unlinkat(parent, name, AT_REMOVEDIR);
}

/* ---- Opening and closing ---- */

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
    for (size_t i = 0; i < workshop.count; i++)
        close(workshop.benches[i].socket);
    return 0;
}

static bool start_sweeper(void) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    workshop.sweeper_pipe = ends[1];
    workshop.sweeper = fork_helper();
    if (workshop.sweeper == 0) {
        close(ends[1]);
        read_some(ends[0], &(char){0}, 1);
        remove_tree(AT_FDCWD, workshop.folder);
        _exit(EXIT_SUCCESS);
    }
    close(ends[0]);
    return workshop.sweeper > 0;
}

static bool start_warden(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    struct bench *bench = &workshop.benches[workshop.count++];
    bench->socket = ends[0];
    bench->warden = fork_helper();
    if (bench->warden == 0)
        be_warden(ends[1]);
    close(ends[1]);
    return bench->warden > 0;
}

/* Not for any child, since the shell may have left us one that waits for us, as in > >(tee log). */
static void wait_for(pid_t helper) {
    while (helper > 0 && waitpid(helper, NULL, 0) < 0 && errno == EINTR)
        continue;
}

/* Safe in a signal handler. */
static void dismiss_helpers(void) {
    for (; workshop.count > 0; workshop.count--) {
        close(workshop.benches[workshop.count - 1].socket);
        wait_for(workshop.benches[workshop.count - 1].warden);
    }
    if (workshop.sweeper > 0)
        close(workshop.sweeper_pipe);
    else if (*workshop.folder)
        rmdir(workshop.folder);
    wait_for(workshop.sweeper);
}

static bool make_workshop_folder(void) {
    struct path name = format_path("%s/permkit-XXXXXX", store_directory());
    return (mkdtemp(name.text) && realpath(name.text, workshop.folder)) ||
           fail("cannot make a folder in %s: %s", show_path(store_directory()).text,
                strerror(errno));
}

bool open_workshop(uint32_t wardens) {
    wardens = (uint32_t)min_size(wardens, PK_MAX_THREADS);
    workshop.benches = calloc(wardens, sizeof *workshop.benches);
    if (!workshop.benches)
        return fail_no_memory();
    fatal_set_last_act(dismiss_helpers);
    if (!make_workshop_folder())
        return false;
    bool ok = start_sweeper();
    while (ok && workshop.count < wardens)
        ok = start_warden();
    return ok || fail("cannot start a process: %s", strerror(errno));
}

void close_workshop(void) {
    fatal_hold_signals();
    dismiss_helpers();
    fatal_set_last_act(NULL);
    fatal_release_signals();
    free(workshop.benches);
    memset(&workshop, 0, sizeof workshop);
}

/* ---- Running ---- */

static bool fail_without_warden(void) {
    return fail("the process that watches a solution has been killed");
}

static bool start_run(struct bench *bench, size_t index, const struct run_steps *steps, void *job) {
    const size_t number = (size_t)(bench - workshop.benches) + 1;
    struct run_request *request = &bench->request;
    *request = (struct run_request){
        .folder = format_path("%s/run-%zu", workshop.folder, number),
        .input = {"/dev/null"},
        .output = format_path("%s/output-%zu", workshop.folder, number),
    };
    remove_tree(AT_FDCWD, request->folder.text);
    remove_tree(AT_FDCWD, request->output.text);
    if (mkdir(request->folder.text, S_IRWXU) != 0)
        return fail("cannot make %s: %s", show_path(request->folder.text).text, strerror(errno));
    if (!steps->prepare(job, index, request))
        return false;
    bench->index = index;
    bench->is_busy = *request->command.script.text != '\0';
    return !bench->is_busy || send_whole(bench->socket, request, sizeof *request) ||
           fail_without_warden();
}

static bool conclude_run(struct bench *bench, const struct run_steps *steps, void *job) {
    struct run_result result;
    bench->is_busy = false;
    if (!receive_whole(bench->socket, &result, sizeof result))
        return fail_without_warden();
    if (result.end == RUN_NOT_STARTED)
        return fail("cannot start a process: %s", strerror(result.code));
    return steps->conclude(job, bench->index, &bench->request, &result);
}

/* NULL if none is busy. */
static struct bench *await_bench(void) {
    struct pollfd sockets[PK_MAX_THREADS];
    bool is_any_busy = false;
    for (size_t i = 0; i < workshop.count; i++) {
        const struct bench *bench = &workshop.benches[i];
        sockets[i] = (struct pollfd){.fd = bench->is_busy ? bench->socket : -1, .events = POLLIN};
        is_any_busy |= bench->is_busy;
    }
    while (is_any_busy) {
        poll(sockets, workshop.count, -1);
        for (size_t i = 0; i < workshop.count; i++)
            if (sockets[i].revents)
                return &workshop.benches[i];
    }
    return NULL;
}

bool run_all(size_t count, const struct run_steps *steps, void *job) {
    for (size_t next = 0;;) {
        for (struct bench *bench = workshop.benches; bench < workshop.benches + workshop.count;
             bench++)
            while (!bench->is_busy && next < count)
                if (!start_run(bench, next++, steps, job))
                    return false;
        struct bench *done = await_bench();
        if (!done || !conclude_run(done, steps, job))
            return !done;
    }
}
