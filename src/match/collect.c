#include "match/collect.h"

#include "base/context.h"
#include "base/ranges.h"

enum { CONFIRMING_BATCH = 2 * KEY_BATCH, LOOKAHEAD = 24 };

struct collecting {
    struct matching *job;
    size_t side;
};

struct block {
    const struct entry *entries;
    size_t count;      /* of entries */
    size_t begin, end; /* its keys, in all rounds */
};

/* An entry with `hiding_note` gets PK_NONE. Without the prefetch, each write would wait for its
 * line. */
PK_INLINE void write_partners(struct block block, uint16_t hiding_note,
                              uint32_t *restrict partners) {
    for (size_t i = 0; i < block.end - block.begin; i += CACHE_LINE / sizeof *partners)
        __builtin_prefetch(&partners[i], 1);
    for (size_t i = 0; i < block.count; i++) {
        const struct entry *entry = &block.entries[i];
        partners[entry->index] = entry->partner | ((entry->notes & hiding_note) ? PK_NONE : 0);
    }
}

static void write_notes(struct block block, uint8_t *restrict notes) {
    for (size_t i = 0; i < block.count; i++)
        notes[block.entries[i].index] = (uint8_t)block.entries[i].notes;
}

/* Lists, in the block's order, the partners that are in the list `side`. Returns whether any is. */
static bool list_partners(struct block block, size_t side, uint32_t *restrict partners) {
    uint32_t common_bits = PK_NONE;
    memset(partners, 0xff, (block.end - block.begin) * sizeof *partners);
    for (size_t i = 0; i < block.count; i++) {
        const struct entry *entry = &block.entries[i];
        bool is_there = (entry->notes & NOTE_PARTNER_IN_REF ? REF : DATA) == side;
        common_bits &= partners[entry->index] = is_there ? entry->partner : PK_NONE;
    }
    return common_bits != PK_NONE;
}

PK_INLINE void prefetch_key(pk_string key) {
    if (key.data && key.size > 0 && !is_null_key(key)) {
        __builtin_prefetch(key.data);
        __builtin_prefetch(key.data + key.size - 1);
    }
}

/* Compares the keys that may be hashed with their partners in `others`. Uses up both arrays. */
static bool equal_partners(pk_string *keys, uint32_t *partners, size_t count,
                           const pk_keys *others) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_kept = (partners[i] != PK_NONE) & (keys[i].size >= ENTRY_KEY_BYTES);
        partners[total] = partners[i];
        keys[total] = keys[i];
        total += is_kept;
    }
    pk_string views[CONFIRMING_BATCH];
    pk_gather_keys(others, partners, total, views);
    for (size_t i = 0; i < total + LOOKAHEAD; i++) {
        if (i < total) {
            prefetch_key(views[i]);
            prefetch_key(keys[i]);
        }
        if (i >= LOOKAHEAD && !keys_equal(keys[i - LOOKAHEAD], views[i - LOOKAHEAD]))
            return false;
    }
    return true;
}

static bool confirm(const struct collecting *stage, struct block block, size_t partners_side,
                    uint32_t worker) {
    const struct matching *job = stage->job;
    uint32_t *partners = scratch_of(job, worker);
    if (!list_partners(block, partners_side, partners))
        return true;
    for (size_t first = block.begin; first < block.end; first += CONFIRMING_BATCH) {
        pk_string keys[CONFIRMING_BATCH];
        size_t count = min_size(CONFIRMING_BATCH, block.end - first);
        pk_get_keys(job->lists[stage->side].keys, first, count, keys);
        if (pk_is_cancelled(job->context, worker) ||
            !equal_partners(keys, partners + (first - block.begin), count,
                            job->lists[partners_side].keys))
            return false;
    }
    return true;
}

/* Lists that pair off have partners only from the reference to the data. */
static bool confirm_block(const struct collecting *stage, struct block block, uint32_t worker) {
    bool has_notes = stage->job->has_notes;
    if (stage->side == DATA)
        return !has_notes || confirm(stage, block, DATA, worker);
    return confirm(stage, block, DATA, worker) &&
           (!has_notes || confirm(stage, block, REF, worker));
}

static void collect_block(void *shared, size_t number, uint32_t worker) {
    const struct collecting *stage = shared;
    struct matching *job = stage->job;
    const struct list *list = &job->lists[stage->side];
    size_t begin = number * job->block_size;
    struct block block = {list->entries + number * list->room,
                          bounds_of(job, list, number)[job->parts], begin,
                          min_size(begin + job->block_size, list->keys->count)};
    if (list->partners && stage->side == REF && job->has_notes)
        write_partners(block, PK_NOTE_UNMATCHED, list->partners + begin);
    else if (list->partners)
        write_partners(block, 0, list->partners + begin);
    if (list->notes)
        write_notes(block, list->notes + begin);
    if (list->has_hashed_keys[number] && !confirm_block(stage, block, worker))
        job->is_unlucky = true;
    if (worker == 0)
        pk_report_progress(job->context, number + 1, list->blocks);
}

pk_status pk_collect(struct matching *job, size_t side) {
    const struct list *list = &job->lists[side];
    if (!list->partners && !list->notes && !job->has_notes)
        return PK_OK;
    return pk_for_tasks(job->context, job->threads, list->blocks, collect_block,
                        &(struct collecting){job, side});
}
