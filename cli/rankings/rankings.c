#include "rankings/rankings.h"

#include "io/report.h"
#include "support/pages.h"

bool rankings_new(struct rankings *rankings, size_t count) {
    double *ranks = pk_pages_new(count, SIDES * sizeof *ranks);
    if (!ranks)
        return fail_no_memory();
    *rankings = (struct rankings){.count = count, .ranks = {ranks, ranks + count}};
    return true;
}

void rankings_free(struct rankings *rankings) {
    pk_pages_free(rankings->ranks[REF]);
}

void cut_rankings(struct rankings *rankings, uint64_t top) {
    for (enum side side = REF; side < SIDES && top < rankings->count; side++)
        for (size_t item = 0; item < rankings->count; item++)
            if (rankings->ranks[side][item] > (double)top)
                rankings->ranks[side][item] = NAN;
}

struct item_counts count_items(const struct rankings *rankings) {
    struct item_counts counts = {0};
    for (size_t item = 0; item < rankings->count; item++) {
        bool in_ref = is_ranked(rankings, REF, item);
        bool in_data = is_ranked(rankings, DATA, item);
        counts.shared += in_ref && in_data;
        counts.only_in[REF] += in_ref && !in_data;
        counts.only_in[DATA] += in_data && !in_ref;
    }
    return counts;
}

bool rank_shared_by_means(pk_context *context, const struct rankings *rankings,
                          struct rankings *shared) {
    const size_t count = count_items(rankings).shared;
    double *ranks = pk_pages_new(count, sizeof *ranks);
    bool ok = (ranks || fail_no_memory()) && rankings_new(shared, count);
    for (enum side side = REF; ok && side < SIDES; side++) {
        for (size_t item = 0, kept = 0; item < rankings->count; item++)
            if (is_ranked(rankings, REF, item) && is_ranked(rankings, DATA, item))
                ranks[kept++] = rankings->ranks[side][item];
        ok = succeeded(pk_rank_column(context, &(pk_column){.values = ranks}, count, PK_TIES_MEAN,
                                      shared->ranks[side]));
    }
    pk_pages_free(ranks);
    return ok;
}

/* Lists the shared items in one ranking's order, and returns how many different ranks they have.
 * Ranks are small whole numbers, so they need no sort. */
static size_t list_shared(const struct rankings *rankings, enum side side, uint32_t *items) {
    memset(items, 0xFF, rankings->count * sizeof *items);
    for (uint32_t item = 0; item < rankings->count; item++)
        if (is_ranked(rankings, REF, item) && is_ranked(rankings, DATA, item))
            items[(size_t)rankings->ranks[side][item] - 1] = item;
    size_t listed = 0;
    for (size_t rank = 0; rank < rankings->count; rank++)
        if (items[rank] != PK_NONE)
            items[listed++] = items[rank];
    return listed;
}

/* Until now, `places` lists the items in DATA's order. */
static bool find_places(struct shared_order *order, size_t item_count) {
    uint32_t *place_of_item = pk_pages_new(item_count, sizeof *place_of_item);
    if (!place_of_item)
        return fail_no_memory();
    for (uint32_t place = 0; place < order->count; place++)
        place_of_item[order->places[place]] = place;
    for (size_t k = 0; k < order->count; k++)
        order->places[k] = place_of_item[order->items[k]];
    pk_pages_free(place_of_item);
    return true;
}

bool find_shared_order(const struct rankings *rankings, struct shared_order *order) {
    *order = (struct shared_order){
        .count = count_items(rankings).shared,
        .items = pk_pages_new(rankings->count, sizeof *order->items),
        .places = pk_pages_new(rankings->count, sizeof *order->places),
    };
    if (!order->items || !order->places)
        return fail_no_memory();
    order->has_ties = list_shared(rankings, REF, order->items) < order->count ||
                      list_shared(rankings, DATA, order->places) < order->count;
    return order->has_ties || find_places(order, rankings->count);
}

void shared_order_free(struct shared_order *order) {
    pk_pages_free(order->items);
    pk_pages_free(order->places);
}
