/* Looks keys up among a table's, and pairs those of REF with those of DATA under a policy. Prints
 * nothing. */
#ifndef TABLES_JOIN_H
#define TABLES_JOIN_H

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

/* Without memory the counts are all zeros, and `ref` has run out of memory. */
struct match_counts count_matches(pk_context *context, struct table *ref, const struct table *data);

enum missing_rule { MISSING_ERROR, MISSING_SKIP, MISSING_FILL, MISSING_IS_COUNTED };
enum extra_rule { EXTRA_ERROR, EXTRA_DROP, EXTRA_APPEND, EXTRA_IS_COUNTED };

struct policy {
    enum missing_rule missing;
    enum extra_rule extra;
    pk_duplicates duplicates;
    pk_string fill; /* under MISSING_FILL */
};

/* What the policy forbids and the files have. */
struct join_fault {
    bool has_missing, has_extra, has_repeats;
};

struct join {
    pk_context *context;
    struct table *tables; /* one for each side */
    struct policy policy;
    pk_match_result result;
    struct join_fault fault;
};

/* Fills `result` and `fault`. Returns false only without memory. */
bool join_keys(struct join *join);

/* Frees the result. */
void join_free(struct join *join);

static inline bool has_fault(const struct join *join) {
    return join->fault.has_missing || join->fault.has_extra || join->fault.has_repeats;
}

static inline const uint8_t *notes_of(const struct join *join, enum side side) {
    return side == REF ? join->result.ref_notes : join->result.data_notes;
}

/* The missing keys of REF, or the extra rows of DATA. */
static inline size_t unmatched_in(const struct join *join, enum side side) {
    return side == REF ? join->result.missing : join->result.extra;
}

#endif
