#include "problems/testing/solution.h"

#include "io/input.h"
#include "io/input_text.h"
#include "io/report.h"
#include "problems/testing/java.h"
#include "problems/testing/workshop.h"
#include "support/bits.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>
#include <unistr.h>

enum { USUAL_SECONDS = 2 };

/* A program, and its arguments as sh reads them. There $1 is the source. */
struct tool {
    const char *variable; /* that may name another program, with arguments of its own */
    const char *program, *arguments;
};

/* fpc would take a classmate's math.pas, or the file's own name, for a unit. */
static bool prepare_pascal(struct solution *solution, const char *folder, uint64_t megabytes) {
    (void)megabytes;
    const struct path source = solution->build.file;
    solution->build.file = (struct path){"solution.pas"};
    return copy_file(source.text, format_path("%s/solution.pas", folder).text);
}

/* Without a bound on the heap, garbage would count as memory. A large array must fit in the part of
 * the heap that is not for young objects. */
static struct phrase java_memory_options(uint64_t megabytes) {
    enum { LARGEST_STACK = 1024, LEAST_HEAP = 16, OUTSIDE_THE_HEAP = 40 };
    const size_t heap = max_size(megabytes, LEAST_HEAP + OUTSIDE_THE_HEAP) - OUTSIDE_THE_HEAP;
    struct phrase options = {""};
    phrase_add(&options, "-Xms%dm -Xmx%zum -XX:NewRatio=15 -Xss%zum", LEAST_HEAP, heap,
               min_size(megabytes, LARGEST_STACK));
    return options;
}

/* javac wants a file named after its public class and without a byte order mark, and java the name
 * of the class to run. Latin-1 takes comments in any encoding. */
static bool prepare_java(struct solution *solution, const char *folder, uint64_t megabytes) {
    const pk_string mark = string_of(BYTE_ORDER_MARK);
    struct shell_command *build = &solution->build, *run = &solution->run;
    struct input source;
    if (!input_open_raw(&source, build->file.text))
        return false;
    pk_string text = source.text;
    if (starts_with(text, mark))
        text = between(text.data + mark.size, end_of(text));
    const struct java_names names = find_java_names(text);
    build->file = format_path("%s.java", names.file.text);
    build->script =
        format_path("%s -encoding %s", build->script.text,
                    u8_check((const uint8_t *)text.data, text.size) ? "ISO-8859-1" : "UTF-8");
    run->file = format_path("%s", folder);
    run->script = format_path("%s %s '%s'", run->script.text, java_memory_options(megabytes).text,
                              names.main.text);
    const bool ok = write_whole_file(format_path("%s/%s", folder, build->file.text).text, text);
    return input_close(&source) && ok;
}

/* One without a runner is built into the program "solution". */
static const struct language {
    const char *extension;
    struct tool builder, runner;
    double seconds;
    bool (*prepare)(struct solution *solution, const char *folder,
                    uint64_t megabytes); /* or NULL */
} languages[] = {
    {".c", {"CC", "cc", "-O2 -x c \"$1\" -o solution -lm"}, .seconds = USUAL_SECONDS},
    {".cpp", {"CXX", "c++", "-O2 -x c++ \"$1\" -o solution"}, .seconds = USUAL_SECONDS},
    {".cc", {"CXX", "c++", "-O2 -x c++ \"$1\" -o solution"}, .seconds = USUAL_SECONDS},
    {".pas", {NULL, "fpc", "-O2 -gl -l- -v0 \"$1\""}, .seconds = USUAL_SECONDS, prepare_pascal},
    /* -I keeps a classmate's bisect.py from standing in for the library's. */
    {".py",
     {NULL, "python3",
      "-I -c 'import sys, tokenize; sys.tracebacklimit = 0; "
      "compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], \"exec\")' \"$1\""},
     {NULL, "python3", "-IB \"$1\""},
     .seconds = 10},
    {".java",
     {NULL, "javac", "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -nowarn -d . \"$1\""},
     {NULL, "java", "-XX:-UsePerfData -XX:+UseSerialGC -cp \"$1\""},
     USUAL_SECONDS,
     prepare_java},
};

static const struct language *language_of(const char *path) {
    const char *extension = strrchr(file_name_of(path), '.');
    for (size_t i = 0; extension && i < COUNT_OF(languages); i++)
        if (strcasecmp(extension, languages[i].extension) == 0)
            return &languages[i];
    return NULL;
}

/* ---- Commands ---- */

/* Commands run in another folder. Links stay, since a program may go by the name it is called by.
 */
static struct path absolute(const char *path) {
    char here[PATH_MAX];
    return *path == '/' || !getcwd(here, sizeof here) ? format_path("%s", path)
                                                      : format_path("%s/%s", here, path);
}

static bool can_be_run(const char *path) {
    struct stat state;
    return stat(path, &state) == 0 && S_ISREG(state.st_mode) && access(path, X_OK) == 0;
}

/* As a shell would. */
static bool find_program(pk_string name, struct path *path) {
    const char *folders = has_byte(name, '/') ? "" : getenv("PATH");
    for (const char *next = folders ? folders : "/usr/bin:/bin";; next++) {
        const int size = (int)strcspn(next, ":");
        *path = absolute(
            format_path("%.*s%s%.*s", size, next, size > 0 ? "/" : "", (int)name.size, name.data)
                .text);
        if (can_be_run(path->text) || !*(next += size))
            return can_be_run(path->text);
    }
}

static bool make_command(struct tool tool, const struct solution *solution,
                         struct shell_command *command) {
    const char *given = tool.variable ? getenv(tool.variable) : NULL;
    const pk_string words = trimmed(string_of(given && *given ? given : tool.program));
    const pk_string name = first_word(words);
    command->script = format_path("exec \"$0\"%.*s %s", (int)(words.size - name.size), end_of(name),
                                  tool.arguments);
    command->file = absolute(solution->name.text);
    if (strlen(command->script.text) + 1 == sizeof command->script.text)
        return fail("the command %s is too long", quote(words).text);
    if (find_program(name, &command->program))
        return true;
    fail("%s needs the program %s, which was not found", show_path(solution->name.text).text,
         quote(name).text);
    return tool.variable && explain("Install it, or name another in %s.", tool.variable);
}

static bool find_commands(struct solution *solution, const char *with) {
    const struct language *language = solution->language;
    if (with)
        return make_command((struct tool){NULL, with, "\"$1\""}, solution, &solution->run);
    solution->run =
        (struct shell_command){{"exec \"$0\""}, .program = absolute(solution->name.text)};
    return !language || (make_command(language->builder, solution, &solution->build) &&
                         (!language->runner.program ||
                          make_command(language->runner, solution, &solution->run)));
}

/* ---- Files and folders ---- */

static bool fail_to_open(const char *path) {
    return fail("%s: cannot read: %s", show_path(path).text, strerror(errno));
}

/* On a Windows disk every file may be run, so its first bytes must say that it is a program. */
static bool is_program(const char *path) {
    char start[5] = "";
    const int file = can_be_run(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    const bool was_read = file >= 0 && read_some(file, start, sizeof start - 1) > 0;
    close(file);
    return was_read && (strcmp(start, "\177ELF") == 0 || strncmp(start, "#!", 2) == 0);
}

static bool add_file(struct solutions *solutions, const char *path,
                     const struct solution_settings *settings) {
    if (access(path, R_OK) != 0)
        return fail_to_open(path);
    struct solution *list = realloc(solutions->list, (solutions->count + 1) * sizeof *list);
    if (!list)
        return fail_no_memory();
    solutions->list = list;
    const struct language *language = language_of(path);
    struct solution *solution = &list[solutions->count++];
    *solution = (struct solution){
        .name = format_path("%s", path),
        .language = settings->with ? NULL : language,
        .seconds = settings->seconds > 0 ? settings->seconds
                   : language            ? language->seconds
                                         : USUAL_SECONDS,
    };
    return find_commands(solution, settings->with);
}

static bool add_if_solution(struct solutions *solutions, const char *path,
                            const struct solution_settings *settings) {
    struct stat state = {0};
    const bool is_file =
        stat(path, &state) == 0 && S_ISREG(state.st_mode) && *file_name_of(path) != '.';
    if (is_file && (settings->with || language_of(path) || is_program(path)))
        return add_file(solutions, path, settings);
    note("skipped %s, which is %s", show_path(path).text,
         is_file                  ? "neither a program nor in a known language"
         : S_ISDIR(state.st_mode) ? "a folder; name it too, to test what it holds"
                                  : "hidden, or no plain file");
    return true;
}

/* Names are compared as bytes, since permkit sets no locale. */
static bool add_folder(struct solutions *solutions, const char *path,
                       const struct solution_settings *settings) {
    struct dirent **entries;
    const int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0)
        return fail_to_open(path);
    const size_t before = solutions->count;
    const char *slash = *file_name_of(path) ? "/" : "";
    bool ok = solutions->has_folder = true;
    for (int i = 0; i < count; i++) {
        if (ok && !is_dot_or_dots(entries[i]->d_name))
            ok = add_if_solution(
                solutions, format_path("%s%s%s", path, slash, entries[i]->d_name).text, settings);
        free(entries[i]);
    }
    free(entries);
    return ok && (solutions->count > before ||
                  fail("%s: the folder holds no solution", show_path(path).text));
}

bool add_solutions(struct solutions *solutions, const char *path,
                   const struct solution_settings *settings) {
    struct stat state;
    if (stat(path, &state) != 0)
        return fail_to_open(path);
    if (S_ISDIR(state.st_mode))
        return add_folder(solutions, path, settings);
    if (!S_ISREG(state.st_mode))
        return fail("%s: a solution is run many times, so it must be a plain file",
                    show_path(path).text);
    if (settings->with || language_of(path) || can_be_run(path))
        return add_file(solutions, path, settings);
    struct phrase known = {""};
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        phrase_add(&known, " %s", languages[i].extension);
    fail("%s: this is no program, and its name ends in none of%s", show_path(path).text,
         known.text);
    return explain("Name the command that runs it with --with, as in --with node.");
}

/* ---- Building ---- */

bool prepare_build(struct solution *solution, const char *folder,
                   const struct solution_settings *settings) {
    const struct language *language = solution->language;
    if (!language)
        return true;
    if (mkdir(folder, S_IRWXU) != 0)
        return fail("cannot make %s: %s", show_path(folder).text, strerror(errno));
    if (!language->runner.program)
        solution->run.program = format_path("%s/solution", folder);
    return !language->prepare || language->prepare(solution, folder, settings->megabytes);
}
