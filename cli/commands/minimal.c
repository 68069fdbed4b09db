#include "commands.h"

const struct command_group *const command_groups[] = {&problem_commands, NULL};

const char *const left_out_commands[] = {
    "convert",     "invert",  "compose",   "power",   "random",  "enumerate",
    "stats",       "match",   "reorder",   "apply",   "shuffle", "inspect",
    "concat-sort", "compare", "correlate", "argsort", NULL,
};
