/* The conventions by which judges call a checker or a validator. */
#ifndef PROBLEMS_PROTOCOL_H
#define PROBLEMS_PROTOCOL_H

#include "call/command.h"

/* In the order of the option's choices. */
enum protocol { PROTOCOL_TESTLIB, PROTOCOL_KATTIS, PROTOCOL_EJUDGE };

enum { KATTIS_ACCEPTED = 42, KATTIS_REJECTED = 43 };
enum { EJUDGE_WRONG_FORMAT = 4, EJUDGE_WRONG_ANSWER = 5, EJUDGE_FAILURE = 6 };

extern const struct parameter option_protocol, option_testset, option_test_group;

#endif
