/* Parameters that mean the same wherever they appear, and a walk over all that a command has. */
#ifndef CALL_OPTIONS_H
#define CALL_OPTIONS_H

#include "call/call.h"

/* Every command takes these. */
extern const struct option_group common_options;
extern const struct parameter option_output, option_threads, option_strict, option_max_expansion,
    option_version;

extern const struct parameter operand_file; /* standard input by default */
extern const struct parameter option_base, option_seed, option_json, option_plot;

/* 0 or 1. */
uint32_t call_base(const struct call *call);

/* The seed given, or a fresh one, which is named on standard error. */
uint64_t call_seed(const struct call *call);

/* Whether the name of --output asks for a NumPy file. */
bool wants_npy(const struct call *call);

/* Whether it has --help or --version, so that no command is to run. */
bool only_asks_for_help(const struct call *call);

/* Visits every spelling of every option that a command takes. Start with only `command` set; NULL
 * walks the common options alone. */
struct option_walk {
    const struct command *command;
    const struct option_group *group;
    const struct parameter *option;
    enum side side;
    char name[32]; /* without the leading dashes */
    size_t group_index, option_index;
};

/* Moves to the next spelling; false after the last. */
bool next_option(struct option_walk *walk);

#endif
