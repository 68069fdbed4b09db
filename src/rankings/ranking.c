#include "rankings/ranking.h"

#include "rankings/column.h"
#include "rankings/long_sort.h"
#include "rankings/loops.h"

pk_status pk_begin_columns(pk_context *context, const pk_column *x, const pk_column *y, size_t n) {
    pk_status status = pk_begin(context, n, x, y);
    if (status == PK_OK && !(pk_column_is_valid(x, n) && pk_column_is_valid(y, n)))
        return PK_INVALID_ARGUMENT;
    return status;
}

/* ---- Groups of tied items ---- */

size_t pk_group_end(const struct ranking *ranking, size_t place) {
    /* Steps double while they stay in the group, and then halve. Most groups are small. */
    uint32_t group = ranking->first[place];
    size_t step = 1;
    for (; step < ranking->count - place && ranking->first[place + step] == group; step *= 2)
        place += step;
    while ((step /= 2) > 0)
        if (step < ranking->count - place && ranking->first[place + step] == group)
            place += step;
    return place + 1;
}

struct tie_count {
    const uint32_t *first;
    atomic_word pairs;
    struct wide_sum triples;
};

static void count_ties_in_range(void *shared, size_t begin, size_t end) {
    struct tie_count *ties = shared;
    uint64_t pairs = 0;
    struct wide triples = {0};
    for (size_t place = begin; place < end; place++) {
        uint64_t tied_before = place - ties->first[place];
        pairs += tied_before;
        triples = wide_add(triples, wide_of(pairs_among(tied_before)));
    }
    if (pairs > 0) {
        ties->pairs += pairs;
        wide_sum_add(&ties->triples, triples);
    }
}

static pk_status count_ties(const pk_context *context, struct ranking *ranking) {
    struct tie_count ties = {.first = ranking->first};
    pk_status status = for_column(context, ranking->count, count_ties_in_range, &ties);
    ranking->tied_pairs = ties.pairs;
    ranking->tied_triples = wide_sum_total(&ties.triples);
    return status;
}

/* The first place of a sorted array that has the same key as this place. */
static size_t first_place_of(const uint64_t *keys, size_t place) {
    size_t low = 0;
    while (low < place) {
        size_t middle = low + (place - low) / 2;
        if (keys[middle] < keys[place])
            low = middle + 1;
        else
            place = middle;
    }
    return place;
}

struct grouping {
    const uint64_t *keys;
    uint32_t *first;
};

static void find_groups_in_range(void *shared, size_t begin, size_t end) {
    const struct grouping *grouping = shared;
    const uint64_t *keys = grouping->keys;
    size_t first = first_place_of(keys, begin);
    grouping->first[begin] = (uint32_t)first;
    for (size_t place = begin + 1; place < end; place++) {
        first = max_size(first, place * (keys[place] != keys[place - 1]));
        grouping->first[place] = (uint32_t)first;
    }
}

pk_status pk_mark_missing(const pk_context *context, const struct ranking *ranking, bool *marks) {
    const uint32_t *missing = ranking->order + ranking->count;
    for (size_t k = 0; k < ranking->n - ranking->count && !pk_is_cancelled_at(context, k); k++)
        marks[missing[k]] = true;
    return pk_cancel_status(context);
}

pk_status pk_drop_items(const pk_context *context, const struct ranking *ranking,
                        const bool *is_dropped, struct ranking *kept) {
    const struct ranking all = *ranking;
    size_t count = 0;
    size_t first = 0;
    for (size_t place = 0; place < all.count && !pk_is_cancelled_at(context, place); place++) {
        uint32_t item = all.order[place];
        first = max_size(first, count * (all.first[place] == place));
        kept->order[count] = item;
        kept->first[count] = (uint32_t)first;
        count += !is_dropped[item];
    }
    kept->n = all.n;
    kept->count = count;
    return pk_cancel_status(context) == PK_OK ? count_ties(context, kept) : PK_CANCELLED;
}

/* ---- Sorting ---- */

/* Working memory for each item: two keys and an item, rounded up to whole keys. */
static size_t sort_room(size_t n) {
    return 2 * n + divide_up(n, 2);
}

struct copy {
    uint32_t *to;
    const uint32_t *from;
};

static void copy_range(void *shared, size_t begin, size_t end) {
    const struct copy *copy = shared;
    memcpy(copy->to + begin, copy->from + begin, (end - begin) * sizeof *copy->to);
}

/* Sets the order and the count, and leaves the sorted keys at the start of `room`. */
static pk_status sort_column(pk_context *context, const pk_column *column, uint64_t *room,
                             struct ranking *ranking) {
    size_t n = ranking->n;
    struct keyed_items sorted = {room, ranking->order};
    struct keyed_items spare = {room + n, (uint32_t *)(room + 2 * n)};
    if (is_short_column(n)) {
        pk_status status = pk_load_column(context, column, n, sorted, spare.items, &ranking->count);
        if (status == PK_OK)
            pk_sort_keys(sorted, spare, ranking->count);
        return status;
    }
    if (pk_load_column(context, column, n, spare, sorted.items, &ranking->count) != PK_OK)
        return PK_CANCELLED;
    size_t count = ranking->count;
    struct copy missing = {sorted.items + count, spare.items + count};
    pk_status status = for_column(context, n - count, copy_range, &missing);
    return status == PK_OK && count > 0 ? pk_sort_long(context, spare, sorted, count) : status;
}

struct sorting {
    const pk_column *columns;
    struct ranking *rankings;
    uint64_t *rooms; /* one for each worker */
};

static pk_status rank_column(pk_context *context, void *shared, size_t index, uint32_t worker) {
    const struct sorting *sorting = shared;
    struct ranking *ranking = &sorting->rankings[index];
    uint64_t *room = sorting->rooms + worker * sort_room(ranking->n);
    pk_status status = sort_column(context, &sorting->columns[index], room, ranking);
    struct grouping grouping = {room, ranking->first};
    if (status == PK_OK)
        status = for_column(context, ranking->count, find_groups_in_range, &grouping);
    return status == PK_OK ? count_ties(context, ranking) : status;
}

static pk_status rank_each(pk_context *context, const pk_column *columns, size_t count, size_t n,
                           struct ranking *rankings) {
    uint32_t threads = pk_threads_for_columns(context, count, n);
    uint64_t *rooms = pk_allocate(context, threads * sort_room(n), sizeof *rooms);
    if (!rooms)
        return PK_NO_MEMORY;
    pk_status status = pk_for_columns(context, threads, count, n, rank_column,
                                      &(struct sorting){columns, rankings, rooms});
    pk_release(context, rooms);
    return status;
}

pk_status pk_rank_columns(pk_context *context, const pk_column *columns, size_t count, size_t n,
                          struct ranking **rankings) {
    struct ranking *all = pk_allocate(context, count, sizeof *all + 2 * n * sizeof(uint32_t));
    *rankings = all;
    if (!all)
        return PK_NO_MEMORY;
    uint32_t *arrays = (uint32_t *)(all + count);
    for (size_t i = 0; i < count; i++, arrays += 2 * n)
        all[i] = (struct ranking){.n = n, .order = arrays, .first = arrays + n};
    return rank_each(context, columns, count, n, all);
}

pk_status pk_argsort(pk_context *context, const pk_column *column, size_t n, uint32_t *order) {
    pk_status status = pk_begin_columns(context, column, column, n);
    if (status != PK_OK || n == 0)
        return status;
    if (!order)
        return PK_INVALID_ARGUMENT;
    uint64_t *room = pk_allocate(context, sort_room(n), sizeof *room);
    if (!room)
        return PK_NO_MEMORY;
    status = sort_column(context, column, room, &(struct ranking){.n = n, .order = order});
    pk_release(context, room);
    return status;
}
