/* The options that choose among the forms of a permutation, and reading one by them. */
#ifndef FORMS_FORMS_H
#define FORMS_FORMS_H

#include "call/call.h"
#include "forms/form.h"

extern const struct parameter option_from, option_size, option_to, option_lines;

/* --from, --size and --base, with --to and --lines; and the forms, for a command's help. */
extern const struct option_group form_options;
extern const struct help_section forms_section;

enum form call_from(const struct call *call);

/* Refuses a call that cannot work whatever the input, and returns an exit status. A command that
 * writes no permutation passes FORM_ONE_LINE. */
int read_form_settings(const struct call *call, enum form default_to,
                       struct form_settings *settings);
int check_forms(const struct call *call, enum form default_to);

/* Counts from 0, and is valid. */
struct permutation {
    uint32_t *values; /* free with pk_pages_free() */
    size_t n;
};

/* Reads a file as --from, --base and --size say. Without --size, cycles are padded up to
 * `default_size`, and if that is 0 the file may be empty. After a failure `values` is NULL. */
bool read_permutation(const struct call *call, const char *path, size_t default_size,
                      struct permutation *perm);

#endif
