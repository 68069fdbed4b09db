#include "call/options.h"
#include "npy/numbers.h"
#include "problems/commands/problem_options.h"
#include "problems/teaching.h"

static const struct parameter option_explain = {
    .name = "explain",
    .help = "Work the test step by step before the answer. For at most 100 items.",
};

static bool teach(const struct call *call, const struct input *input, const struct test *test) {
    const struct problem *problem = test->problem;
    if (test->n > LARGEST_LESSON) {
        fail_at(input, NULL, "--explain takes at most %s, but this test has %zu",
                counted(LARGEST_LESSON, problem->noun).text, test->n);
        return explain(
            "Leave out --explain, or make a small test with 'permkit generate %s --size 6'.",
            problem->name);
    }
    problem->teach(call->output, test);
    return true;
}

static int run_solve(const struct call *call) {
    const bool explains = call_has(call, &option_explain);
    if (explains && wants_npy(call)) {
        refuse_call(call, "--explain writes text, which a .npy file cannot hold");
        return EXIT_WRONG_CALL;
    }
    const struct problem *problem = call_problem(call);
    struct input input;
    if (!input_open(&input, call_text(call, &operand_file)))
        return EXIT_FAILED;
    struct test test;
    bool ok = solve_test(problem, call->context, &input, &test) &&
              (!explains || teach(call, &input, &test));
    test_free_items(&test);
    ok = input_close(&input) && ok;
    if (ok) /* as text, unless -o names a .npy file */
        write_vector(call->context, call->output, test.answer, test.n, problem->answer_base,
                     problem->answer_separator);
    test_free(&test);
    return exit_status(ok);
}

static const struct option_group solve_options = {
    .title = "Options",
    .options = PARAMETERS(&option_explain),
};

const struct command command_solve = {
    .name = "solve",
    .summary = "Print the answer to inversions, championship or cards",
    .description =
        "Prints the answer to a test of PROBLEM. Any size and any names are taken; names are "
        "compared as bytes.\n"
        "inversions: the input is the inversion table of a permutation, without a count. The "
        "answer is the inversion table of its inverse.\n"
        "championship: a count, then one team's name on each line. The answer is the teams' "
        "numbers in the order that makes the joined names smallest.\n"
        "cards: a count, then on each line a book's title and the title on the card inside it. "
        "Line i of the answer is the book that holds the card of book i.",
    .example = "$ echo 2 0 1 1 0 | permkit solve inversions\n"
               "1 3 0 0 0\n",
    .operands = PARAMETERS(&operand_problem, &operand_file),
    .groups = GROUPS(&solve_options),
    .writes_npy = true,
    .run = run_solve,
};
