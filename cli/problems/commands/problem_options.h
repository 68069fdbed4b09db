/* The choice of a problem, and the conventions by which judges call a checker or a validator. */
#ifndef PROBLEMS_COMMANDS_PROBLEM_OPTIONS_H
#define PROBLEMS_COMMANDS_PROBLEM_OPTIONS_H

#include "call/call.h"
#include "problems/generator.h"

extern const struct parameter operand_problem;

/* In the order of PROBLEM's choices; ends in NULL. Each is defined in problems/NAME/reader.c. */
extern const struct problem *const problems[];

const struct problem *call_problem(const struct call *call);

extern const struct parameter option_max_size, option_repeats;

/* By PROBLEM, those two, and the command's --seed. */
struct suite call_suite(const struct call *call, const struct parameter *seed);

/* In the order of the option's choices. */
enum protocol { PROTOCOL_TESTLIB, PROTOCOL_KATTIS, PROTOCOL_EJUDGE };

enum { KATTIS_ACCEPTED = 42, KATTIS_REJECTED = 43 };
enum { EJUDGE_WRONG_FORMAT = 4, EJUDGE_WRONG_ANSWER = 5, EJUDGE_FAILURE = 6 };

extern const struct parameter option_protocol, option_testset, option_test_group;

#endif
