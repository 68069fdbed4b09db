#include "perms/commands/form_options.h"

#include "call/options.h"

const struct parameter option_from = {
    .name = "from",
    .kind = VALUE_CHOICE,
    .value_name = "FORM",
    .choices = form_names,
    .help = "Read a permutation in this form (default: one-line).",
};

const struct parameter option_to = {
    .name = "to",
    .kind = VALUE_CHOICE,
    .value_name = "FORM",
    .choices = form_names,
    .help =
        "Write the result in this form (default: the form read; for convert, random and enumerate, "
        "one-line).",
};

const struct parameter option_size = {
    .name = "size",
    .kind = VALUE_SIZE,
    .value_name = "N",
    .help = "The permutation has N items. A rank needs this, cycles are padded to it with fixed "
            "points, and a list is checked against it.",
};

const struct parameter option_lines = {
    .name = "lines",
    .help = "Write one number, or one cycle, on each line.",
};

const struct parameter option_each = {
    .name = "each",
    .help = "Each line, row of a .npy matrix, or member of a GAP list is a permutation, and gives "
            "one line or row.",
};

const struct option_group form_options = {
    .title = "Options",
    .options = PARAMETERS(&option_from, &option_to, &option_size, &option_base, &option_lines,
                          &option_each),
};

static bool describe_form(size_t index, struct help_entry *entry) {
    if (!form_names[index])
        return false;
    *entry = (struct help_entry){form_names[index], form_table[index].meaning};
    return true;
}

const struct help_section forms_section = {"Forms", describe_form};

enum form call_from(const struct call *call) {
    return (enum form)call_number(call, &option_from, FORM_ONE_LINE);
}

static bool has_option(const struct command *command, const struct parameter *option) {
    for (struct option_walk walk = {.command = command}; next_option(&walk);)
        if (walk.option == option)
            return true;
    return false;
}

bool read_form_settings(const struct call *call, enum form default_to,
                        struct form_settings *settings) {
    *settings = (struct form_settings){
        .from = call_from(call),
        .to = (enum form)call_number(call, &option_to, default_to),
        .has_from = call_has(call, &option_from),
        .has_size = call_has(call, &option_size),
        .size = call_number(call, &option_size, 0),
        .base = call_base(call),
        .has_lines = call_has(call, &option_lines),
        .writes_npy = wants_npy(call),
        .is_each = call_has(call, &option_each),
        .offers_each = !call_has(call, &option_each) && has_option(call->command, &option_each),
    };
    if (settings->is_each && settings->has_lines)
        return refuse_call(call,
                           "--each writes one line for each permutation, so it takes no --lines");
    if (settings->from == FORM_RANK && !settings->has_size)
        return refuse_call(call, "--from rank needs --size N, the number of items");
    if (settings->writes_npy && !form_table[settings->to].is_list)
        return refuse_call(
            call,
            "a .npy file cannot hold the form '%s'; give --to one-line, inversion-table or lehmer",
            form_names[settings->to]);
    return true;
}

int run_transform(const struct call *call, enum form default_to, struct transform transform) {
    struct form_settings settings;
    if (!read_form_settings(call, default_to, &settings))
        return EXIT_WRONG_CALL;
    const struct form_writer writer = {call->context, &settings, call->output};
    return exit_status(write_transformed(&writer, transform));
}
