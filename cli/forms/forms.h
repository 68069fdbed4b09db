/* The options that choose among the forms of a permutation, and reading one by them. */
#ifndef FORMS_FORMS_H
#define FORMS_FORMS_H

#include "call/call.h"
#include "forms/load.h"

extern const struct parameter option_from, option_size, option_to, option_lines, option_each;

/* --from, --size and --base, with --to, --lines and --each; and the forms, for a command's help. */
extern const struct option_group form_options;
extern const struct help_section forms_section;

enum form call_from(const struct call *call);

/* Refuses a call that cannot work whatever the input, and returns an exit status. A command that
 * writes no permutation passes FORM_ONE_LINE. */
int read_form_settings(const struct call *call, enum form default_to,
                       struct form_settings *settings);

#endif
