/* --help, from the command tables. */
#ifndef CALL_HELP_H
#define CALL_HELP_H

#include "call/options.h"

/* `groups` ends in NULL. */
void write_overview(struct output *output, const struct command_group *const *groups);

void write_command_help(struct output *output, const struct command *command);

/* "PROBLEM [FILE]" */
struct phrase operands_synopsis(const struct command *command);

/* An option's help, and then its choices if it has any. */
struct phrase option_meaning(const struct parameter *option);

extern const char SIDES_NOTE[];

#endif
