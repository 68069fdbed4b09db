#include "codes/slots.h"

#include "base/context.h"
#include "support/bits.h"
#include "support/cpu.h"

const struct slot_kernel *pk_slot_kernel_for(const pk_context *context) {
    switch (pk_context_isa(context)) {
#ifdef PK_X86_64
    case PK_ISA_AVX512:
        return &pk_slot_kernel_avx512;
    case PK_ISA_AVX2:
        return pk_cpu_has(PK_CPU_SLOW_PDEP) ? &pk_slot_kernel_avx2_without_pdep
                                            : &pk_slot_kernel_avx2;
#endif
    default:
        return &pk_slot_kernel_portable;
    }
}

static size_t nodes_on_level(size_t n, uint32_t level) {
    const uint32_t bits = child_bits(level + 1); /* 32 on the highest */
    return (size_t)((n + low_ones(bits)) >> bits);
}

static union slot_node all_free_node(uint32_t level) {
    union slot_node node;
    if (level < NARROW_LEVELS) {
        for (uint32_t child = 0; child < NARROW_FANOUT; child++)
            node.narrow[child] = (uint16_t)(child << child_bits(level));
    } else {
        for (uint32_t child = 0; child < WIDE_FANOUT; child++)
            node.wide[child] = child << child_bits(level);
    }
    return node;
}

/* Lays out the levels and then the leaves, from `next` on. */
static void fill_tree(struct slot_tree *tree, size_t n, union slot_node *next) {
    for (uint32_t level = 0; level < tree->levels; level++) {
        const union slot_node all_free = all_free_node(level);
        tree->nodes[level] = next;
        for (size_t count = nodes_on_level(n, level); count > 0; count--)
            *next++ = all_free;
    }
    tree->leaves = memset(next, 0xff, divide_up(n, LEAF_SLOTS) * sizeof *tree->leaves);
}

/* The next address that starts a cache line, for a block with a line to spare. */
static void *on_cache_line(void *block) {
    return (char *)block + -(uintptr_t)block % CACHE_LINE;
}

bool pk_slot_tree_init(pk_context *context, struct slot_tree *tree, size_t n) {
    *tree = (struct slot_tree){.levels = NARROW_LEVELS, .kernel = pk_slot_kernel_for(context)};
    while (nodes_on_level(n, tree->levels - 1) > 1)
        tree->levels++;
    tree->root_children = (uint32_t)nodes_on_level(n, tree->levels - 2);
    size_t size = divide_up(n, LEAF_SLOTS) * sizeof *tree->leaves;
    for (uint32_t level = 0; level < tree->levels; level++)
        size += nodes_on_level(n, level) * sizeof(union slot_node);
    tree->memory = pk_allocate(context, size + CACHE_LINE, 1);
    if (!tree->memory)
        return false;
    fill_tree(tree, n, on_cache_line(tree->memory));
    return true;
}

void pk_slot_tree_free(pk_context *context, struct slot_tree *tree) {
    pk_release(context, tree->memory);
}
