/* The walks through the free-slot tree, compiled once for each instruction set.
 *
 * A kernel file includes this after defining KERNEL_TARGET, KERNEL_HAS_AVX2 if it may use AVX2,
 * and these steps:
 *
 *   search_narrow, search_wide (counts, rank)   finds the child that holds the rank, takes one from
 *                                               the counts after it, and returns it
 *   update_narrow, update_wide (counts, child)  takes one from the counts after the child
 *   nth_one (word, rank), ones_in (word)        select and count in a leaf
 *
 * It then has KERNEL_FUNCTIONS for its struct slot_kernel. */
#include "codes/kernel_steps.h"
#include "support/bits.h"

/* How many queries each level runs behind the one above, and so how early a node is prefetched. */
enum { LAG = 24 };

/* A tree no taller stays in the cache, and prefetching would only cost. */
enum { MOST_CACHED_LEVELS = NARROW_LEVELS + 1 };

/* A query on its way down is one number: the first position under the node that it has reached,
 * plus its rank under that node. So it starts as a rank, and ends as a position. */
KERNEL_TARGET PK_INLINE uint32_t descend(const struct slot_tree *tree, uint32_t level,
                                         uint64_t query) {
    union slot_node *node = &tree->nodes[level][query >> child_bits(level + 1)];
    uint32_t rank = (uint32_t)(query & low_ones(child_bits(level + 1)));
    struct child child =
        level < NARROW_LEVELS ? search_narrow(node->narrow, rank) : search_wide(node->wide, rank);
    query += (child.index << child_bits(level)) - child.free_before;
    if (tree->levels > MOST_CACHED_LEVELS && level == 0)
        __builtin_prefetch(&tree->leaves[query >> LEAF_BITS]);
    else if (tree->levels > MOST_CACHED_LEVELS && level <= NARROW_LEVELS)
        __builtin_prefetch(&tree->nodes[level - 1][query >> child_bits(level)]);
    return (uint32_t)query;
}

KERNEL_TARGET PK_INLINE uint32_t take_from_leaf(const struct slot_tree *tree, size_t query) {
    size_t leaf = query / LEAF_SLOTS;
    uint32_t bit = nth_one(tree->leaves[leaf], query % LEAF_SLOTS);
    tree->leaves[leaf] ^= UINT64_C(1) << bit;
    size_t position = leaf * LEAF_SLOTS + bit;
    if (tree->by_position)
        __builtin_prefetch(&tree->by_position[position], 1, 2);
    return (uint32_t)position;
}

/* One step of the pipeline. Unless it `is_full`, some levels have no query to serve. */
KERNEL_TARGET PK_INLINE void advance(const struct slot_tree *tree, uint32_t *queries, size_t count,
                                     size_t step, bool is_full) {
    size_t i = step; /* wraps around while a level waits for its first query */
#pragma GCC unroll 6
    for (uint32_t depth = 0; depth < tree->levels; depth++, i -= LAG)
        if (is_full || i < count)
            queries[i] = descend(tree, tree->levels - 1 - depth, queries[i]);
    if (is_full || i < count)
        queries[i] = take_from_leaf(tree, queries[i]);
}

/* One query alone would wait for each level in turn. So this is a pipeline: in each step every
 * level serves a different query. A level still sees the queries in order, which is all that the
 * answers depend on. */
KERNEL_TARGET PK_INLINE void take_ranks_through(uint32_t levels, struct slot_tree tree,
                                                uint32_t *queries, size_t count) {
    tree.levels = levels;
    size_t length = (size_t)levels * LAG;
    for (size_t step = 0; step < count + length; step++) {
        for (; step >= length && step < count; step++)
            advance(&tree, queries, count, step, true);
        advance(&tree, queries, count, step, false);
    }
}

/* Takes a position out of its node on `level`; returns the free slots before its child there. */
KERNEL_TARGET PK_INLINE uint32_t leave_node(const struct slot_tree *tree, uint32_t level,
                                            uint64_t position) {
    union slot_node *node = &tree->nodes[level][position >> child_bits(level + 1)];
    uint32_t fanout = level < NARROW_LEVELS ? NARROW_FANOUT : WIDE_FANOUT;
    uint32_t child = (uint32_t)(position >> child_bits(level)) % fanout;
    uint32_t before = level < NARROW_LEVELS ? node->narrow[child] : node->wide[child];
    if (level < NARROW_LEVELS)
        update_narrow(node->narrow, child);
    else
        update_wide(node->wide, child);
    return before;
}

KERNEL_TARGET PK_INLINE void take_positions_through(uint32_t levels, struct slot_tree tree,
                                                    const uint32_t *positions, size_t count,
                                                    uint32_t *ranks) {
    for (size_t i = 0; i < count; i++) {
        if (levels > MOST_CACHED_LEVELS && i + LAG < count) {
            __builtin_prefetch(&tree.leaves[positions[i + LAG] >> LEAF_BITS]);
            __builtin_prefetch(&tree.nodes[0][positions[i + LAG] >> child_bits(1)]);
        }
        uint32_t position = positions[i];
        uint64_t *leaf = &tree.leaves[position / LEAF_SLOTS];
        uint32_t rank = ones_in(*leaf & low_ones(position % LEAF_SLOTS));
        *leaf &= ~(UINT64_C(1) << position % LEAF_SLOTS);
#pragma GCC unroll 6
        for (uint32_t level = 0; level < levels; level++)
            rank += leave_node(&tree, level, position);
        ranks[i] = rank;
    }
}

/* Calls a walk with the tree's height as a constant, so that its loop over levels unrolls. */
#define WALK_BY_HEIGHT(walk, tree, ...)             \
    do {                                            \
        switch ((tree)->levels) {                   \
        case 2:                                     \
            walk(2, *(tree), __VA_ARGS__);          \
            break;                                  \
        case 3:                                     \
            walk(3, *(tree), __VA_ARGS__);          \
            break;                                  \
        case 4:                                     \
            walk(4, *(tree), __VA_ARGS__);          \
            break;                                  \
        case 5:                                     \
            walk(5, *(tree), __VA_ARGS__);          \
            break;                                  \
        default:                                    \
            walk(MAX_LEVELS, *(tree), __VA_ARGS__); \
        }                                           \
    } while (0)

KERNEL_TARGET static void walk_ranks(const struct slot_tree *tree, uint32_t *queries,
                                     size_t count) {
    WALK_BY_HEIGHT(take_ranks_through, tree, queries, count);
}

KERNEL_TARGET static void take_ranks(const struct slot_tree *tree, uint32_t *queries,
                                     size_t count) {
    size_t done = 0;
#ifdef KERNEL_HAS_AVX2
    done = pk_descend_root_avx2(tree, queries, count);
#endif
    struct slot_tree below_root = *tree;
    below_root.levels--;
    if (done > 0)
        walk_ranks(&below_root, queries, done);
    if (done < count)
        walk_ranks(tree, queries + done, count - done);
}

KERNEL_TARGET static size_t count_fitting(const uint32_t *ranks, size_t count, size_t free_slots) {
    uint32_t too_large = 0;
    for (uint32_t k = 0; k < (uint32_t)count; k++)
        too_large |= ranks[k] >= (uint32_t)free_slots - k;
    size_t fitting = too_large ? 0 : count;
    while (fitting < count && ranks[fitting] < free_slots - fitting)
        fitting++;
    return fitting;
}

KERNEL_TARGET static void take_positions(const struct slot_tree *tree, const uint32_t *positions,
                                         size_t count, uint32_t *ranks) {
    WALK_BY_HEIGHT(take_positions_through, tree, positions, count, ranks);
}

KERNEL_TARGET static void take_ranks_in_leaf(const uint32_t *ranks, size_t count,
                                             uint32_t *positions) {
    uint64_t leaf = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        positions[i] = nth_one(leaf, ranks[i]);
        leaf ^= UINT64_C(1) << positions[i];
    }
}

KERNEL_TARGET static void take_positions_in_leaf(const uint32_t *positions, size_t count,
                                                 uint32_t *ranks) {
    uint64_t leaf = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        uint64_t slot = UINT64_C(1) << positions[i];
        ranks[i] = ones_in(leaf & (slot - 1));
        leaf ^= slot;
    }
}

#define KERNEL_FUNCTIONS \
    { count_fitting, take_ranks, take_positions, take_ranks_in_leaf, take_positions_in_leaf }
