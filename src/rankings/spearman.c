/* Twice a mean rank is an integer, so every sum here is exact, and is of those doubled ranks. */
#include "rankings/spearman.h"

#include "rankings/loops.h"
#include "rankings/p_values.h"

#include <math.h>

struct differences {
    const double *x, *y;
    struct wide_sum squares;
};

static void sum_range(void *shared, size_t begin, size_t end) {
    struct differences *differences = shared;
    uint128 sum = 0;
    for (size_t i = begin; i < end; i++) {
        uint64_t difference = (uint64_t)(int64_t)(2 * fabs(differences->x[i] - differences->y[i]));
        sum += (uint128)difference * difference;
    }
    wide_sum_add(&differences->squares, sum);
}

/* The sum of the squared distances from the mean: (n^3 - n) / 3, less the same for each group. */
static uint128 spread_of(const struct ranking *ranking) {
    return 2 * (pairs_among(ranking->count) - ranking->tied_pairs + triples_among(ranking->count) -
                ranking->tied_triples);
}

/* 1 - rho^2, which a rounded rho near 1 would not give well. Where the products do not fit, there
 * are millions of items, and such a rho has a p-value of 0. */
static double unexplained_share(uint128 x_spread, uint128 y_spread, uint128 products, double rho) {
    if (x_spread > UINT64_MAX || y_spread > UINT64_MAX)
        return 1 - rho * rho;
    return (double)(x_spread * y_spread - products * products) / (double)(x_spread * y_spread);
}

pk_status pk_spearman_of(const pk_context *context, const struct ranking *x,
                         const struct ranking *y, const double *x_ranks, const double *y_ranks,
                         bool wants_p_value, pk_spearman *spearman) {
    *spearman = (pk_spearman){.items = x->count, .rho = NAN, .p_value = NAN};
    uint128 x_spread = spread_of(x);
    uint128 y_spread = spread_of(y);
    if (x_spread == 0 || y_spread == 0)
        return PK_OK;
    struct differences differences = {.x = x_ranks, .y = y_ranks};
    if (for_column(context, x->n, sum_range, &differences) != PK_OK)
        return PK_CANCELLED;
    /* The sum of products about the mean, from (a - b)^2 = a^2 + b^2 - 2ab, without its sign. */
    uint128 spreads = x_spread + y_spread;
    uint128 squares = wide_sum_total(&differences.squares);
    uint128 products = (spreads >= squares ? spreads - squares : squares - spreads) / 2;
    double size = (double)products / sqrt((double)x_spread * (double)y_spread);
    size = size < 1 ? size : 1;
    spearman->rho = spreads >= squares ? size : -size;
    if (wants_p_value && x->count > 2)
        spearman->p_value = pk_student_p_value(
            x->count, size * size, unexplained_share(x_spread, y_spread, products, size));
    return PK_OK;
}
