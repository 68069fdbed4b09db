/* What `correlate` writes of a matrix: its correlations as TSV or .npy, and a heat map. */
#ifndef RANKINGS_CORRELATIONS_H
#define RANKINGS_CORRELATIONS_H

#include "io/output.h"
#include "rankings/matrix.h"

struct correlation_settings {
    pk_correlation method;
    bool wants_p_values; /* in place of the coefficients, but not in the plot */
    bool writes_npy;
    const char *plot_path; /* may be NULL */
};

bool write_correlations(pk_context *context, struct output *output,
                        const struct number_matrix *matrix,
                        const struct correlation_settings *settings);

#endif
