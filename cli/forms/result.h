/* The whole of a command that writes a permutation. */
#ifndef FORMS_RESULT_H
#define FORMS_RESULT_H

#include "forms/forms.h"
#include "forms/source.h"

/* Writes each value plus `base`: as text, or as a .npy file if the output is named so. */
void write_numbers(const struct call *call, const uint32_t *values, size_t n, uint32_t base,
                   char separator);

/* The same, to any sink whose form is one-line. */
void write_vector(const struct sink *sink, const uint32_t *values, size_t n);

/* Permutations that a command makes by itself. */
struct series {
    size_t n;
    uint64_t count;
    /* Makes number `index`, in the array that holds the one before. */
    bool (*make)(void *state, uint64_t index, uint32_t *perm, size_t n);
    void *state;
};

/* Writes them as they come, and stops once the output fails. More than one needs `is_each`. */
bool write_series(const struct sink *sink, struct series series);

struct transform {
    const struct parameter *const *files; /* one or two operands, and NULL */
    /* Leaves its result in the first of the parsed sources. May be NULL. */
    bool (*step)(struct source *sources, const void *shared);
    const void *shared;
    enum form default_to;
};

/* Reads the files, takes the step and writes the result, once or for each line. Returns the exit
 * status. */
int run_transform(const struct call *call, struct transform transform);

#endif
