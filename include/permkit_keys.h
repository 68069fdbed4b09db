/* Lists of keys as the caller already holds them. The rules of permkit.h apply. */
#ifndef PERMKIT_KEYS_H
#define PERMKIT_KEYS_H

#include "permkit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Lists of keys --------------------------------------------------------------------------
 *
 * A pk_keys describes keys where they lie, so that no caller need build a pk_string for each. The
 * layouts with offsets and views are Apache Arrow's, in the machine's byte order. For a slice of an
 * Arrow array, point `entries` at the slice's first offset or view, and set `validity_offset`.
 *
 * Every offset is checked against its buffer. A key that leaves it, or that has a size but no
 * bytes, is PK_INVALID_ARGUMENT, with its index. */

typedef enum pk_keys_layout {
    PK_KEYS_STRINGS = 0,   /* `entries` is pk_string[count] */
    PK_KEYS_OFFSETS32 = 1, /* uint32_t[count + 1]: key i runs from offset i to i + 1 in buffer 0 */
    PK_KEYS_OFFSETS64 = 2, /* uint64_t[count + 1], likewise */
    PK_KEYS_ARROW_VIEWS = 3, /* Arrow's string_view or binary_view: 16 bytes for each key */
    PK_KEYS_CALLBACK = 4     /* `get` gives the keys */
} pk_keys_layout;

/* As the size of a key from a pk_keys_fn: the key is null. */
#define PK_NULL_KEY SIZE_MAX

/* Sets keys[0..count-1] to the list's keys from `first` on. It is called on several threads at
 * once, in any order, and may be asked for a key several times: in runs of a few hundred, and
 * singly to confirm a long key or to find a fault. It must give the same bytes each time, and they
 * must stay in place until the library's call returns. It must not call the library. */
typedef void pk_keys_fn(void *user, size_t first, size_t count, pk_string *keys);

/* Leave zero what the layout does not use. */
typedef struct pk_keys {
    pk_keys_layout layout;
    size_t count;
    const void *entries;
    const pk_string *buffers; /* [buffer_count]: the bytes that offsets or views point into */
    size_t buffer_count;
    /* Optional in any layout: key i is null if bit `validity_offset + i` is 0. Bits count from the
     * lowest of the first byte. */
    const uint8_t *validity;
    size_t validity_offset;
    pk_keys_fn *get;
    void *user;
} pk_keys;

/* As pk_match_with(), for two lists in any layouts. A null key matches nothing and is no repeat.
 * Cost: as pk_match_with().
 * Errors: as pk_match_with(). */
PK_API pk_status pk_match_keys(pk_context *context, const pk_keys *ref, const pk_keys *data,
                               const pk_match_policy *policy, pk_match_result *result);

#ifdef __cplusplus
}
#endif

#endif
