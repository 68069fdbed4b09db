/* One allowance for all the searching that a run does, so that guesses and hints take time in
 * proportion to the input. Everything spends it, but only a search stops when it is gone. */
#ifndef TABLES_BUDGET_H
#define TABLES_BUDGET_H

#include "support/bits.h"

#include <stdbool.h>

/* In bytes of text that may still be examined. */
struct budget {
    size_t left;
};

static inline struct budget budget_for(size_t input_size) {
    enum { AT_LEAST = 64 << 20, PASSES = 4 };
    return (struct budget){AT_LEAST + PASSES * input_size};
}

/* Returns whether any is left. */
static inline bool spend(struct budget *budget, size_t bytes) {
    budget->left -= min_size(bytes, budget->left);
    return budget->left > 0;
}

#endif
