/* The commands that the page runs. Two are its own, and no part of the released program. */
#include "commands.h"

extern const struct command command_solve, command_validate, command_check, command_generate;
extern const struct command command_describe, command_trace;

static const struct command_group page_commands = {
    "The page",
    COMMANDS(&command_solve, &command_validate, &command_check, &command_generate,
             &command_describe, &command_trace),
};

const struct command_group *const command_groups[] = {&page_commands, NULL};

const char *const left_out_commands[] = {NULL};
