/* The correlation of one pair of columns. */
#include "base/context.h"
#include "rankings/kendall.h"
#include "rankings/ranks.h"
#include "rankings/spearman.h"

static pk_status keep_shared_items(pk_context *context, struct ranking pair[2]) {
    bool *is_dropped = pk_allocate(context, pair->n, sizeof *is_dropped);
    if (!is_dropped)
        return PK_NO_MEMORY;
    pk_status status = PK_OK;
    for (size_t i = 0; i < 2 && status == PK_OK; i++)
        status = pk_mark_missing(context, &pair[i], is_dropped);
    for (size_t i = 0; i < 2 && status == PK_OK; i++)
        status = pk_drop_items(context, &pair[i], is_dropped, &pair[i]);
    pk_release(context, is_dropped);
    return status;
}

/* Checks a call, and ranks the items that have both numbers. Release `*pair` even after failure. */
static pk_status begin_pair(pk_context *context, const pk_column *x, const pk_column *y, size_t n,
                            const void *result, struct ranking **pair) {
    *pair = NULL;
    pk_status status = pk_begin_columns(context, x, y, n);
    if (status != PK_OK)
        return status;
    if (!result)
        return PK_INVALID_ARGUMENT;
    status = pk_rank_columns(context, (pk_column[]){*x, *y}, 2, n, pair);
    if (status == PK_OK && (has_missing(*pair) || has_missing(*pair + 1)))
        return keep_shared_items(context, *pair);
    return status;
}

static pk_status find_tau(pk_context *context, const struct ranking *x, const struct ranking *y,
                          pk_kendall *kendall) {
    struct kendall_room room;
    bool has_room = pk_kendall_room_init(context, &room, x->n);
    uint32_t *y_places = pk_allocate(context, y->n, sizeof *y_places);
    pk_status status =
        has_room && y_places ? pk_find_first_places(context, y, y_places) : PK_NO_MEMORY;
    if (status == PK_OK)
        status = pk_count_pairs(context, x, y, y_places, &room, kendall);
    if (status == PK_OK) {
        const struct margin margins[] = {margin_of(PK_CORRELATION_KENDALL, x),
                                         margin_of(PK_CORRELATION_KENDALL, y)};
        const struct correlation pair = {product_of_counts(kendall), &margins[0], &margins[1]};
        kendall->tau = coefficient_of(&pair);
        kendall->p_value = pk_p_value_of(PK_CORRELATION_KENDALL, &pair);
    }
    pk_release(context, y_places);
    pk_kendall_room_free(context, &room);
    return status;
}

pk_status pk_kendall_tau(pk_context *context, const pk_column *x, const pk_column *y, size_t n,
                         pk_kendall *kendall) {
    struct ranking *pair;
    pk_status status = begin_pair(context, x, y, n, kendall, &pair);
    if (status == PK_OK)
        status = find_tau(context, &pair[0], &pair[1], kendall);
    pk_release(context, pair);
    return status;
}

static pk_status find_rho(pk_context *context, const struct ranking *x, const struct ranking *y,
                          pk_spearman *spearman) {
    double *x_ranks = pk_allocate(context, x->n, 2 * sizeof *x_ranks);
    if (!x_ranks)
        return PK_NO_MEMORY;
    double *y_ranks = x_ranks + x->n;
    const struct margin margins[] = {margin_of(PK_CORRELATION_SPEARMAN, x),
                                     margin_of(PK_CORRELATION_SPEARMAN, y)};
    struct correlation pair = {0, &margins[0], &margins[1]};
    pk_status status = pk_find_ranks(context, x, PK_TIES_MEAN, x_ranks);
    if (status == PK_OK)
        status = pk_find_ranks(context, y, PK_TIES_MEAN, y_ranks);
    if (status == PK_OK)
        status = pk_multiply_ranks(context, x_ranks, y_ranks, x->n, &pair);
    if (status == PK_OK)
        *spearman = (pk_spearman){x->count, coefficient_of(&pair),
                                  pk_p_value_of(PK_CORRELATION_SPEARMAN, &pair)};
    pk_release(context, x_ranks);
    return status;
}

pk_status pk_spearman_rho(pk_context *context, const pk_column *x, const pk_column *y, size_t n,
                          pk_spearman *spearman) {
    struct ranking *pair;
    pk_status status = begin_pair(context, x, y, n, spearman, &pair);
    if (status == PK_OK)
        status = find_rho(context, &pair[0], &pair[1], spearman);
    pk_release(context, pair);
    return status;
}
