#include "call/options.h"

#include "npy/array.h"
#include "support/system.h"

#include <inttypes.h>
#include <stdio.h>

#define OUTPUT_HELP                                                                               \
    "Write the result to FILE, which is replaced only on success. It may be an input, but not a " \
    "solution under test."

const struct parameter option_output = {
    .name = "output",
    .letter = 'o',
    .kind = VALUE_OUTPUT,
    .value_name = "FILE",
    .help = OUTPUT_HELP " A name that ends in .gz or .zst is compressed.",
    .help_without_compression = OUTPUT_HELP,
};

const struct parameter option_threads = {
    .name = "threads",
    .kind = VALUE_NUMBER,
    .value_name = "N",
    .least = 1,
    .help = "Use at most N threads (default: the cores available). The result is the same.",
};

const struct parameter option_strict = {
    .name = "strict",
    .help = "Treat any warning as an error, and then write no result.",
};

const struct parameter option_max_expansion = {
    .name = "max-expansion",
    .kind = VALUE_SIZE,
    .value_name = "N",
    .least = 1,
    .help = "Let compressed input grow to N times its size, through all its layers (default: "
            "33000, which any single layer keeps to).",
    .help_without_compression = "",
};

static const struct parameter option_help = {
    .name = "help", .letter = 'h', .help = "Show this help."};

const struct parameter option_version = {
    .name = "version",
    .help = "Show the version and the instruction set in use.",
};

const struct option_group common_options = {
    .title = "Common options",
    .options = PARAMETERS(&option_output, &option_threads, &option_strict, &option_max_expansion,
                          &option_help, &option_version),
};

const struct parameter operand_file = {
    .name = "FILE",
    .kind = VALUE_INPUT,
    .is_optional = true,
    .is_stdin_by_default = true,
};

const struct parameter option_base = {
    .name = "base",
    .kind = VALUE_CHOICE,
    .value_name = "BASE",
    .choices = CHOICES("0", "1"),
    .help = "Count positions and values from BASE (default: 1).",
};

const struct parameter option_seed = {
    .name = "seed",
    .kind = VALUE_NUMBER,
    .value_name = "S",
    .help = "Draw from seed S, which gives the same bytes on every machine and in every release "
            "(default: a fresh seed, named on standard error).",
};

const struct parameter option_json = {
    .name = "json",
    .help = "Print the figures as one JSON object.",
};

const struct parameter option_plot = {
    .name = "plot",
    .kind = VALUE_OUTPUT,
    .value_name = "F.svg",
    .help = "Also draw a plot into this SVG file.",
};

uint32_t call_base(const struct call *call) {
    return (uint32_t)call_number(call, &option_base, 1);
}

uint64_t call_seed(const struct call *call) {
    if (call_has(call, &option_seed))
        return call_number(call, &option_seed, 0);
    uint64_t seed = pk_fresh_seed();
    note("to repeat this run, add --seed %" PRIu64, seed);
    return seed;
}

bool wants_npy(const struct call *call) {
    return is_npy_name(call_text(call, &option_output));
}

bool only_asks_for_help(const struct call *call) {
    return call_has(call, &option_help) || call_has(call, &option_version);
}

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
