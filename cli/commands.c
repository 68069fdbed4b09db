#include "commands.h"

extern const struct command command_solve, command_validate, command_check, command_generate,
    command_test;
extern const struct command command_convert, command_invert, command_compose, command_power;
extern const struct command command_random, command_stats, command_match, command_reorder;
extern const struct command command_apply, command_compare, command_concat_sort, command_enumerate;
extern const struct command command_shuffle, command_inspect, command_correlate, command_argsort;

#define GROUP(title, ...)                        \
    &(const struct command_group) {              \
        title, (const struct command *const[]) { \
            __VA_ARGS__, NULL                    \
        }                                        \
    }

const struct command_group *const command_groups[] = {
    GROUP("The three problems", &command_solve, &command_test, &command_validate, &command_check,
          &command_generate),
    GROUP("Permutations", &command_convert, &command_invert, &command_compose, &command_power,
          &command_random, &command_enumerate, &command_stats),
    GROUP("Lists and tables", &command_match, &command_reorder, &command_apply, &command_shuffle,
          &command_inspect, &command_concat_sort),
    GROUP("Rankings", &command_compare, &command_correlate, &command_argsort),
    NULL,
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
