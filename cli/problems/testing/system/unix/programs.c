#include "problems/testing/system/processes.h"
#include "problems/testing/system/unix/kernel.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const struct conventions conventions = {
    .c = {{.name = "cc"}},
    .cpp = {{.name = "c++"}},
    .python = {{.name = "python3"}},
    .math_library = "-lm",
    .built_program = "solution",
    .null_device = "/dev/null",
};

struct path read_variable(const char *name) {
    const char *value = getenv(name);
    return format_path("%s", value ? value : "");
}

struct path absolute_path(const char *path) {
    char here[PATH_MAX];
    return *path == '/' || !getcwd(here, sizeof here) ? format_path("%s", path)
                                                      : format_path("%s/%s", here, path);
}

bool can_be_run(const char *path) {
    struct stat state;
    return stat(path, &state) == 0 && S_ISREG(state.st_mode) && access(path, X_OK) == 0;
}

bool find_program(pk_string name, struct path *path) {
    const char *folders = has_byte(name, '/') ? "" : getenv("PATH");
    for (const char *next = folders ? folders : "/usr/bin:/bin";; next++) {
        const int size = (int)strcspn(next, ":");
        *path = absolute_path(
            format_path("%.*s%s%.*s", size, next, size > 0 ? "/" : "", (int)name.size, name.data)
                .text);
        if (can_be_run(path->text) || !*(next += size))
            return can_be_run(path->text);
    }
}

/* On a Windows disk every file may be run, so its first bytes must say that it is a program. */
bool is_program(const char *path) {
    char start[5] = "";
    const int file = can_be_run(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    const bool was_read = file >= 0 && read_some(file, start, sizeof start - 1) > 0;
    close(file);
    const char *const *signature = program_signatures;
    while (*signature && strcmp(start, *signature) != 0)
        signature++;
    return was_read && (*signature || strncmp(start, "#!", 2) == 0);
}

bool allow_stack(const char *program, uint64_t megabytes) {
    (void)program;
    (void)megabytes;
    return true;
}

struct phrase describe_crash(int code) {
    struct phrase words = {""};
    phrase_add(&words, "it was ended by signal %d (%s)", code, strsignal(code));
    return words;
}
