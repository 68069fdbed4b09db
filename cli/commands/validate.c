#include "call/common_options.h"
#include "problems/problem.h"
#include "problems/strict.h"
#include "support/pages.h"

static bool has_answer(const struct problem *problem, pk_context *context,
                       const struct input *input, size_t *n) {
    struct test test;
    uint32_t *answer;
    bool ok = read_and_solve(problem->solver, context, input, &test, &answer);
    *n = test.n;
    test_free(&test);
    pk_pages_free(answer);
    return ok;
}

static int run_validate(const struct call *call) {
    const struct problem *problem = call_problem(call);
    struct input input;
    if (!input_open_raw(&input, call_text(call, &operand_file)))
        return EXIT_FAILED;
    struct strict_reader reader;
    size_t n = 0;
    bool ok = strict_begin(&reader, &input) && problem->validate(&reader) &&
              has_answer(problem, call->context, &input, &n);
    ok = input_close(&input) && ok;
    if (ok)
        output_format(call->output, "valid: %s\n", counted(n, problem->noun).text);
    return exit_status(ok);
}

const struct command command_validate = {
    .name = "validate",
    .summary = "Hold a test to the statement's format and limits",
    .description =
        "Exits with 0 if FILE is a valid test of PROBLEM that has an answer. If it is not, names "
        "the first line at fault and the rule that it breaks, and exits with 1.\n"
        "A test is plain ASCII. Every line ends in LF, the last one too. There are no blank "
        "lines, no spaces but one between two words, and no signs or leading zeros.\n"
        "inversions: 1 to 262144 entries, on any number of lines; entry v is at most N - v.\n"
        "championship: 1 to 10000 names of 1 to 20 lower-case Latin letters.\n"
        "cards: 1 to 500000 books, with titles of 1 to 10 such letters; every title is on as "
        "many cards as books.",
    .example = "$ printf '2\\nb\\nba\\n' | permkit validate championship\n"
               "valid: 2 teams\n",
    .operands = PARAMETERS(&operand_problem, &operand_file),
    .run = run_validate,
};
