#include "io/files.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

struct path format_path(const char *format, ...) {
    struct path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

bool is_folder(const char *path) {
    struct file_state state;
    return examine_path(path, &state) == 0 && state.kind == FOLDER_FILE;
}

int make_folder(const char *path) {
    for (const char *end = path; *end;) {
        end += 1 + strcspn(end + 1, "/");
        int error = make_one_folder(format_path("%.*s", (int)(end - path), path).text);
        if (error && error != EEXIST)
            return error;
    }
    struct file_state state;
    int error = examine_path(path, &state);
    return error || state.kind == FOLDER_FILE ? error : ENOTDIR;
}

void print_to_stderr(const char *format, ...) {
    char text[LONGEST_ERROR + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    write_all(STANDARD_ERROR, text, strlen(text));
}
