/* A stable sort of items by 64-bit keys. */
#ifndef RANKINGS_KEY_SORT_H
#define RANKINGS_KEY_SORT_H

#include "support/bits.h"

#include <stdbool.h>

/* Item items[k] has the key keys[k]. */
struct keyed_items {
    uint64_t *keys;
    uint32_t *items;
};

static inline struct keyed_items keyed_items_from(struct keyed_items all, size_t start) {
    return (struct keyed_items){all.keys + start, all.items + start};
}

static inline void copy_keyed_items(struct keyed_items to, struct keyed_items from, size_t n) {
    memcpy(to.keys, from.keys, n * sizeof *to.keys);
    memcpy(to.items, from.items, n * sizeof *to.items);
}

struct key_range {
    uint64_t least, greatest;
};

/* For no keys, `least` is above `greatest`. */
struct key_range pk_key_range(const uint64_t *keys, size_t n);

bool pk_keys_are_sorted(const uint64_t *keys, size_t n);

/* Sorts on this thread, which suits as many items as its cache holds. `spare` has room for n. */
void pk_sort_keys(struct keyed_items data, struct keyed_items spare, size_t n);

#endif
