#include "call/options.h"
#include "problems/commands/problem_options.h"
#include "problems/judge.h"
#include "support/bits.h"

#include <stdio.h>

static const struct parameter operand_input = {.name = "INPUT", .kind = VALUE_INPUT};
static const struct parameter operand_output = {.name = "OUTPUT", .kind = VALUE_INPUT};
static const struct parameter operand_answer = {
    .name = "ANSWER", .kind = VALUE_INPUT, .is_optional = true};
static const struct parameter operand_report = {
    .name = "REPORT", .kind = VALUE_OUTPUT, .is_optional = true};
static const struct parameter operand_kattis_answer = {.name = "ANSWER", .kind = VALUE_INPUT};
static const struct parameter operand_feedback = {.name = "FEEDBACK_DIR", .kind = VALUE_TEXT};

static const struct parameter option_appes = {
    .name = "appes",
    .allows_one_dash = true,
    .help = "Write REPORT as XML. Also spelled -appes, as testlib has it.",
};

/* The files of a call. NULL is standard input for `output`, and standard error for `report`. */
struct files {
    const char *output, *answer, *report;
};

/* ANSWER goes first: a test with a faulty one must not count against anybody. */
static enum verdict judge_both(const struct test *test, struct files files, struct reason *reason) {
    reason_collect(reason); /* a warning about INPUT is no part of it */
    if (files.answer && judge_file(test, files.answer) != VERDICT_OK) {
        explain("The fault is in ANSWER, so OUTPUT was not judged.");
        return VERDICT_FAIL;
    }
    return judge_file(test, files.output);
}

static enum verdict reach_verdict(const struct call *call, struct files files,
                                  struct reason *reason) {
    struct input input;
    if (!input_open(&input, call_text(call, &operand_input)))
        return VERDICT_FAIL;
    struct test test;
    enum verdict verdict = VERDICT_FAIL;
    if (solve_test(call_problem(call), call->context, &input, &test) && !report_has_fatal_warning())
        verdict = judge_both(&test, files, reason);
    test_free(&test);
    if (!input_close(&input) || report_has_fatal_warning())
        return VERDICT_FAIL;
    if (verdict == VERDICT_OK)
        snprintf(reason->text, sizeof reason->text, "%s", counted(test.n, test.problem->noun).text);
    return verdict;
}

static enum verdict check(const struct call *call, struct files files) {
    const bool wants_xml = call_has(call, &option_appes);
    if (call_has(call, &option_output)) {
        refuse_call(call, "check has no result for --output; to keep the verdict, name a REPORT");
        return VERDICT_FAIL;
    }
    if (wants_xml && !call_has(call, &operand_report)) {
        refuse_call(call, "-appes needs a REPORT");
        return VERDICT_FAIL;
    }
    struct reason reason;
    reason_collect(&reason);
    enum verdict verdict = reach_verdict(call, files, &reason);
    return announce_verdict(verdict, &reason, files.report, wants_xml ? REPORT_XML : REPORT_TEXT);
}

static int run_for_testlib(const struct call *call) {
    return (int)check(call, (struct files){call_text(call, &operand_output),
                                           call_text(call, &operand_answer),
                                           call_text(call, &operand_report)});
}

static int run_for_ejudge(const struct call *call) {
    static const int statuses[] = {
        [VERDICT_OK] = EXIT_DONE,
        [VERDICT_WRONG_ANSWER] = EJUDGE_WRONG_ANSWER,
        [VERDICT_WRONG_FORMAT] = EJUDGE_WRONG_FORMAT,
        [VERDICT_FAIL] = EJUDGE_FAILURE,
    };
    return statuses[run_for_testlib(call)];
}

static int run_for_kattis(const struct call *call) {
    const char *answer = call_text(call, &operand_kattis_answer);
    if (is_standard_stream(call_text(call, &operand_input)) || is_standard_stream(answer)) {
        refuse_call(call, "under --protocol kattis, only OUTPUT is standard input");
        return VERDICT_FAIL;
    }
    const char *folder = call_text(call, &operand_feedback);
    const struct path report = format_path("%s%sjudgemessage.txt", folder, *folder ? "/" : "");
    enum verdict verdict = check(call, (struct files){NULL, answer, report.text});
    return verdict == VERDICT_FAIL ? VERDICT_FAIL
           : verdict == VERDICT_OK ? KATTIS_ACCEPTED
                                   : KATTIS_REJECTED;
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

static const char DESCRIPTION[] =
    "Judges OUTPUT against the test INPUT, accepts every right answer, and says where a wrong "
    "one first goes wrong. The jury's ANSWER is not needed; if given, it must be right too.\n"
    "The verdict and its reason go to standard error, or to REPORT; --output does not apply.\n"
    "Under --protocol kattis the files are INPUT ANSWER FEEDBACK_DIR, and OUTPUT is standard "
    "input. The status is 42 if it is right and 43 if not, and the reason goes to "
    "judgemessage.txt in FEEDBACK_DIR.\n"
    "Under --protocol ejudge the statuses below are 0, 5, 4 and 6, and arguments after ANSWER "
    "are ignored.";

static const char EXAMPLE[] = "$ printf '2\\nb\\nba\\n' > test.txt\n"
                              "$ echo 2 1 | permkit check championship test.txt -\n"
                              "ok 2 teams\n";

static const struct option_group check_options = {
    .title = "Options",
    .options = PARAMETERS(&option_protocol, &option_testset, &option_test_group, &option_appes),
};

static const struct help_section verdicts_section = {"Exit statuses and verdicts", list_verdict};

#define AS_UNDER_EVERY_PROTOCOL                                                         \
    .name = "check", .summary = "Judge a solution's output, as a testlib checker does", \
    .description = DESCRIPTION, .example = EXAMPLE, .groups = GROUPS(&check_options),   \
    .section = &verdicts_section

static const struct command check_for_kattis = {
    AS_UNDER_EVERY_PROTOCOL,
    .operands =
        PARAMETERS(&operand_problem, &operand_input, &operand_kattis_answer, &operand_feedback),
    .ignores_extra_words = true,
    .failure = &(const struct failure_style){FAIL_OPENING, VERDICT_FAIL},
    .run = run_for_kattis,
};

static const struct command check_for_ejudge = {
    AS_UNDER_EVERY_PROTOCOL,
    .operands = PARAMETERS(&operand_problem, &operand_input, &operand_output, &operand_answer),
    .ignores_extra_words = true,
    .failure = &(const struct failure_style){FAIL_OPENING, EJUDGE_FAILURE},
    .run = run_for_ejudge,
};

extern const struct command command_check;

static const struct command *const by_protocol[] = {
    [PROTOCOL_TESTLIB] = &command_check,
    [PROTOCOL_KATTIS] = &check_for_kattis,
    [PROTOCOL_EJUDGE] = &check_for_ejudge,
};

const struct command command_check = {
    AS_UNDER_EVERY_PROTOCOL,
    .operands = PARAMETERS(&operand_problem, &operand_input, &operand_output, &operand_answer,
                           &operand_report),
    .variants = &(const struct variants){&option_protocol, by_protocol},
    .failure = &(const struct failure_style){FAIL_OPENING, VERDICT_FAIL},
    .run = run_for_testlib,
};
