/* Runs during the build: copies a template, with the command tables in place of its marked line. */
#include "manual/formats.h"
#include "support/bits.h"

#include <stdio.h>
#include <stdlib.h>

static const char MARKER[] = "THE TABLES GO HERE";

static const struct format {
    const char *name;
    void (*print_tables)(void);
} FORMATS[] = {
    {"manual", print_manual_tables},
    {"bash", print_bash_tables},
    {"zsh", print_zsh_tables},
};

static const struct format *find_format(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (strcmp(FORMATS[i].name, name) == 0)
            return &FORMATS[i];
    return NULL;
}

static void fill_template(const struct format *format) {
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) >= 0) {
        if (strstr(line, MARKER))
            format->print_tables();
        else
            fputs(line, stdout);
    }
    free(line);
}

static int fail_on(const char *path) {
    perror(path);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    const struct format *format = argc == 4 ? find_format(argv[1]) : NULL;
    if (!format) {
        fputs("Usage: permkit_describe manual|bash|zsh TEMPLATE RESULT\n", stderr);
        return EXIT_FAILURE;
    }
    const char *template = argv[2], *result = argv[3];
    if (!freopen(template, "r", stdin))
        return fail_on(template);
    if (!freopen(result, "w", stdout))
        return fail_on(result);
    fill_template(format);
    if (!feof(stdin))
        return fail_on(template);
    return ferror(stdout) || fclose(stdout) != 0 ? fail_on(result) : EXIT_SUCCESS;
}
