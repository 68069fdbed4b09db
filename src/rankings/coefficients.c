#include "rankings/coefficients.h"

#include "rankings/p_values.h"

struct margin pk_margin(pk_correlation method, uint64_t items, uint64_t tied_pairs,
                        uint128 tied_triples) {
    struct margin margin = {items, tied_pairs, tied_triples, 0};
    margin.spread = method == PK_CORRELATION_KENDALL ? (double)(pairs_among(items) - tied_pairs)
                                                     : (double)spread_of_ranks(&margin);
    return margin;
}

/* The variance of Kendall's product for independent columns. This is his formula, arranged so that
 * every subtraction is of integers. */
static double kendall_variance(const struct margin *x, const struct margin *y) {
    uint128 triples = triples_among(x->items);
    double of_pairs = x->spread * y->spread / (double)pairs_among(x->items);
    double of_triples =
        (double)(triples - x->tied_triples) * (double)(triples - y->tied_triples) / (double)triples;
    return of_pairs + of_triples * 2 / 3;
}

static double kendall_p_value(const struct correlation *pair) {
    uint64_t n = pair->x->items;
    uint64_t size = (uint64_t)size_of_product(pair);
    uint64_t inversions = (pairs_among(n) - size) / 2;
    if (!has_ties(pair) && pk_has_exact_p_value(n, inversions))
        return pk_inversions_p_value(n, inversions);
    return pk_normal_p_value((double)size * (double)size / kendall_variance(pair->x, pair->y));
}

/* 1 - rho^2, which a rounded rho near 1 would not give well. Where the spreads' product does not
 * fit, there are millions of items, and such a rho has a p-value of 0. */
static double unexplained_share(const struct correlation *pair, double rho) {
    uint128 x_spread = spread_of_ranks(pair->x);
    uint128 y_spread = spread_of_ranks(pair->y);
    if (x_spread > UINT64_MAX || y_spread > UINT64_MAX)
        return 1 - rho * rho;
    uint128 size = size_of_product(pair);
    return (double)(x_spread * y_spread - size * size) / (double)(x_spread * y_spread);
}

static double spearman_p_value(const struct correlation *pair) {
    double rho = coefficient_of(pair);
    uint64_t n = pair->x->items;
    return n > 2 ? pk_student_p_value(n, rho * rho, unexplained_share(pair, rho)) : NAN;
}

double pk_p_value_of(pk_correlation method, const struct correlation *pair) {
    if (pair->x->spread == 0 || pair->y->spread == 0)
        return NAN;
    return method == PK_CORRELATION_KENDALL ? kendall_p_value(pair) : spearman_p_value(pair);
}
