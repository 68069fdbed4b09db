/* The table of commands. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "call/command.h"

/* In the order of --help; ends in NULL. */
extern const struct command_group *const command_groups[];

#endif
