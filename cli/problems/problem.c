#include "problems/problem.h"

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
