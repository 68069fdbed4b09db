#include "match/collect.h"

#include "base/context.h"
#include "base/ranges.h"

struct collecting {
    struct matching *job;
    size_t side;
};

struct block {
    const struct entry *entries;
    size_t count;      /* of entries */
    size_t begin, end; /* its keys, in all rounds */
};

/* A key to compare with. */
struct partner {
    uint32_t index, side;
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

/* Returns whether any key has a partner. */
static bool list_partners(struct block block, struct partner *restrict partners) {
    bool has_any = false;
    memset(partners, 0xff, (block.end - block.begin) * sizeof *partners);
    for (size_t i = 0; i < block.count; i++) {
        const struct entry *entry = &block.entries[i];
        partners[entry->index] =
            (struct partner){entry->partner, entry->notes & NOTE_PARTNER_IN_REF ? REF : DATA};
        has_any |= entry->partner != PK_NONE;
    }
    return has_any;
}

/* Partners lie anywhere, so each step is done for the whole batch, and the cache misses overlap. */
static bool equal_partners(const struct matching *job, pk_string *keys,
                           const struct partner *partners, size_t count) {
    struct partner kept[KEY_BATCH] = {0};
    pk_string others[KEY_BATCH];
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        kept[total] = partners[i];
        keys[total] = keys[i];
        total += (partners[i].index != PK_NONE) & (keys[i].size >= LONGEST_EXACT_KEY);
    }
    for (size_t i = 0; i < total; i++) {
        pk_get_keys(job->lists[kept[i].side].keys, kept[i].index, 1, &others[i]);
        __builtin_prefetch(others[i].data);
    }
    for (size_t i = 0; i < total; i++)
        if (!keys_equal(keys[i], others[i]))
            return false;
    return true;
}

static bool confirm(const struct collecting *stage, struct block block, uint32_t worker) {
    const struct matching *job = stage->job;
    struct partner *partners = scratch_of(job, worker);
    if (!list_partners(block, partners))
        return true;
    for (size_t first = block.begin; first < block.end; first += KEY_BATCH) {
        pk_string keys[KEY_BATCH];
        size_t count = min_size(KEY_BATCH, block.end - first);
        pk_get_keys(job->lists[stage->side].keys, first, count, keys);
        if (pk_is_cancelled(job->context, worker) ||
            !equal_partners(job, keys, partners + (first - block.begin), count))
            return false;
    }
    return true;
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
    bool may_have_partners = stage->side == REF || job->has_notes;
    if (may_have_partners && list->has_hashed_keys[number] && !confirm(stage, block, worker))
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
