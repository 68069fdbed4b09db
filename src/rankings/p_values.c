#include "rankings/p_values.h"

#include "base/cancel.h"
#include "base/context.h"
#include "rankings/elementary.h"
#include "rankings/ranking.h"

#include <float.h>
#include <math.h>

/* ---- The exact distribution of inversions ---- */

enum {
    MOST_EXACT_ITEMS = 33, /* SciPy's choice; 33! also fits 128 bits */
    MOST_EXACT_INVERSIONS = MOST_EXACT_ITEMS * (MOST_EXACT_ITEMS - 1) / 4,
};

bool pk_is_quick_share(uint64_t n, uint64_t inversions) {
    return n <= MOST_EXACT_ITEMS || inversions <= 1;
}

/* Infinite from 171 on. */
static double factorial(uint64_t n) {
    double product = 1;
    for (uint64_t k = 2; k <= n && product <= DBL_MAX; k++)
        product *= (double)k;
    return product;
}

/* The item that joins m - 1 others adds from 0 to m - 1 inversions. */
static double count_exactly(uint64_t n, uint64_t inversions) {
    struct wide at_most[MOST_EXACT_INVERSIONS + 1];
    struct wide all = wide_of(1);
    for (uint64_t k = 0; k <= inversions; k++)
        at_most[k] = wide_of(1);
    for (uint64_t m = 2; m <= n; m++) {
        for (uint64_t k = inversions; k >= m; k--)
            at_most[k] = wide_subtract(at_most[k], at_most[k - m]);
        for (uint64_t k = 1; k <= inversions; k++)
            at_most[k] = wide_add(at_most[k], at_most[k - 1]);
        all = wide_times(all, m);
    }
    return wide_to_double(at_most[inversions]) / wide_to_double(all);
}

/* The same steps on shares, for more items than any integer can count the orders of. Each share is
 * a mean of earlier ones, so the errors only add up. Where k is above the pairs so far, it is 1. */
static void add_item(double *at_most, uint64_t inversions, uint64_t m) {
    const uint64_t last = min64(inversions, pairs_among(m));
    for (uint64_t k = 1; k <= last; k++)
        at_most[k] += at_most[k - 1];
    for (uint64_t k = last + 1; k-- > 0;)
        at_most[k] = (at_most[k] - (k >= m ? at_most[k - m] : 0)) / (double)m;
}

static pk_status count_in_shares(pk_context *context, uint64_t n, size_t inversions,
                                 double *share) {
    double *at_most = pk_allocate(context, inversions + 1, sizeof *at_most);
    if (!at_most)
        return PK_NO_MEMORY;
    for (uint64_t k = 0; k <= inversions; k++)
        at_most[k] = 1;
    struct pacer pacer = {context, 0, 0};
    for (uint64_t m = 2; m <= n && at_most[inversions] > 0 && may_take(&pacer, inversions); m++)
        add_item(at_most, inversions, m);
    *share = at_most[inversions];
    pk_release(context, at_most);
    return pk_cancel_status(context);
}

pk_status pk_share_with_at_most(pk_context *context, uint64_t n, uint64_t inversions,
                                double *share) {
    if (!pk_is_quick_share(n, inversions))
        return count_in_shares(context, n, (size_t)inversions, share);
    /* One permutation has no inversion, and n have at most one. */
    *share = n > MOST_EXACT_ITEMS ? 1 / factorial(n - inversions) : count_exactly(n, inversions);
    return PK_OK;
}

/* ---- The normal distribution, and Student's ----
 *
 * Each has a power series for the centre and a continued fraction for the tails. Both are chosen by
 * a distance from the centre, which is about z^2 / 2. */

#define WHERE_TAILS_BEGIN 1.5
#define ROOT_OF_PI 1.7724538509055160273

/* Enough levels of either fraction for a double. */
static int32_t fraction_depth(double distance) {
    return 12 + (int32_t)(120 / distance);
}

/* The incomplete gamma function Q(1/2, w). */
double pk_normal_p_value(double z_squared) {
    double w = z_squared / 2;
    double factor = sqrt(w) / ROOT_OF_PI * pk_exp(-w);
    if (w < WHERE_TAILS_BEGIN) {
        double sum = 0;
        double term = 2;
        for (int32_t k = 1; sum + term != sum; k++) {
            sum += term;
            term *= w / (k + 0.5);
        }
        return 1 - factor * sum;
    }
    double rest = 0;
    for (int32_t k = fraction_depth(w); k > 0; k--)
        rest = k * (k - 0.5) / (w + 2 * k + 0.5 - rest);
    return factor / (w + 0.5 - rest);
}

/* Gamma(a + 1/2) / Gamma(a): by Stirling's series, once `a` has been raised far enough for it. */
static double gamma_ratio(double a) {
    double factor = 1;
    while (a < 32) {
        factor *= a / (a + 0.5);
        a++;
    }
    double t = 1 / (a * a);
    double series = (-1.0 / 8 + t * (1.0 / 192 + t * (-1.0 / 640 + t * 17 / 14336))) / a;
    return factor * sqrt(a) * pk_exp(series);
}

/* The continued fraction of DiDonato and Morris for I_x(a, 1/2). It takes y = 1 - x as well, and so
 * loses no digits when `a` is large and x is near 1. */
static double beta_fraction(double a, double x, double y, int32_t depth) {
    double lambda = a * y - x / 2 + 1;
    double rest = 0;
    for (int32_t m = depth; m > 0; m--) {
        double width = a + 2 * m - 1;
        double step = m * (0.5 - m) * x / width;
        double numerator = (a + m - 1) * (a + m - 0.5) * step * x / width;
        double denominator = m + step + (a + m) * (lambda + m * (1 + y)) / (width + 2);
        rest = numerator / (denominator + rest);
    }
    return a * lambda / (a + 1) + rest;
}

/* The incomplete beta function I_x(a, 1/2), where `a` is half the degrees of freedom. */
double pk_student_p_value(uint64_t n, double r_squared, double one_minus_r_squared) {
    double a = (double)(n - 2) / 2;
    double x = one_minus_r_squared;
    double y = r_squared;
    if (x <= 0)
        return 0;
    double factor = sqrt(y) * gamma_ratio(a) / ROOT_OF_PI * pk_exp(a * pk_log(x, y));
    double distance = (a + 2.5) * y;
    if (distance >= WHERE_TAILS_BEGIN)
        return factor / beta_fraction(a, x, y, fraction_depth(distance));
    double sum = 0;
    double term = 2;
    for (int32_t k = 1; sum + term != sum; k++) {
        sum += term;
        term *= (a + k - 0.5) * y / (k + 0.5);
    }
    return 1 - factor * sum;
}
