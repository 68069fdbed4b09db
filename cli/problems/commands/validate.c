#include "call/options.h"
#include "problems/commands/problem_options.h"
#include "problems/strict.h"

#define IGNORED_OPTION(option_name, value)                                \
    &(const struct parameter) {                                           \
        .name = (option_name), .kind = VALUE_TEXT, .value_name = (value), \
        .help = "Ignored likewise."                                       \
    }

static bool is_for_kattis(const struct call *call) {
    return call_number(call, &option_protocol, PROTOCOL_TESTLIB) == PROTOCOL_KATTIS;
}

/* Any fault shows within the size of the largest valid test. The margin lets a message quote it. */
static bool open_test(struct input *input, const struct call *call) {
    enum { MARGIN = 4096 };
    return input_open_start(
        input, call_text(call, &operand_file),
        (struct input_bounds){.most_bytes = call_problem(call)->largest_file + MARGIN});
}

/* Released versions took such a test, so it stays valid. */
static bool note_repeat(pk_context *context, const struct input *input, const struct test *test) {
    size_t item = test->n;
    if (test->problem->find_repeat && !test->problem->find_repeat(context, test, &item))
        return false;
    if (item < test->n)
        note_at(input, NULL,
                "%s %zu repeats an earlier title, but the statement's titles are distinct",
                test->problem->noun, item + 1);
    return true;
}

static int run_validate(const struct call *call) {
    const struct problem *problem = call_problem(call);
    const bool is_kattis = is_for_kattis(call);
    struct input input;
    if (!open_test(&input, call))
        return EXIT_FAILED;
    struct strict_reader reader;
    struct test test = {0};
    bool is_valid = strict_begin(&reader, &input) && problem->validate(&reader) &&
                    solve_test(problem, call->context, &input, &test) &&
                    note_repeat(call->context, &input, &test);
    test_free(&test);
    bool blames_test = report_last_subject() == &input; /* and not a lack of memory */
    if (!input_close(&input))
        return EXIT_FAILED;
    if (!is_valid)
        return is_kattis && blames_test ? KATTIS_REJECTED : EXIT_FAILED;
    output_format(call->output, "valid: %s\n", counted(test.n, problem->noun).text);
    return is_kattis ? KATTIS_ACCEPTED : EXIT_DONE;
}

static const struct option_group validate_options = {
    .title = "Options",
    .options =
        PARAMETERS(&option_protocol, &option_testset, &option_test_group,
                   IGNORED_OPTION("testOverviewLogFileName", "FILE"),
                   IGNORED_OPTION("testMarkupFileName", "FILE"), IGNORED_OPTION("testCase", "N"),
                   IGNORED_OPTION("testCaseFileName", "FILE")),
};

const struct command command_validate = {
    .name = "validate",
    .summary = "Hold a test to the statement's format and limits",
    .description =
        "Exits with 0 if FILE is a valid test of PROBLEM that has an answer. If it is not, names "
        "the first line at fault and the rule that it breaks, and exits with 1. Under "
        "--protocol kattis, the two statuses are 42 and 43, and all from the first unknown option "
        "on is ignored.\n"
        "A test is plain ASCII. Every line ends in LF, the last one too. There are no blank "
        "lines, no spaces but one between two words, and no signs or leading zeros.\n"
        "inversions: 1 to 262144 entries, on any number of lines; entry v is at most N - v.\n"
        "championship: 1 to 10000 names of 1 to 20 lower-case Latin letters.\n"
        "cards: 1 to 500000 books, with titles of 1 to 10 such letters; every title is on as "
        "many cards as books. A repeated title goes beyond the statement, and gets a note.",
    .example = "$ printf '2\\nb\\nba\\n' | permkit validate championship\n"
               "valid: 2 teams\n",
    .operands = PARAMETERS(&operand_problem, &operand_file),
    .groups = GROUPS(&validate_options),
    .rejection_status = KATTIS_REJECTED,
    .stops_at_unknown_option = is_for_kattis,
    .run = run_validate,
};
