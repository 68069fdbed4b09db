/* Order the items by x, breaking ties by y, and give each its place by y, breaking ties by x. That
 * is a permutation, and its inversions are the discordant pairs. */
#include "rankings/kendall.h"

#include "codes/encode.h"
#include "rankings/loops.h"

bool pk_kendall_room_init(pk_context *context, struct kendall_room *room, size_t n) {
    uint32_t *arrays = pk_allocate(context, n, 3 * sizeof *arrays);
    *room = (struct kendall_room){.sequence = arrays, .kernel = pk_slot_kernel_for(context)};
    if (!arrays)
        return false;
    room->spare = arrays + n;
    room->taken = arrays + 2 * n;
    bool needs_trees = n > LEAF_SLOTS && is_short_column(n);
    return !needs_trees || (pk_slot_tree_init(context, &room->tree, n) &&
                            pk_slot_tree_init(context, &room->fresh_tree, n));
}

void pk_kendall_room_free(pk_context *context, struct kendall_room *room) {
    pk_release(context, room->sequence);
    pk_slot_tree_free(context, &room->tree);
    pk_slot_tree_free(context, &room->fresh_tree);
}

/* Moves values from one array to another, through `indexes` on one side. */
struct move {
    uint32_t *to;
    const uint32_t *from, *indexes;
};

static void gather_range(void *shared, size_t begin, size_t end) {
    const struct move move = *(const struct move *)shared;
    size_t k = begin;
    for (; k < prefetch_end(begin, end); k++) {
        __builtin_prefetch(&move.from[move.indexes[k + LOOKAHEAD]]);
        move.to[k] = move.from[move.indexes[k]];
    }
#pragma GCC unroll 4
    for (; k < end; k++)
        move.to[k] = move.from[move.indexes[k]];
}

static void scatter_range(void *shared, size_t begin, size_t end) {
    const struct move move = *(const struct move *)shared;
    size_t k = begin;
    for (; k < prefetch_end(begin, end); k++) {
        __builtin_prefetch(&move.to[move.indexes[k + LOOKAHEAD]], 1);
        move.to[move.indexes[k]] = move.from[k];
    }
#pragma GCC unroll 4
    for (; k < end; k++)
        move.to[move.indexes[k]] = move.from[k];
}

static void clear_range(void *array, size_t begin, size_t end) {
    memset((uint32_t *)array + begin, 0, (end - begin) * sizeof(uint32_t));
}

/* Each entry is the first place of a group. Gives it the group's next free place instead. */
static pk_status break_ties(const pk_context *context, uint32_t *places, size_t n,
                            uint32_t *taken) {
    if (for_column(context, n, clear_range, taken) != PK_OK)
        return PK_CANCELLED;
    size_t k = 0;
    for (; k < prefetch_end(0, n); k++) {
        if (pk_is_cancelled_at(context, k))
            return PK_CANCELLED;
        __builtin_prefetch(&taken[places[k + LOOKAHEAD]], 1);
        places[k] += taken[places[k]]++;
    }
#pragma GCC unroll 4
    for (; k < n; k++)
        places[k] += taken[places[k]]++;
    return PK_OK;
}

/* The pairs that are in the same group by both arrays. Such entries stand together. */
static uint64_t count_joint_ties(const pk_context *context, const uint32_t *a, const uint32_t *b,
                                 size_t n) {
    uint64_t pairs = 0;
    uint64_t tied_before = 0;
    for (size_t begin = 0, end; begin < n; begin = end) {
        end = min_size(begin + STEPS_BETWEEN_POLLS, n);
#pragma GCC unroll 4
        for (size_t k = max_size(begin, 1); k < end; k++) {
            uint64_t is_tied = ((a[k] ^ a[k - 1]) | (b[k] ^ b[k - 1])) == 0;
            tied_before = (tied_before + 1) & -is_tied;
            pairs += tied_before;
        }
        if (pk_is_cancelled_at(context, end - 1))
            break;
    }
    return pairs;
}

/* Frees the first n slots again. A tree is one block, which ends with its leaves. */
static void restore_tree(const struct slot_tree *tree, const struct slot_tree *fresh, size_t n) {
    const char *end = (const char *)(fresh->leaves + divide_up(n, LEAF_SLOTS));
    memcpy(tree->nodes[0], fresh->nodes[0], (size_t)(end - (const char *)fresh->nodes[0]));
}

static pk_status count_inversions(pk_context *context, const struct kendall_room *room,
                                  const uint32_t *perm, size_t n, uint64_t *inversions) {
    uint32_t *lehmer = room->taken;
    if (n <= LEAF_SLOTS) {
        room->kernel->take_positions_in_leaf(perm, n, lehmer);
    } else if (room->tree.memory) {
        restore_tree(&room->tree, &room->fresh_tree, n);
        for (size_t done = 0; done < n; done += SLOT_BATCH)
            room->kernel->take_positions(&room->tree, perm + done, min_size(SLOT_BATCH, n - done),
                                         lehmer + done);
    } else {
        return pk_encode_sum(context, perm, n, inversions);
    }
    uint64_t sum = 0;
    for (size_t k = 0; k < n; k++)
        sum += lehmer[k];
    *inversions = sum;
    return PK_OK;
}

/* The first step lists the places by y in the order of x. That is the permutation, unless x has
 * ties, which are in no useful order. But then it does sort the items by y and x, and a second step
 * lists the places by x in that order. */
static pk_status count_discordant(pk_context *context, const struct ranking *x,
                                  const struct ranking *y, const uint32_t *y_places,
                                  struct kendall_room *room, pk_kendall *kendall) {
    size_t n = x->count;
    uint32_t *perm = room->sequence;
    if (for_column(context, n, gather_range, &(struct move){perm, y_places, x->order}) != PK_OK ||
        (y->tied_pairs > 0 && break_ties(context, perm, n, room->taken) != PK_OK))
        return PK_CANCELLED;
    if (x->tied_pairs > 0) {
        struct move move = {room->spare, x->first, perm};
        perm = room->spare;
        if (for_column(context, n, scatter_range, &move) != PK_OK)
            return PK_CANCELLED;
        if (y->tied_pairs > 0)
            kendall->tied_in_both = count_joint_ties(context, y->first, perm, n);
        if (pk_cancel_status(context) != PK_OK ||
            break_ties(context, perm, n, room->taken) != PK_OK)
            return PK_CANCELLED;
    }
    return count_inversions(context, room, perm, n, &kendall->discordant);
}

pk_status pk_count_pairs(pk_context *context, const struct ranking *x, const struct ranking *y,
                         const uint32_t *y_places, struct kendall_room *room, pk_kendall *kendall) {
    *kendall =
        (pk_kendall){.items = x->count, .tied_in_x = x->tied_pairs, .tied_in_y = y->tied_pairs};
    pk_status status =
        x->count > 1 ? count_discordant(context, x, y, y_places, room, kendall) : PK_OK;
    uint64_t tied = x->tied_pairs + y->tied_pairs - kendall->tied_in_both;
    kendall->concordant = pairs_among(x->count) - tied - kendall->discordant;
    return status;
}
