#include "driver.h"

#include "call/parse.h"
#include "commands.h"
#include "io/strings.h"
#include "support/bits.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_LINE = 2048, MOST_WORDS = LONGEST_LINE / 2, MOST_RUNS = 32 };

/* A whole input, or any result that is run again, must fit a pipe. */
enum { LONGEST_INPUT = 16 << 10, PIPE_ROOM = 1 << 20 };

static struct {
    int log; /* standard error, before the fuzzer closes it */
    pk_context *context;
    char line[LONGEST_LINE]; /* of the last run */
    char *outputs[MOST_RUNS];
    size_t runs, messages;
} driver;

_Noreturn void fail_property(const char *property, const char *file, int line) {
    dprintf(driver.log, "ERROR: %s:%d: %s does not hold after `permkit %s`\n", file, line, property,
            driver.line);
    abort();
}

pk_string take_part(pk_string *rest) {
    const pk_string mark = string_of("%%\n");
    const char *at = memmem(rest->data, rest->size, mark.data, mark.size);
    pk_string part = at ? between(rest->data, at) : *rest;
    *rest = between(at ? at + mark.size : end_of(*rest), end_of(*rest));
    return part;
}

struct file {
    int descriptor;
    char path[sizeof "/dev/fd/2147483647"];
};

static struct file file_of(int descriptor) {
    require(descriptor >= 0);
    struct file file = {descriptor, ""};
    snprintf(file.path, sizeof file.path, "/dev/fd/%d", descriptor);
    return file;
}

static struct file pipe_holding(pk_string bytes) {
    int ends[2];
    require(pipe2(ends, O_NONBLOCK) == 0);
    require(bytes.size <= LONGEST_INPUT || fcntl(ends[1], F_SETPIPE_SZ, PIPE_ROOM) > 0);
    require(write(ends[1], bytes.data, bytes.size) == (ssize_t)bytes.size);
    close(ends[1]);
    return file_of(ends[0]);
}

static pk_string keep_output(struct file file) {
    struct stat state;
    require(fstat(file.descriptor, &state) == 0 && driver.runs < MOST_RUNS);
    size_t size = (size_t)state.st_size;
    char *bytes = driver.outputs[driver.runs++] = malloc(size + 1);
    require(bytes && pread(file.descriptor, bytes, size, 0) == state.st_size);
    return (pk_string){bytes, size};
}

static void hear_message(void *unused, const char *message) {
    (void)unused;
    driver.messages++;
    for (; *message; message++)
        require((uint8_t)*message >= ' ' && *message != '\x7f');
}

static const struct command *command_named(const char *name) {
    for (const struct command_group *const *group = command_groups; *group; group++)
        for (const struct command *const *command = (*group)->commands; *command; command++)
            if (strcmp((*command)->name, name) == 0)
                return *command;
    fail_property("the command exists", __FILE__, __LINE__);
}

/* The result goes to `result` even under -o, which then only chooses its format. */
static int run_words(int count, char *const *words, const struct file *result) {
    static struct output output;
    struct call call = {
        .command = command_named(words[1]), .context = driver.context, .output = &output};
    require(parse_call(&call, count, words, 1) == EXIT_DONE);
    require(output_open(&output, result->path));
    int status = call.command->run(&call);
    require(output_commit(&output));
    free(call.arguments);
    return status;
}

static int run_line(struct file *a, struct file *b, const struct file *result) {
    char line[sizeof "permkit " + LONGEST_LINE];
    snprintf(line, sizeof line, "permkit %s", driver.line);
    char *words[MOST_WORDS + 2] = {0};
    int count = 0;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        words[count++] = strcmp(word, "A") == 0 ? a->path : strcmp(word, "B") == 0 ? b->path : word;
    require(count >= 2);
    driver.messages = 0;
    report_redirect(hear_message, NULL);
    return run_words(count, words, result);
}

struct outcome run(pk_string a, pk_string b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    require(vsnprintf(driver.line, sizeof driver.line, format, arguments) < LONGEST_LINE);
    va_end(arguments);
    struct file files[] = {pipe_holding(a), pipe_holding(b), file_of(memfd_create("result", 0))};
    struct outcome outcome = {.status = run_line(&files[0], &files[1], &files[2])};
    outcome.output = keep_output(files[2]);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        close(files[i].descriptor);
    bool is_checker = starts_with(string_of(driver.line), string_of("check "));
    if (!is_checker && (outcome.status == EXIT_FAILED || outcome.status == EXIT_WRONG_CALL))
        require(driver.messages > 0 && outcome.output.size == 0);
    return outcome;
}

pk_string result_of(struct outcome outcome) {
    require(outcome.status == EXIT_DONE);
    return outcome.output;
}

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    driver.log = dup(STDERR_FILENO);
    return 0;
}

/* The size picks the instruction set, so that a finding brings its own along. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > LONGEST_INPUT)
        return 0;
    driver.context = pk_context_new();
    require(driver.context);
    pk_context_set_threads(driver.context, 1);
    pk_context_limit_isa(driver.context, (pk_isa)(size % (PK_ISA_AVX512 + 1)));
    try_input((pk_string){(const char *)data, size});
    while (driver.runs > 0)
        free(driver.outputs[--driver.runs]);
    pk_context_free(driver.context);
    return 0;
}
