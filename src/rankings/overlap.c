/* Rank-biased overlap. Both lists are read from the top, one place at a time. At each depth, a list
 * is within one group of tied items, and each of those counts as seen by the share of the group's
 * places that is behind. So the overlap needs only how many items are at each stage in each list.
 */
#include "rankings/loops.h"
#include "rankings/ranking.h"

#include <float.h>
#include <math.h>

enum stage { UNLISTED, AHEAD, CURRENT, BEHIND, STAGES };
enum side { SHORTER, LONGER };

struct list {
    const struct ranking *ranking;
    size_t begin, end; /* the current group's places */
    double share;      /* how much of each of its items is seen */
};

struct reading {
    const pk_context *context;
    struct list lists[2];
    uint8_t (*stages)[2];            /* for each item, in each list */
    uint32_t counts[STAGES][STAGES]; /* items by their stage in the shorter list, and the longer */
};

static void set_stage(struct reading *reading, enum side side, size_t begin, size_t end,
                      enum stage stage) {
    const uint32_t *order = reading->lists[side].ranking->order;
    for (size_t k = begin; k < end && !pk_is_cancelled_at(reading->context, k); k++) {
        uint8_t *stages = reading->stages[order[k]];
        reading->counts[stages[SHORTER]][stages[LONGER]]--;
        stages[side] = (uint8_t)stage;
        reading->counts[stages[SHORTER]][stages[LONGER]]++;
    }
}

static void read_to(struct reading *reading, enum side side, size_t depth) {
    struct list *list = &reading->lists[side];
    if (depth > list->ranking->count)
        return;
    if (depth > list->end) {
        set_stage(reading, side, list->begin, list->end, BEHIND);
        list->begin = list->end;
        list->end = pk_group_end(list->ranking, list->begin);
        set_stage(reading, side, list->begin, list->end, CURRENT);
    }
    list->share = (double)(depth - list->begin) / (double)(list->end - list->begin);
}

/* How much the longer list has shown of the items at this stage in the shorter. */
static double seen_in_longer(const struct reading *reading, enum stage stage) {
    const uint32_t *counts = reading->counts[stage];
    return counts[BEHIND] + reading->lists[LONGER].share * counts[CURRENT];
}

static double seen_in_both(const struct reading *reading) {
    return seen_in_longer(reading, BEHIND) +
           reading->lists[SHORTER].share * seen_in_longer(reading, CURRENT);
}

/* Past the end of the shorter list, its unknown items are taken to agree as its known ones did, in
 * so far as the longer list has shown the items that it alone has. */
static double assumed_overlap(const struct reading *reading, size_t depth, double last_agreement) {
    const uint32_t *counts = reading->counts[UNLISTED];
    double mean_share = seen_in_longer(reading, UNLISTED) / (counts[BEHIND] + counts[CURRENT]);
    return (double)(depth - reading->lists[SHORTER].ranking->count) * last_agreement * mean_share;
}

/* The mean of the agreements at each depth, the last of which stands for all greater depths. The
 * weights add up to 1, but dividing by their sum as rounded gives equal lists exactly 1. */
static double weigh_agreements(struct reading *reading, double persistence) {
    size_t shorter = reading->lists[SHORTER].ranking->count;
    size_t longer = reading->lists[LONGER].ranking->count;
    double sum = 0;
    double weights = 0;
    double remaining = 1; /* the weight of this depth and all after it */
    double last_agreement = 0;
    for (size_t depth = 1; depth <= longer && remaining >= DBL_MIN; depth++) {
        read_to(reading, SHORTER, depth);
        read_to(reading, LONGER, depth);
        if (pk_is_cancelled_at(reading->context, depth) ||
            pk_cancel_status(reading->context) != PK_OK)
            return NAN;
        double overlap = seen_in_both(reading);
        if (depth <= shorter)
            last_agreement = overlap / (double)depth;
        else
            overlap += assumed_overlap(reading, depth, last_agreement);
        double weight = depth < longer ? remaining * (1 - persistence) : remaining;
        sum += weight * (overlap / (double)depth);
        weights += weight;
        remaining *= persistence;
    }
    return sum / weights;
}

static pk_status find_overlap(pk_context *context, const struct ranking *shorter,
                              const struct ranking *longer, double persistence, double *overlap) {
    struct reading reading = {
        .context = context,
        .lists = {{.ranking = shorter}, {.ranking = longer}},
        .stages = pk_allocate(context, longer->n, sizeof *reading.stages),
        .counts[UNLISTED][UNLISTED] = (uint32_t)longer->n,
    };
    if (!reading.stages)
        return PK_NO_MEMORY;
    set_stage(&reading, SHORTER, 0, shorter->count, AHEAD);
    set_stage(&reading, LONGER, 0, longer->count, AHEAD);
    *overlap = shorter->count > 0 ? weigh_agreements(&reading, persistence) : NAN;
    pk_release(context, reading.stages);
    return pk_cancel_status(context);
}

pk_status pk_rank_biased_overlap(pk_context *context, const pk_column *x, const pk_column *y,
                                 size_t n, double persistence, double *overlap) {
    pk_status status = pk_begin_columns(context, x, y, n);
    if (status != PK_OK)
        return status;
    if (!overlap || !(persistence > 0 && persistence < 1))
        return PK_INVALID_ARGUMENT;
    struct ranking *lists;
    status = pk_rank_columns(context, (pk_column[]){*x, *y}, 2, n, &lists);
    if (status == PK_OK) {
        bool y_is_shorter = lists[1].count < lists[0].count;
        status = find_overlap(context, &lists[y_is_shorter], &lists[!y_is_shorter], persistence,
                              overlap);
    }
    pk_release(context, lists);
    return status;
}
