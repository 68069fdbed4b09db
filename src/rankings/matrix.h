/* A matrix of correlations, while it is filled in. */
#ifndef RANKINGS_MATRIX_H
#define RANKINGS_MATRIX_H

#include "rankings/coefficients.h"

struct matrix {
    pk_correlation method;
    size_t column_count, n;
    struct ranking *rankings;
    double *coefficients, *p_values;
    /* Without ties or gaps, a p-value depends only on the size of the product. For the smallest
     * sizes it is kept here, or is still 0. */
    _Atomic double *known_p_values;
    size_t known_sizes;
};

static inline void store_entry(const struct matrix *matrix, double *entries, size_t a, size_t b,
                               double value) {
    entries[a * matrix->column_count + b] = entries[b * matrix->column_count + a] = value;
}

double pk_matrix_p_value(const struct matrix *matrix, const struct correlation *pair);

/* Fills in the entries of columns a and b. */
PK_INLINE void store_pair(const struct matrix *matrix, size_t a, size_t b,
                          const struct correlation *pair) {
    store_entry(matrix, matrix->coefficients, a, b, coefficient_of(pair));
    if (matrix->p_values)
        store_entry(matrix, matrix->p_values, a, b, pk_matrix_p_value(matrix, pair));
}

/* Correlates with each other the columns that gain from being taken many at once, and marks them.
 * Without the memory for that it marks none. Returns PK_OK or PK_CANCELLED. */
pk_status pk_correlate_in_tiles(pk_context *context, const struct matrix *matrix, bool *is_tiled);

/* Correlates all the other pairs. */
pk_status pk_correlate_pairwise(pk_context *context, const struct matrix *matrix,
                                const bool *is_tiled);

#endif
