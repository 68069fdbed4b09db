#include "manual/command_walk.h"

#include "commands.h"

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
