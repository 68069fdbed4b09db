#include "match/confirm.h"

#include "base/context.h"
#include "base/ranges.h"

enum { BATCH = 2 * KEY_BATCH, LOOKAHEAD = 32 };

/* The keys of one list whose partners are in one list. */
struct confirming {
    struct matching *job;
    size_t side, partners_side;
};

/* Moves the keys that may be hashed and have a partner to the front, and returns their number. */
static size_t select_keys(const struct confirming *stage, size_t first, size_t count,
                          pk_string *restrict keys, uint32_t *restrict partners) {
    const struct list *list = &stage->job->lists[stage->side];
    const uint8_t *notes = stage->job->has_notes ? list->notes : NULL;
    const uint32_t least = stage->side == DATA; /* the first row is no row's next */
    const size_t partner_count = stage->job->lists[stage->partners_side].keys->count;
    const bool wants_ref = stage->partners_side == REF;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t partner = list->partners[first + i];
        bool is_in_ref = notes && notes[first + i] & NOTE_PARTNER_IN_REF;
        if (partner >= least && partner < partner_count && is_in_ref == wants_ref &&
            keys[i].size >= ENTRY_KEY_BYTES) {
            partners[total] = partner;
            keys[total++] = keys[i];
        }
    }
    return total;
}

PK_INLINE void prefetch_bytes(pk_string key) {
    if (key.data && key.size > 0 && !is_null_key(key)) {
        __builtin_prefetch(key.data, 0, 2);
        __builtin_prefetch(key.data + key.size - 1, 0, 2);
    }
}

/* A partner costs two cache misses, one after the other: its entry, and then its bytes. */
static bool are_all_equal(const pk_string *keys, const pk_keys *list, const uint32_t *partners,
                          size_t count) {
    pk_string others[BATCH];
    for (size_t i = 0; i < count + (size_t)2 * LOOKAHEAD; i++) {
        /* Before its turn comes, each of these wraps round to a large number. */
        size_t fetched = i - LOOKAHEAD;
        size_t compared = fetched - LOOKAHEAD;
        if (i < count)
            pk_prefetch_key(list, partners[i]);
        if (fetched < count) {
            pk_get_keys(list, partners[fetched], 1, &others[fetched]);
            prefetch_bytes(others[fetched]);
        }
        if (compared < count && !keys_equal(keys[compared], others[compared]))
            return false;
    }
    return true;
}

static void confirm_batch(void *shared, size_t batch, uint32_t worker) {
    const struct confirming *stage = shared;
    struct matching *job = stage->job;
    const pk_keys *list = job->lists[stage->side].keys;
    size_t first = batch * BATCH;
    size_t count = min_size(BATCH, list->count - first);
    pk_string keys[BATCH];
    uint32_t partners[BATCH];
    pk_get_keys(list, first, count, keys);
    size_t selected = select_keys(stage, first, count, keys, partners);
    if (!are_all_equal(keys, job->lists[stage->partners_side].keys, partners, selected))
        job->is_unlucky = true;
    if (worker == 0 && first % PK_RANGE_SIZE == 0)
        pk_report_progress(job->context, first + count, list->count);
}

static void confirm_list(struct matching *job, size_t side, size_t partners_side) {
    const struct list *list = &job->lists[side];
    if (list->has_hashed_keys)
        pk_for_tasks(job->context, job->threads, divide_up(list->keys->count, BATCH), confirm_batch,
                     &(struct confirming){job, side, partners_side});
}

pk_status pk_confirm(struct matching *job) {
    confirm_list(job, REF, DATA);
    if (job->has_repeated_missing_keys)
        confirm_list(job, REF, REF);
    if (job->has_repeated_rows)
        confirm_list(job, DATA, DATA);
    return pk_cancel_status(job->context);
}
