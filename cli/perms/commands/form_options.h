/* The options that choose among the forms of a permutation, and writing a result by them. */
#ifndef PERMS_COMMANDS_FORM_OPTIONS_H
#define PERMS_COMMANDS_FORM_OPTIONS_H

#include "call/call.h"
#include "perms/forms/result.h"
#include "perms/forms/source.h"

extern const struct parameter option_from, option_size, option_to, option_lines, option_each;

/* --from, --size and --base, with --to, --lines and --each; and the forms, for a command's help. */
extern const struct option_group form_options;
extern const struct help_section forms_section;

enum form call_from(const struct call *call);

/* Refuses a call that cannot work whatever the input. A command that writes no permutation passes
 * FORM_ONE_LINE. */
bool read_form_settings(const struct call *call, enum form default_to,
                        struct form_settings *settings);

/* The whole of a command that turns the permutations in one or two files into another. Returns
 * the exit status. */
int run_transform(const struct call *call, enum form default_to, struct transform transform);

#endif
