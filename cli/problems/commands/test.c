#include "call/options.h"
#include "problems/commands/problem_options.h"
#include "problems/testing/marking.h"
#include "problems/testing/workshop.h"
#include "support/bits.h"

#include <stdlib.h>

enum {
    EXIT_NOT_ACCEPTED = 3,
    USUAL_MEGABYTES = 256,
    MOST_SECONDS = 1000000,
    MOST_MEGABYTES = 1 << 20
};

static const struct parameter operand_solution = {
    .name = "SOLUTION", .kind = VALUE_INPUT, .is_repeated = true};

static const struct parameter option_time = {
    .name = "time",
    .kind = VALUE_TEXT,
    .value_name = "SECONDS",
    .help =
        "Processor time for one test (default: 2, and 10 for Python). A run is also stopped after "
        "twice that, plus a second, by the clock.",
};

static const struct parameter option_memory = {
    .name = "memory",
    .kind = VALUE_NUMBER,
    .value_name = "MB",
    .least = 1,
    .help = "Peak resident memory (default: 256). The stack may be as large.",
};

static const struct parameter option_files = {
    .name = "files",
    .help = "The solution reads input.txt and writes output.txt.",
};

static const struct parameter option_with = {
    .name = "with",
    .kind = VALUE_TEXT,
    .value_name = "COMMAND",
    .help = "Run the file through this command, such as node, whatever its name. It runs in "
            "another folder, so give any other file by its full path.",
};

static const struct parameter option_stress = {
    .name = "stress",
    .kind = VALUE_NUMBER,
    .value_name = "N",
    .help = "After the suite, try N small random tests over all shapes.",
};

static const struct parameter option_suite_seed = {
    .name = "seed",
    .kind = VALUE_NUMBER,
    .value_name = "S",
    .help = "The seed of the tests (default: 1).",
};

static const struct parameter option_save = {
    .name = "save",
    .kind = VALUE_OUTPUT,
    .value_name = "FILE",
    .help = "Keep the smallest failing test, for one solution.",
};

static const struct parameter option_json_lines = {
    .name = "json",
    .help = "Print one JSON object on a line for each solution, with its smallest failing test.",
};

static bool read_seconds(const struct call *call, double *seconds) {
    const char *text = call_text(call, &option_time);
    char *end = NULL;
    *seconds = text ? strtod(text, &end) : 0;
    return !text || (!*end && *seconds > 0 && *seconds <= (double)MOST_SECONDS) ||
           refuse_call(call, "--time is a number of seconds above 0, such as 1.5, not %s",
                       quote_text(text).text);
}

static bool read_session(const struct call *call, struct session *session) {
    *session = (struct session){
        .context = call->context,
        .suite = call_suite(call, &option_suite_seed),
        .stress = call_number(call, &option_stress, 0),
        .settings = {.with = call_text(call, &option_with),
                     .megabytes = call_number(call, &option_memory, USUAL_MEGABYTES),
                     .uses_files = call_has(call, &option_files)},
    };
    if (session->settings.megabytes > MOST_MEGABYTES)
        return refuse_call(call, "--memory is at most %d megabytes", MOST_MEGABYTES);
    if (session->stress > UINT32_MAX)
        return refuse_call(call, "--stress is at most %u", UINT32_MAX);
    if (session->settings.with && trimmed(string_of(session->settings.with)).size == 0)
        return refuse_call(call, "--with needs a command");
    return read_seconds(call, &session->settings.seconds);
}

/* Elsewhere a result may replace an input, but a report is no new version of a solution. */
static bool spares_solutions(const struct call *call, const struct solutions *solutions) {
    const char *path = call_text(call, &option_output);
    for (size_t i = 0; !is_standard_stream(path) && i < solutions->count; i++)
        if (would_make_same_file(path, solutions->list[i].name.text))
            return refuse_call(call, "writing to %s would overwrite SOLUTION",
                               quote_text(path).text);
    return true;
}

static int test(const struct call *call, const struct session *session,
                struct solutions *solutions) {
    for (const struct argument *next = NULL; (next = call_next(call, &operand_solution, next));)
        if (!add_solutions(solutions, next->text, &session->settings))
            return EXIT_FAILED;
    if (!spares_solutions(call, solutions))
        return EXIT_WRONG_CALL;
    const struct marking_settings settings = {call->output, call_has(call, &option_json_lines),
                                              solutions->count > 1 || solutions->has_folder,
                                              call_text(call, &option_save)};
    if (settings.is_table && settings.save_path) {
        refuse_call(call,
                    "--save is for one solution; for several, --json gives each smallest test");
        return EXIT_WRONG_CALL;
    }
    bool are_all_accepted = false;
    bool ok =
        open_workshop((uint32_t)min_size(pk_context_threads(call->context), solutions->count)) &&
        mark_solutions(session, solutions, &settings, &are_all_accepted);
    close_workshop();
    return !ok ? EXIT_FAILED : are_all_accepted ? EXIT_DONE : EXIT_NOT_ACCEPTED;
}

static int run_test(const struct call *call) {
    struct session session;
    if (!read_session(call, &session))
        return EXIT_WRONG_CALL;
    struct solutions solutions = {0};
    int status = test(call, &session, &solutions);
    free(solutions.list);
    return status;
}

static const struct option_group test_options = {
    .title = "Options",
    .options = PARAMETERS(&option_time, &option_memory, &option_files, &option_with, &option_stress,
                          &option_suite_seed, &option_max_size, &option_repeats, &option_save,
                          &option_json_lines),
};

const struct command command_test = {
    .name = "test",
    .summary = "Build a solution, run it on every test, and show where it fails",
    .description =
        "A SOLUTION is a source file, a program, or a folder of those. Sources that end in .c, "
        ".cpp, .cc, .py, .pas or .java are built as a judge would build them; CC and CXX choose "
        "the "
        "compilers.\n"
        "One solution gets a line for each test, from the smallest, and stops at its first "
        "failure. That test is then shrunk, unless the failure is a limit. Several solutions, or a "
        "folder, run every test, and give a TSV table of marks.\n"
        "The verdicts are accepted, wrong-answer, wrong-format, time-limit, memory-limit, crash "
        "and compile-error. The exit status is 0 if every solution is accepted, and otherwise 3.\n"
        "A solution is trusted code: it runs with your rights, and can read or change your files.",
    .example = "$ echo 'int main(void) { return 0; }' > nothing.c\n"
               "$ permkit test championship nothing.c | tail -n 7\n"
               "input:\n    1\n    a\noutput: nothing\na right answer:\n    1\n"
               "wrong-format: expected 1 number, but found 0\n",
    .operands = PARAMETERS(&operand_problem, &operand_solution),
    .groups = GROUPS(&test_options),
    .run = run_test,
};
