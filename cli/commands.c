#include "commands.h"

extern const struct command command_solve, command_validate, command_check, command_generate,
    command_test;

const struct command_group problem_commands = {
    "The three problems",
    COMMANDS(&command_solve, &command_test, &command_validate, &command_check, &command_generate),
};

bool next_command(struct command_walk *walk) {
    while ((walk->group = command_groups[walk->group_index])) {
        walk->command = walk->group->commands[walk->command_index++];
        if (walk->command)
            return true;
        walk->group_index++;
        walk->command_index = 0;
    }
    return false;
}
