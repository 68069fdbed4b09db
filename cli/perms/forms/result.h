/* Writes permutations: a series, or the results of a step on those in files. */
#ifndef PERMS_FORMS_RESULT_H
#define PERMS_FORMS_RESULT_H

#include "perms/forms/source.h"

/* Permutations that a command makes by itself. */
struct series {
    size_t n;
    uint64_t count;
    /* Makes number `index`, in the array that holds the one before. */
    bool (*make)(void *state, uint64_t index, uint32_t *perm, size_t n);
    void *state;
};

/* Writes them as they come, and stops once the output fails. More than one needs `is_each`. */
bool write_series(const struct form_writer *writer, struct series series);

/* Leaves its result in the first of the parsed sources. */
typedef bool transform_step(struct source *sources, const void *shared);

struct transform {
    const char *paths[2];
    size_t path_count;
    transform_step *step; /* may be NULL */
    const void *shared;
};

/* Reads the files, takes the step and writes the result, once or for each line. */
bool write_transformed(const struct form_writer *writer, struct transform transform);

#endif
