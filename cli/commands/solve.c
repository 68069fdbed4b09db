#include "call/common_options.h"
#include "forms/result.h"
#include "problems/problem.h"
#include "support/pages.h"

static int run_solve(const struct call *call) {
    const struct problem *problem = call_problem(call);
    struct input input;
    if (!input_open(&input, call_text(call, &operand_file)))
        return EXIT_FAILED;
    struct test test;
    uint32_t *answer;
    bool ok = read_and_solve(problem->solver, call->context, &input, &test, &answer);
    test_free(&test);
    ok = input_close(&input) && ok;
    if (ok)
        write_numbers(call, answer, test.n, problem->solver->answer_base,
                      problem->solver->answer_separator);
    pk_pages_free(answer);
    return exit_status(ok);
}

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
    .writes_npy = true,
    .run = run_solve,
};
