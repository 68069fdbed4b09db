#include "call/option_walk.h"

#include "call/common_options.h"

#include <stdio.h>

/* The command's own groups, then the common one, then NULL. */
static const struct option_group *nth_group(const struct command *command, size_t index) {
    size_t own = 0;
    while (command && command->groups && command->groups[own])
        own++;
    return index < own ? command->groups[index] : index == own ? &common_options : NULL;
}

static bool next_parameter(struct option_walk *walk) {
    while ((walk->group = nth_group(walk->command, walk->group_index))) {
        walk->option = walk->group->options[walk->option_index++];
        if (walk->option)
            return true;
        walk->group_index++;
        walk->option_index = 0;
    }
    return false;
}

bool next_option(struct option_walk *walk) {
    if (walk->option && walk->group->has_sides && walk->side != DATA)
        walk->side = walk->side == BOTH_SIDES ? REF : DATA;
    else if (next_parameter(walk))
        walk->side = BOTH_SIDES;
    else
        return false;
    snprintf(walk->name, sizeof walk->name, "%s%s", side_prefix(walk->side), walk->option->name);
    return true;
}
