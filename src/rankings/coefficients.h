/* Both coefficients are the cosine of two vectors of integers. Kendall's has a sign for each pair
 * of items. Spearman's has twice the distance of each item's rank from the mean. However the
 * vectors' product is found, it is exact, and the digits of the result come from here. */
#ifndef RANKINGS_COEFFICIENTS_H
#define RANKINGS_COEFFICIENTS_H

#include "rankings/ranking.h"

#include <math.h>

/* One of two columns, over the items that have a number in both. */
struct margin {
    uint64_t items, tied_pairs;
    struct wide tied_triples;
    double spread; /* its vector's product with itself */
};

struct margin pk_margin(pk_correlation method, uint64_t items, uint64_t tied_pairs,
                        struct wide tied_triples);

static inline struct margin margin_of(pk_correlation method, const struct ranking *ranking) {
    return pk_margin(method, ranking->count, ranking->tied_pairs, ranking->tied_triples);
}

static inline struct wide untied_triples(const struct margin *margin) {
    return wide_subtract(triples_among(margin->items), margin->tied_triples);
}

/* Spearman's spread: (n^3 - n) / 3, less the same for each group of tied items. */
static inline struct wide spread_of_ranks(const struct margin *margin) {
    uint64_t untied_pairs = pairs_among(margin->items) - margin->tied_pairs;
    return wide_times(wide_add(wide_of(untied_pairs), untied_triples(margin)), 2);
}

/* All that the coefficient and the p-value of two columns depend on. */
struct correlation {
    struct wide product; /* with a sign */
    const struct margin *x, *y;
};

static inline bool is_alternative(pk_alternative alternative) {
    return (uint32_t)alternative <= PK_ALTERNATIVE_GREATER;
}

static inline bool has_ties(const struct correlation *pair) {
    return pair->x->tied_pairs > 0 || pair->y->tied_pairs > 0;
}

static inline bool has_constant(const struct correlation *pair) {
    return pair->x->spread * pair->y->spread == 0;
}

static inline double coefficient_of(const struct correlation *pair) {
    if (has_constant(pair))
        return NAN;
    double spreads = pair->x->spread * pair->y->spread;
    double cosine = wide_signed_to_double(pair->product) / sqrt(spreads);
    return cosine > 1 ? 1 : cosine < -1 ? -1 : cosine;
}

/* Stuart's tau-c, given the fewer of the two columns' distinct numbers. */
double pk_tau_c(const struct correlation *pair, uint64_t levels);

/* NaN where the coefficient is. For Kendall's tau, this is PK_P_VALUE_AUTOMATIC. */
double pk_p_value_of(pk_correlation method, pk_alternative alternative,
                     const struct correlation *pair);

/* By any method. Only an exact one can fail, as pk_kendall_tau_with() tells. */
pk_status pk_kendall_p_value(pk_context *context, const pk_kendall_settings *settings,
                             const struct correlation *pair, double *p_value);

#endif
