/* The table of commands. Each is defined in the file of its name, in its part's commands/. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "call/call.h"

#define COMMANDS(...) ((const struct command *const[]){__VA_ARGS__, NULL})

/* Every build has these. */
extern const struct command_group problem_commands;

/* commands/ defines these two for each kind of build. Both end in NULL. */
extern const char *const left_out_commands[];
extern const struct command_group *const command_groups[]; /* in the order of --help */

/* Visits every command, in that order. Start with all zeros. */
struct command_walk {
    const struct command_group *group;
    const struct command *command;
    size_t group_index, command_index;
};

/* Moves to the next command; false after the last. */
bool next_command(struct command_walk *walk);

#endif
