/* What the stages of a match share.
 *
 * One large hash table would miss the cache three times for each key: at its slot, at its entry and
 * at its bytes. So a match has four stages, of which the first three work within the cache:
 *
 *   partition   reduces a block of keys to signatures, and sorts those into parts by hash
 *   join        pairs the keys of one part under the policy, and leaves an outcome in each entry
 *   collect     puts a block's outcomes back in the list's order
 *   confirm     compares the bytes of hashed keys that were paired
 *
 * Each block is sorted on its own, so threads share nothing. A part is then one segment of each
 * block, and has its keys in the list's order. To save memory, long lists go through the first
 * three in two rounds, each for half of the parts. */
#ifndef MATCH_MATCHING_H
#define MATCH_MATCHING_H

#include "match/keys.h"
#include "match/signature.h"

#include <stdatomic.h>

enum { REF, DATA, LISTS };

enum { MOST_ROUNDS = 2, MOST_PARTS = 1024, LARGEST_BLOCK = 1 << 15 };

/* A private note: this key of the reference has an earlier one as its partner. */
enum { NOTE_PARTNER_IN_REF = 0x80 };

/* A key: its scrambled signature until the join has seen it, and then its outcome. The signature's
 * last byte is folded into the highest of `hash`, which is otherwise the same throughout a part. */
struct __attribute__((packed, aligned(4))) entry {
    union __attribute__((packed)) {
        uint64_t hash;
        struct {
            /* An equal key, or PK_NONE. For a row it is the next such row; for a key of the
             * reference, its position unless it is unmatched. */
            uint32_t partner;
            uint32_t group; /* a row's, within the join */
        };
    };
    union {
        uint16_t rest;
        uint16_t notes;
    };
    uint16_t index; /* within its block */
};

struct list {
    const pk_keys *keys;
    size_t blocks;
    size_t room;           /* the entries that each block has space for */
    struct entry *entries; /* block b starts at b * room */
    uint16_t *bounds;      /* [blocks * (parts + 1)]: where each segment starts in its block */
    uint32_t *partners;    /* the result's `positions` or `next`; this and `notes` may be NULL */
    uint8_t *notes;
    atomic_bool has_hashed_keys;
    /* By part: its rows paired off and no array asked for their outcomes, so the join wrote none.
     * Those writes are dear, as another core may hold the lines. */
    bool is_bare[MOST_PARTS];
};

struct matching {
    pk_context *context;
    pk_match_policy policy;
    struct list lists[LISTS];
    pk_isa isa;
    uint32_t threads;
    size_t block_size;
    uint32_t part_bits; /* so many high bits of a hash choose its round and its part; at least 1 */
    size_t rounds, parts; /* parts in each round */
    char *memory;         /* one block: each thread's scratch space, and then the entries */
    size_t scratch_size;
    struct hashing hashing;
    atomic_bool has_notes; /* the lists do not simply pair off, key for key */
    atomic_bool has_repeated_rows, has_repeated_missing_keys;
    atomic_bool is_unlucky; /* the hashes fell badly, and the attempt is void */
};

static inline void *scratch_of(const struct matching *job, uint32_t worker) {
    return job->memory + worker * job->scratch_size;
}

static inline size_t longer_count(const struct matching *job) {
    return max_size(job->lists[REF].keys->count, job->lists[DATA].keys->count);
}

static inline size_t longest_exact_key(const struct matching *job) {
    return job->part_bits >= 8 ? LONGEST_EXACT_KEY : ENTRY_KEY_BYTES;
}

static inline uint16_t *bounds_of(const struct matching *job, const struct list *list,
                                  size_t block) {
    return list->bounds + block * (job->parts + 1);
}

#endif
