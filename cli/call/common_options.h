/* Parameters that mean the same wherever they appear. */
#ifndef CALL_COMMON_OPTIONS_H
#define CALL_COMMON_OPTIONS_H

#include "call/call.h"

/* Every command takes these. */
extern const struct option_group common_options;
extern const struct parameter option_output, option_threads, option_strict, option_max_expansion,
    option_help, option_version;

extern const struct parameter operand_file; /* standard input by default */
extern const struct parameter option_base, option_seed, option_json, option_plot;

/* 0 or 1. */
uint32_t call_base(const struct call *call);

/* The seed given, or a fresh one, which is named on standard error. */
uint64_t call_seed(const struct call *call);

#endif
