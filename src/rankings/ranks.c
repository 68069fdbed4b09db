#include "rankings/ranks.h"

#include "rankings/loops.h"

#include <math.h>

struct scatter {
    const struct ranking *ranking;
    void *out;
    double share_of_group; /* how far into its group a rank lies, from 0 to 1 */
};

static void scatter_first_places(void *shared, size_t begin, size_t end) {
    const struct scatter *scatter = shared;
    const uint32_t *order = scatter->ranking->order;
    const uint32_t *first = scatter->ranking->first;
    uint32_t *places = scatter->out;
    for (size_t place = begin; place < end; place++) {
        if (place < prefetch_end(begin, end))
            __builtin_prefetch(&places[order[place + LOOKAHEAD]], 1);
        places[order[place]] = first[place];
    }
}

pk_status pk_find_first_places(const pk_context *context, const struct ranking *ranking,
                               uint32_t *places) {
    return for_column(context, ranking->count, scatter_first_places,
                      &(struct scatter){.ranking = ranking, .out = places});
}

/* Going backwards, the last place of each group is known on the way in. */
static void scatter_ranks(void *shared, size_t begin, size_t end) {
    const struct scatter scatter = *(const struct scatter *)shared;
    const uint32_t *order = scatter.ranking->order;
    double *ranks = scatter.out;
    uint32_t last = (uint32_t)pk_group_end(scatter.ranking, end - 1) - 1;
    for (size_t place = end; place-- > begin;) {
        if (place >= LOOKAHEAD)
            __builtin_prefetch(&ranks[order[place - LOOKAHEAD]], 1);
        uint32_t first = scatter.ranking->first[place];
        ranks[order[place]] = (first + 1) + scatter.share_of_group * (last - first);
        last = first == place ? first - 1 : last;
    }
}

static pk_status find_dense_ranks(const pk_context *context, const struct ranking *ranking,
                                  double *ranks) {
    uint32_t groups = 0;
    for (size_t place = 0; place < ranking->count && !pk_is_cancelled_at(context, place); place++) {
        groups += ranking->first[place] == place;
        ranks[ranking->order[place]] = groups;
    }
    return pk_cancel_status(context);
}

pk_status pk_find_ranks(const pk_context *context, const struct ranking *ranking, pk_ties ties,
                        double *ranks) {
    static const double shares[] = {
        [PK_TIES_LEAST] = 0, [PK_TIES_MEAN] = 0.5, [PK_TIES_GREATEST] = 1};
    if (ties == PK_TIES_DENSE)
        return find_dense_ranks(context, ranking, ranks);
    return for_column(context, ranking->count, scatter_ranks,
                      &(struct scatter){ranking, ranks, shares[ties]});
}

static pk_status leave_unranked(const pk_context *context, const struct ranking *ranking,
                                double *ranks) {
    for (size_t k = ranking->count; k < ranking->n && !pk_is_cancelled_at(context, k); k++)
        ranks[ranking->order[k]] = NAN;
    return pk_cancel_status(context);
}

pk_status pk_rank_column(pk_context *context, const pk_column *column, size_t n, pk_ties ties,
                         double *ranks) {
    pk_status status = pk_begin_columns(context, column, column, n);
    if (status != PK_OK)
        return status;
    if ((n > 0 && !ranks) || (uint32_t)ties > PK_TIES_DENSE)
        return PK_INVALID_ARGUMENT;
    struct ranking *ranking;
    status = pk_rank_columns(context, column, 1, n, &ranking);
    if (status == PK_OK)
        status = pk_find_ranks(context, ranking, ties, ranks);
    if (status == PK_OK)
        status = leave_unranked(context, ranking, ranks);
    pk_release(context, ranking);
    return status;
}
