#include "problems/testing/solution.h"

#include "io/input.h"
#include "io/input_text.h"
#include "io/report.h"
#include "io/utf8.h"
#include "problems/testing/java.h"
#include "problems/testing/workshop.h"
#include "support/bits.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#define USUAL_SECONDS 2.0

/* ---- Languages ---- */

/* Each gives `build` and `run` their arguments. */
typedef bool prepare_fn(struct solution *solution, const char *folder, uint64_t megabytes);

static void add_arguments(struct command_line *command, const char *const *arguments) {
    while (*arguments)
        add_argument(command, *arguments++);
}

/* Up to the first that is NULL. */
#define ADD_ARGUMENTS(command, ...) add_arguments(command, (const char *const[]){__VA_ARGS__, NULL})

static bool prepare_c(struct solution *solution, const char *folder, uint64_t megabytes) {
    (void)folder;
    (void)megabytes;
    ADD_ARGUMENTS(&solution->build, "-O2", "-x", "c", absolute_path(solution->name.text).text, "-o",
                  conventions.built_program, conventions.math_library);
    return true;
}

static bool prepare_cpp(struct solution *solution, const char *folder, uint64_t megabytes) {
    (void)folder;
    (void)megabytes;
    ADD_ARGUMENTS(&solution->build, "-O2", "-x", "c++", absolute_path(solution->name.text).text,
                  "-o", conventions.built_program);
    return true;
}

/* fpc would take a classmate's math.pas, or the file's own name, for a unit. */
static bool prepare_pascal(struct solution *solution, const char *folder, uint64_t megabytes) {
    (void)megabytes;
    ADD_ARGUMENTS(&solution->build, "-O2", "-gl", "-l-", "-v0", "solution.pas");
    return copy_file(absolute_path(solution->name.text).text,
                     format_path("%s/solution.pas", folder).text);
}

/* -I keeps a classmate's bisect.py from standing in for the library's. */
static bool prepare_python(struct solution *solution, const char *folder, uint64_t megabytes) {
    static const char check_syntax[] =
        "import sys, tokenize; sys.tracebacklimit = 0; "
        "compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], 'exec')";
    (void)folder;
    (void)megabytes;
    const struct path source = absolute_path(solution->name.text);
    ADD_ARGUMENTS(&solution->build, "-I", "-Xutf8", "-c", check_syntax, source.text);
    ADD_ARGUMENTS(&solution->run, "-IB", "-Xutf8", source.text);
    return true;
}

/* Without a bound on the heap, garbage would count as memory. A large array must fit in the part of
 * the heap that is not for young objects. */
static void add_java_memory(struct command_line *run, size_t megabytes) {
    enum { LARGEST_STACK = 1024, LEAST_HEAP = 16, OUTSIDE_THE_HEAP = 40 };
    const size_t heap = max_size(megabytes, LEAST_HEAP + OUTSIDE_THE_HEAP) - OUTSIDE_THE_HEAP;
    ADD_ARGUMENTS(run, format_path("-Xms%dm", LEAST_HEAP).text, format_path("-Xmx%zum", heap).text,
                  "-XX:NewRatio=15",
                  format_path("-Xss%zum", min_size(megabytes, LARGEST_STACK)).text);
}

/* javac wants a file named after its public class and without a byte order mark, and java the name
 * of the class to run. Latin-1 takes comments in any encoding. */
static bool prepare_java(struct solution *solution, const char *folder, uint64_t megabytes) {
    const pk_string mark = string_of(BYTE_ORDER_MARK);
    struct input source;
    if (!input_open_raw(&source, absolute_path(solution->name.text).text))
        return false;
    pk_string text = source.text;
    if (starts_with(text, mark))
        text = between(text.data + mark.size, end_of(text));
    const struct java_names names = find_java_names(text);
    const struct path file = format_path("%s.java", names.file.text);
    ADD_ARGUMENTS(&solution->build, "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-nowarn",
                  "-d", ".", file.text, "-encoding", is_utf8(text) ? "UTF-8" : "ISO-8859-1");
    add_java_memory(&solution->run, (size_t)megabytes);
    ADD_ARGUMENTS(&solution->run, "-XX:-UsePerfData", "-XX:+UseSerialGC", "-cp", folder,
                  names.main.text);
    const bool ok = write_whole_file(format_path("%s/%s", folder, file.text).text, text);
    return input_close(&source) && ok;
}

#define ONLY_NAME(text)              \
    (const struct program_name[2]) { \
        { .name = (text) }           \
    }

/* One without a runner is built into a program. */
static const struct language {
    const char *extension;
    prepare_fn *prepare;
    double seconds;
    const struct program_name *builder, *runner;
    const char *variable; /* that may name another builder, with arguments of its own */
} languages[] = {
    {".c", prepare_c, USUAL_SECONDS, conventions.c, .variable = "CC"},
    {".cpp", prepare_cpp, USUAL_SECONDS, conventions.cpp, .variable = "CXX"},
    {".cc", prepare_cpp, USUAL_SECONDS, conventions.cpp, .variable = "CXX"},
    {".pas", prepare_pascal, USUAL_SECONDS, .builder = ONLY_NAME("fpc")},
    {".py", prepare_python, 10, conventions.python, .runner = conventions.python},
    {".java", prepare_java, USUAL_SECONDS, ONLY_NAME("javac"), .runner = ONLY_NAME("java")},
};

static const struct language *language_of(const char *path) {
    struct path name = format_path("%s", file_name_of(path));
    for (char *at = name.text; *at; at++)
        *at = (char)tolower((uint8_t)*at);
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (ends_with(string_of(name.text), string_of(languages[i].extension)))
            return &languages[i];
    return NULL;
}

/* ---- Commands ---- */

static bool fail_without(const struct solution *solution, pk_string program) {
    return fail("%s needs the program %s, which was not found", show_path(solution->name.text).text,
                quote(program).text);
}

static bool find_by_names(const struct solution *solution, const struct program_name *names,
                          struct command_line *command) {
    const struct program_name *next = names;
    do {
        if (find_program(string_of(next->name), &command->program)) {
            ADD_ARGUMENTS(command, next->argument);
            return true;
        }
    } while ((++next)->name);
    fail_without(solution, string_of(names->name));
    for (next = names + 1; next->name; next++)
        explain("Nor was %s.", quote_text(next->name).text);
    return false;
}

/* The first word, or as much as stands in double quotes. */
static pk_string program_in(pk_string words) {
    const char *end = *words.data == '"' ? strchr(words.data + 1, '"') : NULL;
    return end ? between(words.data, end + 1) : first_word(words);
}

/* A path with spaces needs no quotes if no argument follows it. */
static bool find_given(const struct solution *solution, const char *given,
                       struct command_line *command) {
    const pk_string words = trimmed(string_of(given));
    const pk_string name = program_in(words);
    if (words.size + 1 >= sizeof command->shell_words.text)
        return fail("the command %s is too long", quote(words).text);
    if (find_program(words, &command->program))
        return true;
    if (!find_program(without_quotes(name), &command->program))
        return fail_without(solution, without_quotes(name));
    command->shell_words = format_path("%.*s", (int)(words.size - name.size), end_of(name));
    return true;
}

static bool find_builder(struct solution *solution) {
    const char *variable = solution->language->variable;
    const struct path given = variable ? read_variable(variable) : (struct path){""};
    if (*given.text ? find_given(solution, given.text, &solution->build)
                    : find_by_names(solution, solution->language->builder, &solution->build))
        return true;
    return variable && explain("Install it, or name another in %s.", variable);
}

static bool find_commands(struct solution *solution, const char *with) {
    const struct language *language = solution->language;
    if (with) {
        add_argument(&solution->run, absolute_path(solution->name.text).text);
        return find_given(solution, with, &solution->run);
    }
    solution->run.program = absolute_path(solution->name.text);
    return !language ||
           (find_builder(solution) &&
            (!language->runner || find_by_names(solution, language->runner, &solution->run)));
}

/* ---- Files and folders ---- */

static bool fail_to_open(const char *path, int error) {
    return fail("%s: cannot read: %s", show_path(path).text, strerror(error));
}

static bool add_file(struct solutions *solutions, const char *path,
                     const struct solution_settings *settings) {
    const int file = open_to_read(path);
    if (file < 0)
        return fail_to_open(path, errno);
    close_file(file);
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
    struct file_state state;
    const bool is_file =
        examine_path(path, &state) == 0 && state.kind == REGULAR_FILE && *file_name_of(path) != '.';
    if (is_file && (settings->with || language_of(path) || is_program(path)))
        return add_file(solutions, path, settings);
    note("skipped %s, which is %s", show_path(path).text,
         is_file           ? "neither a program nor in a known language"
         : is_folder(path) ? "a folder; name it too, to test what it holds"
                           : "hidden, or no plain file");
    return true;
}

struct listing {
    struct path *names;
    size_t count;
    bool lacks_memory;
};

static bool keep_name(void *user, const char *name) {
    struct listing *listing = user;
    struct path *names = realloc(listing->names, (listing->count + 1) * sizeof *names);
    listing->lacks_memory = !names;
    if (!names)
        return false;
    listing->names = names;
    names[listing->count++] = format_path("%s", name);
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const struct path *)a)->text, ((const struct path *)b)->text);
}

static bool add_folder(struct solutions *solutions, const char *path,
                       const struct solution_settings *settings) {
    struct listing listing = {0};
    const int error = list_folder(path, keep_name, &listing);
    bool ok = error ? fail_to_open(path, error) : !listing.lacks_memory || fail_no_memory();
    if (listing.count > 0)
        qsort(listing.names, listing.count, sizeof *listing.names, compare_names);
    const size_t before = solutions->count;
    const char *slash = *file_name_of(path) ? "/" : "";
    solutions->has_folder = true;
    for (size_t i = 0; ok && i < listing.count; i++)
        ok = add_if_solution(
            solutions, format_path("%s%s%s", path, slash, listing.names[i].text).text, settings);
    free(listing.names);
    return ok && (solutions->count > before ||
                  fail("%s: the folder holds no solution", show_path(path).text));
}

bool add_solutions(struct solutions *solutions, const char *path,
                   const struct solution_settings *settings) {
    struct file_state state;
    const int error = examine_path(path, &state);
    if (error)
        return fail_to_open(path, error);
    if (state.kind == FOLDER_FILE)
        return add_folder(solutions, path, settings);
    if (state.kind != REGULAR_FILE)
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
    if (!language->runner)
        solution->run.program = format_path("%s/%s", folder, conventions.built_program);
    return make_work_folder(folder) && language->prepare(solution, folder, settings->megabytes);
}

bool finish_build(const struct solution *solution, const struct solution_settings *settings) {
    return solution->language->runner ||
           allow_stack(solution->run.program.text, settings->megabytes);
}
