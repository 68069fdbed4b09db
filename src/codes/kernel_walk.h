/* The walks through the free-slot tree, compiled once for each instruction set.
 *
 * A kernel file includes this after defining KERNEL_TARGET and these steps:
 *
 *   search_narrow, search_wide (counts, rank)   finds the child that holds the rank, takes one from
 *                                               the counts after it, and returns it
 *   update_narrow, update_wide (counts, child)  takes one from the counts after the child
 *   nth_one (word, rank), ones_in (word)        select and count in a leaf
 *
 * It then has KERNEL_FUNCTIONS for its struct slot_kernel. */
#include "codes/slots.h"
#include "support/bits.h"

/* How many queries each level runs behind the one above, and so how early a node is prefetched. */
enum { LAG = 24 };

/* A query on its way down: the node that it has reached, and its rank under that node. */
struct descent {
    uint32_t node, rank;
};

KERNEL_TARGET PK_INLINE struct descent descend(const struct slot_tree *tree, uint32_t level,
                                               struct descent at) {
    union slot_node *node = &tree->nodes[level][at.node];
    uint32_t child = level < NARROW_LEVELS ? search_narrow(node->narrow, at.rank)
                                           : search_wide(node->wide, at.rank);
    if (level < NARROW_LEVELS)
        at = (struct descent){at.node * NARROW_FANOUT + child, at.rank - node->narrow[child]};
    else
        at = (struct descent){at.node * WIDE_FANOUT + child, at.rank - node->wide[child]};
    if (level == 0)
        __builtin_prefetch(&tree->leaves[at.node]);
    else if (level <= NARROW_LEVELS)
        __builtin_prefetch(&tree->nodes[level - 1][at.node]);
    return at;
}

KERNEL_TARGET PK_INLINE uint32_t take_from_leaf(const struct slot_tree *tree, struct descent at) {
    uint32_t bit = nth_one(tree->leaves[at.node], at.rank);
    tree->leaves[at.node] ^= UINT64_C(1) << bit;
    return at.node * LEAF_SLOTS + bit;
}

/* One query alone would wait for each level in turn. So this is a pipeline: in each step every
 * level serves a different query. A level still sees the queries in order, which is all that the
 * answers depend on. */
KERNEL_TARGET PK_INLINE void take_ranks_through(uint32_t levels, struct slot_tree tree,
                                                const uint32_t *ranks, size_t count,
                                                uint32_t *positions) {
    struct descent queries[SLOT_BATCH];
    for (size_t step = 0; step < count + (size_t)levels * LAG; step++) {
        size_t i = step; /* wraps around while a level waits for its first query */
        if (i < count)
            queries[i] = descend(&tree, levels - 1, (struct descent){0, ranks[i]});
#pragma GCC unroll 6
        for (uint32_t depth = 1; depth < levels; depth++) {
            i -= LAG;
            if (i < count)
                queries[i] = descend(&tree, levels - 1 - depth, queries[i]);
        }
        i -= LAG;
        if (i < count)
            positions[i] = take_from_leaf(&tree, queries[i]);
    }
}

/* Takes a position out of its node on `level`; returns the free slots before its child there. */
KERNEL_TARGET PK_INLINE uint32_t leave_node(const struct slot_tree *tree, uint32_t level,
                                            size_t position) {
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
        if (levels > NARROW_LEVELS + 1 && i + LAG < count) { /* a smaller tree stays in cache */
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

KERNEL_TARGET static void take_ranks(const struct slot_tree *tree, const uint32_t *ranks,
                                     size_t count, uint32_t *positions) {
    WALK_BY_HEIGHT(take_ranks_through, tree, ranks, count, positions);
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
    { take_ranks, take_positions, take_ranks_in_leaf, take_positions_in_leaf }
