#include "call/common_options.h"
#include "problems/judge.h"
#include "support/bits.h"
#include "support/pages.h"

#include <stdio.h>

static const struct parameter operand_input = {.name = "INPUT", .kind = VALUE_INPUT};
static const struct parameter operand_output = {.name = "OUTPUT", .kind = VALUE_INPUT};
static const struct parameter operand_answer = {
    .name = "ANSWER", .kind = VALUE_INPUT, .is_optional = true};
static const struct parameter operand_report = {
    .name = "REPORT", .kind = VALUE_OUTPUT, .is_optional = true};

/* ANSWER goes first: a test with a faulty one must not count against anybody. */
static enum verdict judge_both(const struct call *call, const struct solved_test *solved,
                               struct reason *reason) {
    reason_collect(reason); /* a warning about INPUT is no part of it */
    const char *answer = call_text(call, &operand_answer);
    if (answer && judge_file(solved, answer) != VERDICT_OK) {
        explain("The fault is in ANSWER, so OUTPUT was not judged.");
        return VERDICT_FAIL;
    }
    return judge_file(solved, call_text(call, &operand_output));
}

static enum verdict reach_verdict(const struct call *call, struct reason *reason) {
    struct input input;
    if (!input_open(&input, call_text(call, &operand_input)))
        return VERDICT_FAIL;
    struct solved_test solved = {.problem = call_problem(call)};
    enum verdict verdict = VERDICT_FAIL;
    if (read_and_solve(solved.problem->solver, call->context, &input, &solved.test,
                       &solved.answer) &&
        !report_has_fatal_warning())
        verdict = judge_both(call, &solved, reason);
    test_free(&solved.test);
    pk_pages_free(solved.answer);
    if (!input_close(&input) || report_has_fatal_warning())
        return VERDICT_FAIL;
    if (verdict == VERDICT_OK)
        snprintf(reason->text, sizeof reason->text, "%s",
                 counted(solved.test.n, solved.problem->noun).text);
    return verdict;
}

static int run_check(const struct call *call) {
    if (call_has(call, &option_output)) {
        wrong_call(call, "check has no result for --output; to keep the verdict, name a REPORT");
        return VERDICT_FAIL;
    }
    struct reason reason;
    reason_collect(&reason);
    enum verdict verdict = reach_verdict(call, &reason);
    return (int)announce(verdict, &reason, call_text(call, &operand_report));
}

static bool list_verdict(size_t index, struct help_entry *entry) {
    static const struct help_entry verdicts[] = {
        {"0 ok", "OUTPUT is a right answer."},
        {"1 wrong answer", "OUTPUT has its integers, but they are no right answer."},
        {"2 wrong output format",
         "OUTPUT is missing, or has too few integers, too many, or anything else but white space."},
        {"3 FAIL", "INPUT, ANSWER or the call is at fault, or check itself failed."},
    };
    if (index >= COUNT_OF(verdicts))
        return false;
    *entry = verdicts[index];
    return true;
}

const struct command command_check = {
    .name = "check",
    .summary = "Judge a solution's output, as a testlib checker does",
    .description =
        "Judges OUTPUT against the test INPUT, accepts every right answer, and says where a wrong "
        "one first goes wrong. The jury's ANSWER is not needed; if given, it must be right too.\n"
        "The verdict and its reason go to standard error, or to REPORT; --output does not apply.",
    .example = "$ printf '2\\nb\\nba\\n' > test.txt\n"
               "$ echo 2 1 | permkit check championship test.txt -\n"
               "ok 2 teams\n",
    .operands = PARAMETERS(&operand_problem, &operand_input, &operand_output, &operand_answer,
                           &operand_report),
    .section = &(const struct help_section){"Exit statuses and verdicts", list_verdict},
    .failure = &checker_failure,
    .run = run_check,
};
