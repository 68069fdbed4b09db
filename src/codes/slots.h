/* The free-slot tree: a row of slots, all free at first, that are taken one by one.
 *
 * Every code is one of its two operations. Decoding takes the free slot of a given rank and asks
 * for its position; encoding takes the slot at a given position and asks for its rank.
 *
 * The leaves are bitmap words. A node is one cache line that holds, for each child, the number of
 * free slots under the children before it, so one vector operation searches or updates it. The two
 * levels above the leaves fit their counts in 16 bits. Slots past the end stay free for ever, which
 * no rank within the row can notice. */
#ifndef CODES_SLOTS_H
#define CODES_SLOTS_H

#include "permkit.h"

enum {
    LEAF_BITS = 6,
    NARROW_BITS = 5,
    WIDE_BITS = 4,
    LEAF_SLOTS = 1 << LEAF_BITS,
    NARROW_FANOUT = 1 << NARROW_BITS,
    WIDE_FANOUT = 1 << WIDE_BITS,
    NARROW_LEVELS = 2,
    MAX_LEVELS = NARROW_LEVELS + 4, /* 6 + 2 * 5 + 4 * 4 = 32 bits of position */
};

union slot_node {
    uint16_t narrow[NARROW_FANOUT];
    uint32_t wide[WIDE_FANOUT];
};

/* How many bits of a position lie below one child of a node on `level`; 0 is next to the leaves. */
static inline uint32_t child_bits(uint32_t level) {
    return level < NARROW_LEVELS
               ? LEAF_BITS + level * NARROW_BITS
               : LEAF_BITS + NARROW_LEVELS * NARROW_BITS + (level - NARROW_LEVELS) * WIDE_BITS;
}

struct slot_tree {
    uint32_t levels;
    uint32_t root_children; /* those with a slot within the row */
    union slot_node *nodes[MAX_LEVELS];
    uint64_t *leaves;            /* a one is a free slot */
    const uint32_t *by_position; /* may be set to an array for take_ranks() to prefetch */
    void *memory;
    const struct slot_kernel *kernel;
};

/* The most queries in one call of a kernel. */
enum { SLOT_BATCH = 2048 };

/* One implementation for each instruction set. All functions answer their queries in order. */
struct slot_kernel {
    /* How many ranks in a row are below the number of slots then free, from `free_slots` now. */
    size_t (*count_fitting)(const uint32_t *ranks, size_t count, size_t free_slots);
    /* Replaces ranks with positions. Each must be below the number of slots then free. */
    void (*take_ranks)(const struct slot_tree *tree, uint32_t *queries, size_t count);
    /* Each position must be within the row. One taken twice spoils later ranks, and nothing else.
     */
    void (*take_positions)(const struct slot_tree *tree, const uint32_t *positions, size_t count,
                           uint32_t *ranks);
    /* The same for a fresh row that fits one leaf, and so needs no tree. */
    void (*take_ranks_in_leaf)(const uint32_t *ranks, size_t count, uint32_t *positions);
    void (*take_positions_in_leaf)(const uint32_t *positions, size_t count, uint32_t *ranks);
};

extern const struct slot_kernel pk_slot_kernel_portable;
extern const struct slot_kernel pk_slot_kernel_avx2;
extern const struct slot_kernel pk_slot_kernel_avx2_without_pdep;
extern const struct slot_kernel pk_slot_kernel_avx512;

/* For the x86 kernels: takes the first queries through the root, and returns how many. May be 0. */
size_t pk_descend_root_avx2(const struct slot_tree *tree, uint32_t *queries, size_t count);

const struct slot_kernel *pk_slot_kernel_for(const pk_context *context);

/* A row of n free slots, in about n/6 bytes; false without memory. */
bool pk_slot_tree_init(pk_context *context, struct slot_tree *tree, size_t n);

/* Also takes a tree that is all zeros. */
void pk_slot_tree_free(pk_context *context, struct slot_tree *tree);

#endif
