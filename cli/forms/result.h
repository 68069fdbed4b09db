/* The whole of a command that writes a permutation. */
#ifndef FORMS_RESULT_H
#define FORMS_RESULT_H

#include "forms/forms.h"
#include "forms/source.h"

/* Writes each value plus `base`: as text, or as a .npy file if the output is named so. */
void write_numbers(const struct call *call, const uint32_t *values, size_t n, uint32_t base,
                   char separator);

/* Writes a valid permutation, which is in the list_form() of the form asked for. */
bool write_permutation(const struct sink *sink, const uint32_t *values, size_t n);

struct transform {
    const struct parameter *const *files; /* one or two operands, and NULL */
    /* Leaves its result in the first of the parsed sources. May be NULL. */
    bool (*step)(struct source *sources, const void *shared);
    const void *shared;
    enum form default_to;
};

/* Reads the files, takes the step and writes the result. Returns the exit status. */
int run_transform(const struct call *call, struct transform transform);

#endif
