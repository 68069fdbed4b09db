#include "call/options.h"

#include "io/codecs.h"
#include "io/files.h"
#include "npy/header.h"
#include "support/bits.h"
#include "support/entropy.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

const struct parameter option_output = {
    .name = "output",
    .letter = 'o',
    .kind = VALUE_OUTPUT,
    .value_name = "FILE",
    .help = "Write the result to FILE, which is replaced only on success and may be an input. "
            "A name that ends in .gz or .zst is compressed.",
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
};

const struct parameter option_help = {.name = "help", .letter = 'h', .help = "Show this help."};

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

bool wants_npy(const struct call *call) {
    return is_npy_name(call_text(call, &option_output));
}

static bool names_other_picture(const char *path) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".gif",
                                             ".pdf", ".eps", ".tiff"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return true;
    return false;
}

static int check_name(const struct call *call, const struct argument *output) {
    const struct codec *codec = codec_of_path(output->text);
    if (codec && !codec->encoder)
        return wrong_call(call, "cannot write a %s file such as %s; end the name in .gz or .zst",
                          codec->suffix, quote_text(output->text).text);
    if (output->parameter == &option_plot && names_other_picture(output->text))
        return wrong_call(call, "--plot writes SVG, which %s does not promise; end it in .svg",
                          quote_text(output->text).text);
    return EXIT_DONE;
}

static bool examine(const char *path, int stream, struct stat *state) {
    return (path && !is_standard_stream(path) ? stat(path, state) : fstat(stream, state)) == 0;
}

/* Whether `output` is the file `other`, for which NULL means `stream`. A device, such as /dev/null
 * or a terminal, loses nothing by being named twice. */
static bool would_spoil(const char *output, const char *other, int stream) {
    struct stat target, victim;
    if (!examine(output, STDOUT_FILENO, &target))
        return !is_standard_stream(other) && would_make_same_file(output, other);
    return !S_ISCHR(target.st_mode) && examine(other, stream, &victim) &&
           is_same_file(&target, &victim);
}

/* Only the result may replace an input; a plot or a report would just destroy it. */
static int check_against_inputs(const struct call *call, const char *path) {
    for (const struct parameter *const *operand = call->command->operands; *operand; operand++) {
        const char *input = call_text(call, *operand);
        if ((*operand)->kind == VALUE_INPUT && (input || (*operand)->is_stdin_by_default) &&
            would_spoil(path, input, STDIN_FILENO))
            return wrong_call(call, "writing to %s would overwrite %s", quote_text(path).text,
                              (*operand)->name);
    }
    return EXIT_DONE;
}

static int check_side_output(const struct call *call, const struct argument *side) {
    if (would_spoil(side->text, call_text(call, &option_output), STDOUT_FILENO))
        return wrong_call(call, "--%s and the result cannot both go to %s", side->parameter->name,
                          quote_text(side->text).text);
    return check_against_inputs(call, side->text);
}

static bool is_operand(const struct command *command, const struct parameter *parameter) {
    for (const struct parameter *const *operand = command->operands; *operand; operand++)
        if (*operand == parameter)
            return true;
    return false;
}

/* An operand, as the REPORT of `check`, is written in plain and in place of a result. */
static int check_output(const struct call *call, const struct argument *output) {
    if (is_operand(call->command, output->parameter))
        return check_against_inputs(call, output->text);
    int status = check_name(call, output);
    if (status != EXIT_DONE || output->parameter == &option_output)
        return status;
    return check_side_output(call, output);
}

int check_output_names(const struct call *call) {
    if (!call->command->writes_npy && wants_npy(call))
        return wrong_call(call, "%s writes text, which a .npy file cannot hold",
                          call->command->name);
    int status = EXIT_DONE;
    for (size_t i = 0; i < call->argument_count && status == EXIT_DONE; i++)
        if (call->arguments[i].parameter->kind == VALUE_OUTPUT)
            status = check_output(call, &call->arguments[i]);
    return status;
}
