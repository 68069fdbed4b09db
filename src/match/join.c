/* Equal keys of both lists form a group, and a hash table has one slot for each group, so repeats
 * lengthen no search. A row's `place` is that of its entry; within a part, places are in row
 * order. */
#include "match/join.h"

#include "base/context.h"
#include "base/ranges.h"

enum {
    SLOTS_PER_KEY = 8, /* few searches then go past their first slot, which is mispredicted */
    SPARE_GROUPS = 64,
    LOOKAHEAD = 256, /* entries between a prefetch and its use */
};

struct group {
    uint64_t hash;
    uint16_t rest;
    bool is_wanted;
    uint32_t row;   /* what a mention gets, or got last; without rows, the first mention */
    uint32_t place; /* of that row, or PK_NONE without rows */
    uint32_t last_place;
};

/* One part's groups. */
struct table {
    const struct matching *job;
    uint32_t *slots;      /* 0, or an index into `groups` */
    struct group *groups; /* from 1 */
    uint32_t count, capacity;
    uint32_t slot_shift, slot_mask;
    size_t rows, mentions;
    bool has_notes;
};

struct segment {
    struct entry *entries;
    size_t begin, end; /* places */
    size_t first_key;  /* of its block */
    size_t ahead;      /* from a place here to one in a later segment of the part */
};

static size_t keys_per_part(const struct matching *job) {
    return longer_count(job) >> job->part_bits;
}

static uint32_t slot_bits(const struct matching *job) {
    return bit_width(SLOTS_PER_KEY * keys_per_part(job) + SPARE_GROUPS);
}

/* Both lists may bring their share of keys, with none in common. */
static uint32_t most_groups(const struct matching *job) {
    return (uint32_t)(3 * keys_per_part(job) + SPARE_GROUPS);
}

size_t pk_join_scratch(const struct matching *job) {
    return (sizeof(uint32_t) << slot_bits(job)) + (most_groups(job) + 1) * sizeof(struct group);
}

static struct table empty_table(const struct matching *job, uint32_t worker) {
    uint32_t bits = slot_bits(job);
    uint32_t *slots = memset(scratch_of(job, worker), 0, sizeof *slots << bits);
    return (struct table){.job = job,
                          .slots = slots,
                          .groups = (void *)(slots + ((size_t)1 << bits)),
                          .capacity = most_groups(job),
                          .slot_shift = 64 - job->part_bits - bits,
                          .slot_mask = (uint32_t)low_ones(bits)};
}

/* The slot of the entry's group, or else the empty one where that belongs. */
PK_INLINE uint32_t *slot_for(const struct table *table, const struct entry *entry) {
    for (uint64_t at = entry->hash >> table->slot_shift;; at++) {
        uint32_t *slot = &table->slots[at & table->slot_mask];
        const struct group *group = &table->groups[*slot];
        if (!*slot || (group->hash == entry->hash && group->rest == entry->rest))
            return slot;
    }
}

PK_INLINE uint32_t row_at(const struct matching *job, uint32_t place) {
    const struct list *data = &job->lists[DATA];
    return (uint32_t)(place / (uint32_t)data->room * job->block_size + data->entries[place].index);
}

/* Until the rows are settled, a row's partner is the place of the next. */
PK_INLINE void add_repeated_row(struct table *table, struct group *group, struct entry *entries,
                                uint32_t place, uint32_t row) {
    entries[group->last_place].partner = place;
    group->last_place = place;
    if (table->job->policy.duplicates == PK_DUPLICATES_LAST) {
        group->row = row;
        group->place = place;
    }
    table->has_notes = true;
}

/* This and add_mentions() return false if the table is full. */
PK_INLINE bool add_rows(struct table *table, struct segment segment) {
    for (size_t at = segment.begin; at < segment.end; at++) {
        struct entry *entry = &segment.entries[at];
        __builtin_prefetch(entry + segment.ahead, 1);
        uint32_t place = (uint32_t)at;
        uint32_t row = (uint32_t)(segment.first_key + entry->index);
        uint32_t *slot = slot_for(table, entry);
        uint32_t group = *slot;
        if (__builtin_expect(group, 0)) {
            add_repeated_row(table, &table->groups[group], segment.entries, place, row);
            entry->notes = PK_NOTE_REPEATED;
        } else if (table->count < table->capacity) {
            group = *slot = ++table->count;
            table->groups[group] =
                (struct group){entry->hash, entry->rest, false, row, place, place};
            entry->notes = 0;
        } else {
            return false;
        }
        entry->partner = PK_NONE;
        entry->group = group;
    }
    table->rows += segment.end - segment.begin;
    return true;
}

/* Returns the notes for a later mention of a group, and moves on to the row that it gets. */
PK_INLINE uint16_t mention_again(const struct matching *job, struct group *group) {
    if (group->place == PK_NONE)
        return PK_NOTE_REPEATED | PK_NOTE_UNMATCHED | NOTE_PARTNER_IN_REF;
    if (job->policy.duplicates != PK_DUPLICATES_PAIR)
        return PK_NOTE_REPEATED;
    if (group->place == group->last_place)
        return PK_NOTE_REPEATED | PK_NOTE_UNMATCHED;
    group->place = job->lists[DATA].entries[group->place].partner;
    group->row = row_at(job, group->place);
    return PK_NOTE_REPEATED;
}

PK_INLINE bool add_mentions(struct table *table, struct segment segment) {
    for (size_t at = segment.begin; at < segment.end; at++) {
        struct entry *entry = &segment.entries[at];
        __builtin_prefetch(entry + segment.ahead, 1);
        uint32_t *slot = slot_for(table, entry);
        struct group *group = &table->groups[*slot];
        if (__builtin_expect(*slot && !group->is_wanted, true)) {
            group->is_wanted = true;
            entry->notes = 0;
            entry->partner = group->row;
            continue;
        }
        table->has_notes = true;
        if (*slot) {
            entry->notes = mention_again(table->job, group);
            entry->partner = group->row;
        } else if (table->count < table->capacity) {
            uint32_t mention = (uint32_t)(segment.first_key + entry->index);
            table->groups[ *slot = ++table->count] =
                (struct group){entry->hash, entry->rest, true, mention, PK_NONE, PK_NONE};
            entry->notes = PK_NOTE_UNMATCHED;
            entry->partner = PK_NONE;
        } else {
            return false;
        }
    }
    table->mentions += segment.end - segment.begin;
    return true;
}

PK_INLINE uint16_t fate_of_row(const struct group *group, size_t place, pk_duplicates duplicates) {
    if (!group->is_wanted)
        return PK_NOTE_UNMATCHED;
    if (duplicates == PK_DUPLICATES_PAIR)
        return place > group->place ? PK_NOTE_UNMATCHED : 0;
    return duplicates != PK_DUPLICATES_ALL && place != group->place ? PK_NOTE_PASSED_OVER : 0;
}

PK_INLINE bool settle_rows(struct table *table, struct segment segment) {
    const struct matching *job = table->job;
    for (size_t place = segment.begin; place < segment.end; place++) {
        struct entry *entry = &segment.entries[place];
        entry->notes |= fate_of_row(&table->groups[entry->group], place, job->policy.duplicates);
        if (entry->partner != PK_NONE)
            entry->partner = row_at(job, entry->partner);
    }
    return true;
}

typedef bool segment_fn(struct table *table, struct segment segment);

/* Segments are too short for the processor to learn that they are read in order, so each tells
 * where to prefetch. One key repeated can make a part as long as the list, hence the check. */
PK_INLINE bool walk_part(struct table *table, size_t side, size_t part, uint32_t worker,
                         segment_fn *visit) {
    const struct matching *job = table->job;
    const struct list *list = &job->lists[side];
    size_t lead = divide_up((size_t)LOOKAHEAD << job->part_bits, job->block_size);
    for (size_t block = 0; block < list->blocks; block++) {
        const uint16_t *bounds = bounds_of(job, list, block) + part;
        size_t later = min_size(block + lead, list->blocks - 1);
        size_t base = block * list->room;
        struct segment segment = {list->entries, base + bounds[0], base + bounds[1],
                                  block * job->block_size,
                                  later * list->room + bounds_of(job, list, later)[part]};
        segment.ahead -= segment.begin;
        if (!visit(table, segment) || (block % 16 == 15 && pk_is_cancelled(job->context, worker)))
            return false;
    }
    return true;
}

static void join_part(void *shared, size_t part, uint32_t worker) {
    struct matching *job = shared;
    struct table table = empty_table(job, worker);
    if (!walk_part(&table, DATA, part, worker, add_rows) ||
        !walk_part(&table, REF, part, worker, add_mentions)) {
        job->is_unlucky = true;
    } else if (table.has_notes || table.rows != table.mentions) {
        walk_part(&table, DATA, part, worker, settle_rows);
        job->has_notes = true;
    }
    if (worker == 0)
        pk_report_progress(job->context, part + 1, job->parts);
}

pk_status pk_join(struct matching *job) {
    return pk_for_tasks(job->context, job->threads, job->parts, join_part, job);
}
