/* A sorted column, from which every statistic is read. */
#ifndef RANKINGS_RANKING_H
#define RANKINGS_RANKING_H

#include "permkit.h"
#include "support/wide.h"

struct ranking {
    size_t n;
    size_t count;    /* the items that have a number; they take the first places */
    uint32_t *order; /* [n]: the item in each place */
    uint32_t *first; /* [count]: for each place, the first place of its group of tied items */
    uint64_t tied_pairs;
    struct wide tied_triples;
};

static inline uint64_t pairs_among(uint64_t count) {
    return count * (count - 1) / 2;
}

static inline struct wide triples_among(uint64_t count) {
    return wide_divide(wide_product(pairs_among(count), count - 2), 3);
}

/* Starts a public call, and checks its columns. A call with one column passes it twice. */
pk_status pk_begin_columns(pk_context *context, const pk_column *x, const pk_column *y, size_t n);

/* Sorts `count` columns. One pk_release() of `*rankings` frees them all, even after a failure. */
pk_status pk_rank_columns(pk_context *context, const pk_column *columns, size_t count, size_t n,
                          struct ranking **rankings);

/* The place after the group that holds this place. */
size_t pk_group_end(const struct ranking *ranking, size_t place);

static inline bool has_missing(const struct ranking *ranking) {
    return ranking->count < ranking->n;
}

/* Sets marks[i] for each item that has no number. Returns PK_OK or PK_CANCELLED. */
pk_status pk_mark_missing(const pk_context *context, const struct ranking *ranking, bool *marks);

/* Leaves out of a ranking each item that `is_dropped` marks. `kept` brings its own arrays, or is
 * `ranking` itself. Its order lists no item past `count`. Returns PK_OK or PK_CANCELLED. */
pk_status pk_drop_items(const pk_context *context, const struct ranking *ranking,
                        const bool *is_dropped, struct ranking *kept);

#endif
