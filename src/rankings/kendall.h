/* The concordant, discordant and tied pairs of two rankings of the same items. */
#ifndef RANKINGS_KENDALL_H
#define RANKINGS_KENDALL_H

#include "codes/slots.h"
#include "rankings/ranking.h"

/* Working memory for one pair of rankings at a time. */
struct kendall_room {
    uint32_t *sequence, *spare, *taken;
    const struct slot_kernel *kernel;
    /* Short columns may not allocate, so their tree is restored from one that stays untouched. */
    struct slot_tree tree, fresh_tree;
};

/* False without memory. Free it either way. */
bool pk_kendall_room_init(pk_context *context, struct kendall_room *room, size_t n);
void pk_kendall_room_free(pk_context *context, struct kendall_room *room);

/* Sets all but tau and the p-value. `y_places` is from pk_find_first_places(). */
pk_status pk_count_pairs(pk_context *context, const struct ranking *x, const struct ranking *y,
                         const uint32_t *y_places, struct kendall_room *room, pk_kendall *kendall);

static inline int64_t product_of_counts(const pk_kendall *kendall) {
    return (int64_t)kendall->concordant - (int64_t)kendall->discordant;
}

#endif
