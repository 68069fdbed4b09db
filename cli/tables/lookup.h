/* Looks keys up among a table's. */
#ifndef TABLES_LOOKUP_H
#define TABLES_LOOKUP_H

#include "permkit.h"
#include "tables/table.h"

/* The keys as the library takes them. */
pk_keys library_keys(const struct table *table);

/* The first item with this key; the table's count if there is none. */
size_t find_key(const struct table *table, pk_string key);

/* An empty key matches nothing. */
static inline bool has_key(const struct table *table, pk_string key) {
    return key.size > 0 && find_key(table, key) < table->count;
}

/* How the keys of two tables meet. */
struct match_counts {
    size_t met; /* distinct keys that both have */
    size_t unmatched, repeats;
};

/* Without memory the score is all zeros, and `ref` has run out of memory. */
struct match_counts count_matches(pk_context *context, struct table *ref, const struct table *data);

#endif
