/* Reads a list of keys in any layout, a few at a time. */
#ifndef MATCH_KEYS_H
#define MATCH_KEYS_H

#include "permkit.h"
#include "support/strings.h"

/* So many views stay in the first-level cache. */
enum { KEY_BATCH = 256 };

/* Checks the description of a list, but none of its keys. */
pk_status pk_check_layout(const pk_keys *list);

/* Sets views[0..count-1] to the keys from `first` on. A key that leaves its buffer gets a view that
 * is not valid. */
void pk_get_keys(const pk_keys *list, size_t first, size_t count, pk_string *views);

/* Prefetches the list's entry for a key, but not the key's bytes. */
void pk_prefetch_key(const pk_keys *list, size_t index);

static inline bool is_null_key(pk_string view) {
    return view.size == PK_NULL_KEY;
}

static inline bool is_valid_key(pk_string view) {
    return view.data || view.size == 0 || is_null_key(view);
}

/* A key is checked each time that it is read, since the caller's may have changed. */
static inline bool keys_equal(pk_string a, pk_string b) {
    return !is_null_key(a) && is_valid_key(a) && is_valid_key(b) && strings_equal(a, b);
}

#endif
