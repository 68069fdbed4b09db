#include "io/files.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

struct path format_path(const char *format, ...) {
    struct path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

int make_folder(const char *path) {
    for (const char *end = path; *end;) {
        end += 1 + strcspn(end + 1, "/");
        if (mkdir(format_path("%.*s", (int)(end - path), path).text, 0777) != 0 && errno != EEXIST)
            return errno;
    }
    struct stat state;
    return stat(path, &state) != 0 ? errno : S_ISDIR(state.st_mode) ? 0 : ENOTDIR;
}

/* Another process may have left a shared pipe non-blocking; then we wait for it ourselves. */
static bool worth_retrying(int descriptor, short event) {
    if (errno == EAGAIN)
        return poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, -1) >= 0 ||
               errno == EINTR;
    return errno == EINTR;
}

ssize_t read_some(int descriptor, void *buffer, size_t size) {
    for (;;) {
        ssize_t count = read(descriptor, buffer, size);
        if (count >= 0 || !worth_retrying(descriptor, POLLIN))
            return count;
    }
}

int write_all(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, (const char *)bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (!worth_retrying(descriptor, POLLOUT))
            return errno;
    }
    return 0;
}
