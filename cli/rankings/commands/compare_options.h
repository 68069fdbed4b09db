/* The options of `compare` that choose its kind of input, and its result. */
#ifndef RANKINGS_COMMANDS_COMPARE_OPTIONS_H
#define RANKINGS_COMMANDS_COMPARE_OPTIONS_H

#include "call/call.h"
#include "rankings/comparison.h"

extern const struct parameter option_ranks, option_ranking_duplicates;
extern const struct option_group compare_options;

/* Refuses options that cannot go together, and returns an exit status. */
int read_result_settings(const struct call *call, struct result_settings *settings);

#endif
