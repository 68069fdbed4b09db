#include "problems/commands/problem_options.h"

#include "problems/cards/cards.h"
#include "problems/championship/championship.h"
#include "problems/inversions/inversions.h"

const struct parameter operand_problem = {
    .name = "PROBLEM",
    .kind = VALUE_CHOICE,
    .choices = CHOICES("inversions", "championship", "cards"),
};

const struct problem *const problems[] = {&problem_inversions, &problem_championship,
                                          &problem_cards, NULL};

const struct problem *call_problem(const struct call *call) {
    return problems[call_number(call, &operand_problem, 0)];
}

const struct parameter option_max_size = {
    .name = "max-size",
    .kind = VALUE_SIZE,
    .value_name = "N",
    .least = 1,
    .help = "Leave tests of more than N entries, teams or books out of the suite.",
};

const struct parameter option_repeats = {
    .name = "repeats",
    .help = "Let the titles of cards repeat in the suite, though the statement has them distinct.",
};

struct suite call_suite(const struct call *call, const struct parameter *seed) {
    return (struct suite){call_problem(call), call_number(call, seed, 1),
                          call_number(call, &option_max_size, UINT64_MAX),
                          call_has(call, &option_repeats)};
}

const struct parameter option_protocol = {
    .name = "protocol",
    .kind = VALUE_CHOICE,
    .value_name = "JUDGE",
    .choices = CHOICES("testlib", "kattis", "ejudge"),
    .help = "Take the arguments and give the statuses of this judge (default: testlib).",
};

const struct parameter option_testset = {
    .name = "testset",
    .kind = VALUE_TEXT,
    .value_name = "NAME",
    .help = "Ignored. Polygon passes it, but the same rules hold for every test.",
};

const struct parameter option_test_group = {
    .name = "group",
    .kind = VALUE_TEXT,
    .value_name = "NAME",
    .help = "Ignored likewise.",
};
