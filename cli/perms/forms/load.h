/* For the commands that only need the numbers in a file. */
#ifndef PERMS_FORMS_LOAD_H
#define PERMS_FORMS_LOAD_H

#include "perms/forms/form.h"

/* Counts from 0, and has been checked. After a failure `values` is NULL. */
struct permutation {
    uint32_t *values; /* free with pk_pages_free() */
    size_t n;
};

struct size_rule {
    /* Without --size, cycles are padded up to this, and if it is 0 the file may be empty. */
    size_t expected;
    /* Reports a size that will not do, before it takes more memory than the file. May be NULL. */
    bool (*accept)(void *user, size_t n);
    void *user;
};

bool load_permutation(pk_context *context, const struct form_settings *settings, const char *path,
                      struct size_rule rule, struct permutation *perm);

/* Reads a list of positions among `rows` rows. It may have gaps and repeats, and so is no
 * permutation, and `settings->from` must be one-line. */
bool load_positions(pk_context *context, const struct form_settings *settings, const char *path,
                    size_t rows, struct permutation *positions);

#endif
