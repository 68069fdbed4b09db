/* Visits every command, in the order of --help. */
#ifndef MANUAL_COMMAND_WALK_H
#define MANUAL_COMMAND_WALK_H

#include "call/command.h"

/* Start with all zeros. */
struct command_walk {
    const struct command_group *group;
    const struct command *command;
    size_t group_index, command_index;
};

/* Moves to the next command; false after the last. */
bool next_command(struct command_walk *walk);

#endif
