/* The one walk round a permutation's cycles, under all that needs them. */
#ifndef PERM_WALK_H
#define PERM_WALK_H

#include "permkit.h"

/* Consecutive elements of one cycle; at least one. */
struct stretch {
    const uint32_t *elements;
    size_t count;
    size_t offset; /* how many elements of the cycle came before */
    bool ends_cycle;
};

struct visitor {
    void (*visit)(void *user, const struct stretch *stretch);
    void *user;
    /* An array that `visit` will index by element, for the walk to prefetch; may be NULL. */
    const void *items;
    size_t item_size;
};

/* Shows a visitor, on the calling thread, each cycle of a valid permutation: from its least
 * element, and in the order of those. Memory can run out only before the first visit; a
 * cancellation can come within a cycle. Even if the permutation changes meanwhile, the visitor sees
 * at most n elements, each below n. */
pk_status pk_walk_cycles(pk_context *context, const uint32_t *perm, size_t n,
                         struct visitor visitor);

#endif
