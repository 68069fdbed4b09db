/* The correlations between some columns of numbers, and the forms in which they are written. */
#ifndef RANKINGS_CORRELATIONS_H
#define RANKINGS_CORRELATIONS_H

#include "io/output.h"
#include "rankings/number_columns.h"

struct named_columns {
    const pk_column *columns;
    const pk_string *names;
    size_t count;
};

/* What is wanted beside the coefficients, as bits. */
enum { WANT_P_VALUES = 1, WANT_COUNTS = 2 };

struct correlations {
    pk_correlation method;
    struct named_columns down, across; /* the same, unless some columns are set against others */
    pk_matrix_result entries;          /* row after row */
};

/* Free the correlations even after a failure. They point into the matrix. */
bool correlate_columns(pk_context *context, const struct number_matrix *matrix,
                       const pk_matrix_settings *settings, uint32_t wanted,
                       struct correlations *correlations);
void correlations_free(struct correlations *correlations);

/* Leaves a p-value only to the pairs that write_pairs() lists. */
void drop_mirrored_p_values(struct correlations *correlations);

/* The fewest rows behind any p-value; SIZE_MAX if there is none. */
size_t fewest_rows_tested(const struct correlations *correlations);

/* `entries` are the coefficients or the p-values. */
void write_matrix_as_text(const pk_context *context, struct output *output,
                          const struct correlations *correlations, const double *entries);
void write_matrix_as_npy(struct output *output, const struct correlations *correlations,
                         const double *entries);

/* A row for each pair of different columns, with its q-value among the p-values that are left. */
bool write_pairs(pk_context *context, struct output *output,
                 const struct correlations *correlations);

#endif
