/* Two rankings side by side. Every kind of input to `compare` is brought into this form. */
#ifndef RANKINGS_RANKINGS_H
#define RANKINGS_RANKINGS_H

#include "call/side.h"
#include "permkit.h"

#include <math.h>

struct rankings {
    size_t count; /* of the items that either has */
    /* From 1, and tied items share the least. NaN where a ranking lacks the item. */
    double *ranks[SIDES];
    size_t no_score; /* items that were left out of both */
};

/* Free the rankings even after a failure. */
bool rankings_new(struct rankings *rankings, size_t count);
void rankings_free(struct rankings *rankings);

static inline bool is_ranked(const struct rankings *rankings, enum side side, size_t item) {
    return !isnan(rankings->ranks[side][item]);
}

static inline pk_column column_of(const struct rankings *rankings, enum side side) {
    return (pk_column){.values = rankings->ranks[side]};
}

/* Keeps the first `top` items of each ranking, and any that tie with the last of them. */
void cut_rankings(struct rankings *rankings, uint64_t top);

struct item_counts {
    size_t shared, only_in[SIDES];
};

struct item_counts count_items(const struct rankings *rankings);

/* Ranks the shared items among themselves. Unlike elsewhere, those that tie get their mean rank.
 * Free `shared` even after a failure. */
bool rank_shared_by_means(pk_context *context, const struct rankings *rankings,
                          struct rankings *shared);

/* The shared items, as one permutation. There is none if some of them tie. */
struct shared_order {
    bool has_ties;
    size_t count;
    uint32_t *items;  /* in REF's order */
    uint32_t *places; /* of those items, among them, in DATA */
};

/* Free the order even after a failure. */
bool find_shared_order(const struct rankings *rankings, struct shared_order *order);
void shared_order_free(struct shared_order *order);

#endif
