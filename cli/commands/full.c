#include "commands.h"

extern const struct command command_convert, command_invert, command_compose, command_power;
extern const struct command command_random, command_stats, command_match, command_reorder;
extern const struct command command_apply, command_compare, command_concat_sort, command_enumerate;
extern const struct command command_shuffle, command_inspect, command_correlate, command_argsort;

#define GROUP(title, ...) (&(const struct command_group){title, COMMANDS(__VA_ARGS__)})

const struct command_group *const command_groups[] = {
    &problem_commands,
    GROUP("Permutations", &command_convert, &command_invert, &command_compose, &command_power,
          &command_random, &command_enumerate, &command_stats),
    GROUP("Lists and tables", &command_match, &command_reorder, &command_apply, &command_shuffle,
          &command_inspect, &command_concat_sort),
    GROUP("Rankings", &command_compare, &command_correlate, &command_argsort),
    NULL,
};

const char *const left_out_commands[] = {NULL};
