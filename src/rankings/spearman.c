/* Twice a mean rank is an integer, so every sum here is exact, and is of those doubled ranks. */
#include "rankings/spearman.h"

#include "rankings/loops.h"

struct differences {
    const double *x, *y;
    struct wide_sum squares;
};

static void sum_range(void *shared, size_t begin, size_t end) {
    struct differences *differences = shared;
    struct wide sum = {0};
    for (size_t i = begin; i < end; i++) {
        uint64_t difference = (uint64_t)(int64_t)(2 * fabs(differences->x[i] - differences->y[i]));
        sum = wide_add(sum, wide_product(difference, difference));
    }
    wide_sum_add(&differences->squares, sum);
}

/* From (a - b)^2 = a^2 + b^2 - 2ab. The spreads are even, and so the squares are too. */
pk_status pk_multiply_ranks(const pk_context *context, const double *x_ranks, const double *y_ranks,
                            size_t n, struct correlation *pair) {
    struct differences differences = {.x = x_ranks, .y = y_ranks};
    pk_status status = for_column(context, n, sum_range, &differences);
    struct wide spreads = wide_add(spread_of_ranks(pair->x), spread_of_ranks(pair->y));
    struct wide squares = wide_sum_total(&differences.squares);
    pair->product = wide_subtract(wide_divide(spreads, 2), wide_divide(squares, 2));
    return status;
}
