/* A matrix of correlations, while it is filled in. */
#ifndef RANKINGS_MATRIX_H
#define RANKINGS_MATRIX_H

#include "rankings/coefficients.h"

/* Of a list of columns, the first `down` are paired with the last `across`. Either both are the
 * whole list, and then a pair is taken in one order only, or they have no column in common. */
struct pairing {
    size_t columns, down, across;
};

static inline size_t first_across(struct pairing pairing) {
    return pairing.columns - pairing.across;
}

static inline bool is_symmetric(struct pairing pairing) {
    return pairing.down > first_across(pairing);
}

static inline size_t count_pairings(struct pairing pairing) {
    return is_symmetric(pairing) ? (size_t)pairs_among(pairing.columns + 1)
                                 : pairing.down * pairing.across;
}

struct matrix {
    pk_matrix_settings settings;
    struct pairing pairing;
    size_t n;
    struct ranking *rankings;
    pk_matrix_result result;
    /* Without ties or gaps, a p-value depends only on the product. For the products nearest to 0 it
     * is kept here, or is still 0. */
    _Atomic double *known_p_values;
    size_t known_count;
};

double pk_matrix_p_value(const struct matrix *matrix, const struct correlation *pair);

/* Fills in the entries of columns a and b, and their mirror image if there is one. */
PK_INLINE void store_pair(const struct matrix *matrix, size_t a, size_t b,
                          const struct correlation *pair) {
    const struct pairing pairing = matrix->pairing;
    const pk_matrix_result result = matrix->result;
    const size_t entry = a * pairing.across + b - first_across(pairing);
    const size_t mirror = is_symmetric(pairing) ? b * pairing.across + a : entry;
    const bool counts = pair->x->items >= matrix->settings.fewest_items;
    result.coefficients[entry] = result.coefficients[mirror] = counts ? coefficient_of(pair) : NAN;
    if (result.p_values)
        result.p_values[entry] = result.p_values[mirror] =
            counts ? pk_matrix_p_value(matrix, pair) : NAN;
    if (result.items)
        result.items[entry] = result.items[mirror] = (uint32_t)pair->x->items;
}

/* Correlates with each other the columns that gain from being taken many at once, and marks them.
 * Without the memory for that it marks none. Returns PK_OK or PK_CANCELLED. */
pk_status pk_correlate_in_tiles(pk_context *context, const struct matrix *matrix, bool *is_tiled);

/* Correlates all the other pairs. */
pk_status pk_correlate_pairwise(pk_context *context, const struct matrix *matrix,
                                const bool *is_tiled);

#endif
