/* The correlation of one pair of columns. */
#include "base/cancel.h"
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
                            bool is_rest_valid, struct ranking **pair) {
    *pair = NULL;
    pk_status status = pk_begin_columns(context, x, y, n);
    if (status != PK_OK)
        return status;
    if (!is_rest_valid)
        return PK_INVALID_ARGUMENT;
    status = pk_rank_columns(context, (pk_column[]){*x, *y}, 2, n, pair);
    if (status == PK_OK && (has_missing(*pair) || has_missing(*pair + 1)))
        return keep_shared_items(context, *pair);
    return status;
}

static size_t count_groups(const pk_context *context, const struct ranking *ranking) {
    size_t groups = 0;
    for (size_t place = 0; place < ranking->count && !pk_is_cancelled_at(context, place); place++)
        groups += ranking->first[place] == place;
    return groups;
}

/* From the counts of pairs. */
static pk_status conclude_tau(pk_context *context, const struct ranking *x, const struct ranking *y,
                              const pk_kendall_settings *settings, pk_kendall *kendall) {
    const struct margin margins[] = {margin_of(PK_CORRELATION_KENDALL, x),
                                     margin_of(PK_CORRELATION_KENDALL, y)};
    const struct correlation pair = {wide_of_signed(product_of_counts(kendall)), &margins[0],
                                     &margins[1]};
    kendall->tau =
        settings->variant == PK_TAU_B
            ? coefficient_of(&pair)
            : pk_tau_c(&pair, min_size(count_groups(context, x), count_groups(context, y)));
    return pk_cancel_status(context) == PK_OK
               ? pk_kendall_p_value(context, settings, &pair, &kendall->p_value)
               : PK_CANCELLED;
}

static pk_status count_pairs(pk_context *context, const struct ranking *x, const struct ranking *y,
                             pk_kendall *kendall) {
    struct kendall_room room;
    bool has_room = pk_kendall_room_init(context, &room, x->n);
    uint32_t *y_places = pk_allocate(context, y->n, sizeof *y_places);
    pk_status status =
        has_room && y_places ? pk_find_first_places(context, y, y_places) : PK_NO_MEMORY;
    if (status == PK_OK)
        status = pk_count_pairs(context, x, y, y_places, &room, kendall);
    pk_release(context, y_places);
    pk_kendall_room_free(context, &room);
    return status;
}

pk_status pk_kendall_tau_with(pk_context *context, const pk_column *x, const pk_column *y, size_t n,
                              const pk_kendall_settings *settings, pk_kendall *kendall) {
    const pk_kendall_settings chosen = settings ? *settings : (pk_kendall_settings){0};
    const bool is_known = (uint32_t)chosen.variant <= PK_TAU_C &&
                          (uint32_t)chosen.p_value_method <= PK_P_VALUE_NORMAL &&
                          is_alternative(chosen.alternative);
    struct ranking *pair;
    pk_status status = begin_pair(context, x, y, n, is_known && kendall, &pair);
    if (status == PK_OK)
        status = count_pairs(context, &pair[0], &pair[1], kendall);
    if (status == PK_OK)
        status = conclude_tau(context, &pair[0], &pair[1], &chosen, kendall);
    pk_release(context, pair);
    return status;
}

pk_status pk_kendall_tau(pk_context *context, const pk_column *x, const pk_column *y, size_t n,
                         pk_kendall *kendall) {
    return pk_kendall_tau_with(context, x, y, n, NULL, kendall);
}

static pk_status find_rho(pk_context *context, const struct ranking *x, const struct ranking *y,
                          pk_alternative alternative, pk_spearman *spearman) {
    double *x_ranks = pk_allocate(context, x->n, 2 * sizeof *x_ranks);
    if (!x_ranks)
        return PK_NO_MEMORY;
    double *y_ranks = x_ranks + x->n;
    const struct margin margins[] = {margin_of(PK_CORRELATION_SPEARMAN, x),
                                     margin_of(PK_CORRELATION_SPEARMAN, y)};
    struct correlation pair = {.x = &margins[0], .y = &margins[1]};
    pk_status status = pk_find_ranks(context, x, PK_TIES_MEAN, x_ranks);
    if (status == PK_OK)
        status = pk_find_ranks(context, y, PK_TIES_MEAN, y_ranks);
    if (status == PK_OK)
        status = pk_multiply_ranks(context, x_ranks, y_ranks, x->n, &pair);
    if (status == PK_OK)
        *spearman = (pk_spearman){x->count, coefficient_of(&pair),
                                  pk_p_value_of(PK_CORRELATION_SPEARMAN, alternative, &pair)};
    pk_release(context, x_ranks);
    return status;
}

pk_status pk_spearman_rho_with(pk_context *context, const pk_column *x, const pk_column *y,
                               size_t n, pk_alternative alternative, pk_spearman *spearman) {
    struct ranking *pair;
    pk_status status = begin_pair(context, x, y, n, is_alternative(alternative) && spearman, &pair);
    if (status == PK_OK)
        status = find_rho(context, &pair[0], &pair[1], alternative, spearman);
    pk_release(context, pair);
    return status;
}

pk_status pk_spearman_rho(pk_context *context, const pk_column *x, const pk_column *y, size_t n,
                          pk_spearman *spearman) {
    return pk_spearman_rho_with(context, x, y, n, PK_ALTERNATIVE_TWO_SIDED, spearman);
}
