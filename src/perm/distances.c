/* Every distance between two orders is a statistic of one permutation: the one that takes an item's
 * place in the first order to its place in the second. */
#include "permkit.h"

#include "base/cancel.h"
#include "base/context.h"
#include "perm/gather.h"
#include "perm/small.h"
#include "support/wide.h"

#include <math.h>

struct displacement {
    uint64_t sum;
    struct wide sum_of_squares; /* up to n^3 / 3, which passes 64 bits at 3.8 million items */
};

static struct displacement measure_displacement(const pk_context *context, const uint32_t *places,
                                                size_t n) {
    struct displacement total = {0};
    for (size_t i = 0; i < n && !pk_is_cancelled_at(context, i); i++) {
        uint64_t distance = max_size(places[i], i) - min_size(places[i], i);
        total.sum += distance;
        total.sum_of_squares = wide_add(total.sum_of_squares, wide_of(distance * distance));
    }
    return total;
}

/* Maps a distance of 0..greatest onto 1..-1. Subtracting in integers keeps the digits of a result
 * near 0. */
static double correlation(struct wide distance, struct wide greatest) {
    double excess = wide_signed_to_double(wide_subtract(greatest, wide_times(distance, 2)));
    double range = wide_signed_to_double(greatest);
    return range > 0 ? excess / range : NAN;
}

static pk_status compare_with_identity(pk_context *context, const uint32_t *places, size_t n,
                                       pk_distances *distances) {
    pk_stats stats;
    pk_status status = pk_describe(context, places, n, &stats);
    if (status != PK_OK)
        return status;
    struct displacement displacement = measure_displacement(context, places, n);
    uint64_t pairs = (uint64_t)n * (n - 1) / 2;
    struct wide most_squares = wide_divide(wide_product(2 * pairs, n + 1), 3);
    *distances = (pk_distances){
        .kendall_distance = stats.inversions,
        .footrule = displacement.sum,
        .fewest_moves = (uint32_t)n - stats.longest_increasing,
        .fewest_swaps = (uint32_t)n - stats.cycles,
        .in_place = stats.fixed_points,
        .kendall_tau = correlation(wide_of(stats.inversions), wide_of(pairs)),
        .spearman_rho = correlation(displacement.sum_of_squares, most_squares),
    };
    return pk_cancel_status(context);
}

static pk_status find_places(pk_context *context, const uint32_t *a, const uint32_t *b, size_t n,
                             uint32_t *places) {
    uint32_t *place_in_b = pk_allocate(context, n, sizeof *place_in_b);
    if (!place_in_b)
        return PK_NO_MEMORY;
    pk_status status = pk_blame_second_array(context, pk_invert(context, b, n, place_in_b));
    if (status == PK_OK)
        status = pk_gather(context, a, place_in_b, n, sizeof *places, places);
    pk_release(context, place_in_b);
    return status;
}

static pk_status compare_small(pk_context *context, const uint32_t *a, const uint32_t *b, size_t n,
                               pk_distances *distances) {
    uint32_t places[MOST_SMALL_ITEMS], place_in_b[MOST_SMALL_ITEMS];
    pk_status status = copy_small(context, a, n, places);
    if (status == PK_OK)
        status = pk_blame_second_array(context, pk_invert(context, b, n, place_in_b));
    if (status != PK_OK)
        return status;
    for (size_t i = 0; i < n; i++)
        places[i] = place_in_b[places[i]];
    return compare_with_identity(context, places, n, distances);
}

static pk_status compare_large(pk_context *context, const uint32_t *a, const uint32_t *b, size_t n,
                               pk_distances *distances) {
    pk_status status = pk_validate(context, a, n);
    if (status != PK_OK)
        return status;
    uint32_t *places = pk_allocate(context, n, sizeof *places);
    status = places ? find_places(context, a, b, n, places) : PK_NO_MEMORY;
    if (status == PK_OK)
        status = compare_with_identity(context, places, n, distances);
    pk_release(context, places);
    return status;
}

pk_status pk_compare_orders(pk_context *context, const uint32_t *a, const uint32_t *b, size_t n,
                            pk_distances *distances) {
    pk_status status = pk_begin(context, n, a, a);
    if (status != PK_OK)
        return status;
    if (!distances)
        return PK_INVALID_ARGUMENT;
    if (!b)
        return compare_with_identity(context, a, n, distances);
    return is_small(n) ? compare_small(context, a, b, n, distances)
                       : compare_large(context, a, b, n, distances);
}
