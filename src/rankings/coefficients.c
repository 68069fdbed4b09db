#include "rankings/coefficients.h"

#include "rankings/p_values.h"

struct margin pk_margin(pk_correlation method, uint64_t items, uint64_t tied_pairs,
                        struct wide tied_triples) {
    struct margin margin = {items, tied_pairs, tied_triples, 0};
    margin.spread = method == PK_CORRELATION_KENDALL ? (double)(pairs_among(items) - tied_pairs)
                                                     : wide_to_double(spread_of_ranks(&margin));
    return margin;
}

/* It must fit 64 bits. Kendall's always does. */
static uint64_t size_of_product(const struct correlation *pair) {
    return wide_low(wide_magnitude(pair->product));
}

/* Whether the correlation has the other sign than the one that is tested for. */
static bool opposes(const struct correlation *pair, pk_alternative alternative) {
    double product = wide_signed_to_double(pair->product);
    return alternative == (product < 0 ? PK_ALTERNATIVE_GREATER : PK_ALTERNATIVE_LESS) &&
           product != 0;
}

/* For a distribution that is symmetric and continuous. */
static double from_both_tails(double tails, const struct correlation *pair,
                              pk_alternative alternative) {
    if (alternative == PK_ALTERNATIVE_TWO_SIDED)
        return tails;
    return opposes(pair, alternative) ? 1 - tails / 2 : tails / 2;
}

/* ---- Kendall ---- */

double pk_tau_c(const struct correlation *pair, uint64_t levels) {
    if (has_constant(pair))
        return NAN;
    uint64_t items = pair->x->items;
    return wide_signed_to_double(wide_times(pair->product, 2 * levels)) /
           wide_to_double(wide_product(items * items, levels - 1));
}

/* The variance of Kendall's product for independent columns. This is his formula, arranged so that
 * every subtraction is of integers. */
static double kendall_variance(const struct margin *x, const struct margin *y) {
    double triples = wide_to_double(triples_among(x->items));
    double of_pairs = x->spread * y->spread / (double)pairs_among(x->items);
    double of_triples =
        wide_to_double(untied_triples(x)) * wide_to_double(untied_triples(y)) / triples;
    return triples > 0 ? of_pairs + of_triples * 2 / 3 : of_pairs;
}

/* Without ties: the fewer of the concordant and the discordant pairs. */
static uint64_t fewer_pairs(const struct correlation *pair) {
    return (pairs_among(pair->x->items) - size_of_product(pair)) / 2;
}

/* The far tail is all that lies outside the near one, together with the count itself. */
static pk_status exact_p_value(pk_context *context, const struct correlation *pair,
                               pk_alternative alternative, double *p_value) {
    const uint64_t fewer = fewer_pairs(pair);
    const bool is_far = opposes(pair, alternative);
    if (has_ties(pair))
        return PK_REPEATED;
    if (fewer > 1 && fewer > PK_MAX_EXACT_STEPS / pair->x->items)
        return PK_TOO_LARGE;
    double tail = 0;
    pk_status status = is_far && fewer == 0
                           ? PK_OK
                           : pk_share_with_at_most(context, pair->x->items, fewer - is_far, &tail);
    if (alternative == PK_ALTERNATIVE_TWO_SIDED)
        *p_value = tail < 0.5 ? 2 * tail : 1;
    else
        *p_value = is_far ? 1 - tail : tail;
    return status;
}

pk_status pk_kendall_p_value(pk_context *context, const pk_kendall_settings *settings,
                             const struct correlation *pair, double *p_value) {
    *p_value = NAN;
    if (has_constant(pair))
        return PK_OK;
    if (settings->p_value_method == PK_P_VALUE_EXACT ||
        (settings->p_value_method == PK_P_VALUE_AUTOMATIC && !has_ties(pair) &&
         pk_is_quick_share(pair->x->items, fewer_pairs(pair))))
        return exact_p_value(context, pair, settings->alternative, p_value);
    double size = (double)size_of_product(pair);
    *p_value = from_both_tails(pk_normal_p_value(size * size / kendall_variance(pair->x, pair->y)),
                               pair, settings->alternative);
    return PK_OK;
}

/* ---- Spearman ---- */

/* 1 - rho^2, which a rounded rho near 1 would not give well. Where the spreads' product does not
 * fit, there are millions of items, and such a rho has a p-value of 0. */
static double unexplained_share(const struct correlation *pair, double rho) {
    struct wide x_spread = spread_of_ranks(pair->x);
    struct wide y_spread = spread_of_ranks(pair->y);
    if (wide_high(x_spread) > 0 || wide_high(y_spread) > 0)
        return 1 - rho * rho;
    struct wide spreads = wide_product(wide_low(x_spread), wide_low(y_spread));
    struct wide explained = wide_product(size_of_product(pair), size_of_product(pair));
    return wide_to_double(wide_subtract(spreads, explained)) / wide_to_double(spreads);
}

static double spearman_p_value(const struct correlation *pair, pk_alternative alternative) {
    double rho = coefficient_of(pair);
    uint64_t n = pair->x->items;
    if (n <= 2 || has_constant(pair))
        return NAN;
    return from_both_tails(pk_student_p_value(n, rho * rho, unexplained_share(pair, rho)), pair,
                           alternative);
}

double pk_p_value_of(pk_correlation method, pk_alternative alternative,
                     const struct correlation *pair) {
    if (method == PK_CORRELATION_SPEARMAN)
        return spearman_p_value(pair, alternative);
    double p_value;
    pk_kendall_p_value(NULL, &(pk_kendall_settings){.alternative = alternative}, pair, &p_value);
    return p_value;
}
