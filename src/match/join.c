/* Equal keys of both lists form a group, and a hash table has one slot for each group, so repeats
 * lengthen no search. A mention is a key of the reference. A row's `place` is that of its entry;
 * within a part, places are in row order. */
#include "match/join.h"

#include "base/context.h"
#include "base/ranges.h"

enum {
    SLOTS_PER_KEY = 16, /* few searches then go past their first slot, which is mispredicted */
    MOST_SPARSE_SLOTS = 1 << 17, /* more leave the cache, so large parts fill theirs further */
    SPARE_GROUPS = 64,
    LOOKAHEAD = 256, /* entries between a prefetch and its use */
    SEGMENTS_BETWEEN_CHECKS = 16,
};

struct group {
    uint64_t hash;
    uint16_t rest;
    bool is_wanted;
    uint32_t row;   /* what a mention gets, or got last; without rows, the first mention */
    uint32_t place; /* of that row, or PK_NONE without rows */
    uint32_t last_place;
};

/* A group is known by its number. Numbers go on from one part to the next, so that a slot with an
 * older one is as good as empty, and the slots need no clearing. */
struct table {
    uint32_t *slots;
    struct group *groups;
    size_t first, next, limit; /* numbers: of groups[0], of the next group, and beyond the last */
    uint32_t slot_shift;
    size_t slot_mask;
};

struct part {
    const struct matching *job;
    size_t number;
    uint32_t worker;
    struct table table;
    size_t sizes[LISTS];   /* the entries walked */
    uint16_t notes[LISTS]; /* all that have been given, before settling */
    bool is_bare;          /* its rows have no outcomes so far */
};

struct segment {
    struct entry *begin, *end;
    uint32_t first_place;
    uint32_t first_key; /* of its block */
};

struct joining {
    struct matching *job;
    size_t next_numbers[PK_MAX_THREADS]; /* 0 while a thread's slots hold junk */
};

static size_t keys_per_part(const struct matching *job) {
    return longer_count(job) >> job->part_bits;
}

/* Both lists may bring their share of keys, with none in common. */
static size_t most_groups(const struct matching *job) {
    return 3 * keys_per_part(job) + SPARE_GROUPS;
}

static uint32_t slot_bits(const struct matching *job) {
    size_t sparse = min_size(SLOTS_PER_KEY * keys_per_part(job), MOST_SPARSE_SLOTS - 1);
    return bit_width(max_size(sparse, most_groups(job)));
}

size_t pk_join_scratch(const struct matching *job) {
    return (sizeof(uint32_t) << slot_bits(job)) + most_groups(job) * sizeof(struct group);
}

static struct table empty_table(const struct matching *job, uint32_t worker, size_t first) {
    uint32_t bits = slot_bits(job);
    uint32_t *slots = scratch_of(job, worker);
    if (first == 0 || first + most_groups(job) > UINT32_MAX) {
        memset(slots, 0, sizeof *slots << bits);
        first = 1;
    }
    return (struct table){.slots = slots,
                          .groups = (void *)(slots + ((size_t)1 << bits)),
                          .first = first,
                          .next = first,
                          .limit = first + most_groups(job),
                          .slot_shift = 64 - job->part_bits - bits,
                          .slot_mask = (size_t)low_ones(bits)};
}

/* The entry's group, or NULL. Then `*slot` is the empty one where that belongs. */
PK_INLINE struct group *find_group(const struct table *table, const struct entry *entry,
                                   uint32_t **slot) {
    for (uint64_t at = entry->hash >> table->slot_shift;; at++) {
        *slot = &table->slots[at & table->slot_mask];
        if (**slot < table->first)
            return NULL;
        struct group *group = &table->groups[**slot - table->first];
        if (group->hash == entry->hash && group->rest == entry->rest)
            return group;
    }
}

static uint32_t row_at(const struct matching *job, uint32_t place) {
    const struct list *data = &job->lists[DATA];
    return (uint32_t)(place / (uint32_t)data->room * job->block_size + data->entries[place].index);
}

PK_INLINE void set_outcome(struct entry *row, size_t group, uint16_t notes) {
    row->partner = PK_NONE;
    row->group = (uint32_t)group;
    row->notes = notes;
}

/* Catches up on the rows of a bare part. None of them is a repeat, so each began a group. */
static void give_outcomes(struct part *part, size_t rows) {
    struct entry *entries = part->job->lists[DATA].entries;
    for (size_t i = 0; i < rows; i++)
        set_outcome(&entries[part->table.groups[i].place], part->table.first + i, 0);
    part->is_bare = false;
}

/* Until the rows are settled, a row's partner is the place of the next. */
PK_INLINE void add_repeated_row(struct part *part, struct group *group, uint32_t place,
                                uint32_t row) {
    part->job->lists[DATA].entries[group->last_place].partner = place;
    group->last_place = place;
    if (part->job->policy.duplicates == PK_DUPLICATES_LAST) {
        group->row = row;
        group->place = place;
    }
    part->notes[DATA] = PK_NOTE_REPEATED;
}

/* This and add_mentions() return false if the table is full. To keep it in registers, they work on
 * a copy, and are not inlined. */
__attribute__((noinline)) static bool add_rows(struct part *part, struct segment segment) {
    struct table table = part->table;
    struct group *fresh = &table.groups[table.next - table.first];
    uint32_t place = segment.first_place;
    for (struct entry *entry = segment.begin; entry < segment.end; entry++, place++) {
        uint32_t row = segment.first_key + entry->index;
        uint32_t *slot;
        struct group *group = find_group(&table, entry, &slot);
        if (__builtin_expect(group != NULL, false)) {
            if (part->is_bare)
                give_outcomes(part, table.next - table.first);
            add_repeated_row(part, group, place, row);
            set_outcome(entry, *slot, PK_NOTE_REPEATED);
        } else if (table.next < table.limit) {
            *fresh++ = (struct group){entry->hash, entry->rest, false, row, place, place};
            if (!part->is_bare)
                set_outcome(entry, table.next, 0);
            *slot = (uint32_t)table.next++;
        } else {
            return false;
        }
    }
    part->table.next = table.next;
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

static bool add_missing(struct part *part, struct entry *entry, uint32_t *slot, uint32_t mention) {
    struct table *table = &part->table;
    if (table->next == table->limit)
        return false;
    table->groups[table->next - table->first] =
        (struct group){entry->hash, entry->rest, true, mention, PK_NONE, PK_NONE};
    *slot = (uint32_t)table->next++;
    entry->notes = PK_NOTE_UNMATCHED;
    entry->partner = PK_NONE;
    part->notes[REF] |= PK_NOTE_UNMATCHED;
    return true;
}

__attribute__((noinline)) static bool add_mentions(struct part *part, struct segment segment) {
    const struct table table = part->table;
    for (struct entry *entry = segment.begin; entry < segment.end; entry++) {
        uint32_t *slot;
        struct group *group = find_group(&table, entry, &slot);
        if (__builtin_expect(!group, false)) {
            if (!add_missing(part, entry, slot, segment.first_key + entry->index))
                return false;
            continue;
        }
        entry->notes = 0;
        if (__builtin_expect(group->is_wanted, false)) {
            entry->notes = mention_again(part->job, group);
            part->notes[REF] |= entry->notes;
        }
        group->is_wanted = true;
        entry->partner = group->row;
    }
    return true;
}

PK_INLINE uint16_t fate_of_row(const struct group *group, size_t place, pk_duplicates duplicates) {
    if (!group->is_wanted)
        return PK_NOTE_UNMATCHED;
    if (duplicates == PK_DUPLICATES_PAIR)
        return place > group->place ? PK_NOTE_UNMATCHED : 0;
    return duplicates != PK_DUPLICATES_ALL && place != group->place ? PK_NOTE_PASSED_OVER : 0;
}

static bool settle_rows(struct part *part, struct segment segment) {
    const struct matching *job = part->job;
    size_t place = segment.first_place;
    for (struct entry *entry = segment.begin; entry < segment.end; entry++, place++) {
        const struct group *group = &part->table.groups[entry->group - part->table.first];
        entry->notes |= fate_of_row(group, place, job->policy.duplicates);
        if (entry->partner != PK_NONE)
            entry->partner = row_at(job, entry->partner);
    }
    return true;
}

static struct segment segment_of(const struct matching *job, const struct list *list, size_t block,
                                 size_t number) {
    const uint16_t *bounds = bounds_of(job, list, block) + number;
    struct entry *entries = list->entries + block * list->room;
    return (struct segment){entries + bounds[0], entries + bounds[1],
                            (uint32_t)(block * list->room + bounds[0]),
                            (uint32_t)(block * job->block_size)};
}

/* Segments are too short for the processor to learn that they are read in order. */
static void prefetch(struct segment segment) {
    size_t size = min_size((size_t)(segment.end - segment.begin), LOOKAHEAD) * sizeof(struct entry);
    for (size_t at = 0; at < size + CACHE_LINE / 2; at += CACHE_LINE)
        __builtin_prefetch((const char *)segment.begin + at, 1);
}

typedef bool segment_fn(struct part *part, struct segment segment);

/* Returns false if it gives up. One key repeated can make a part as long as the list, hence the
 * check for cancellation. */
PK_INLINE bool walk_part(struct part *part, size_t side, segment_fn *visit) {
    const struct matching *job = part->job;
    const struct list *list = &job->lists[side];
    size_t lead = divide_up((size_t)LOOKAHEAD << job->part_bits, job->block_size);
    for (size_t block = 0; block < list->blocks; block++) {
        if (block + lead < list->blocks)
            prefetch(segment_of(job, list, block + lead, part->number));
        struct segment segment = segment_of(job, list, block, part->number);
        part->sizes[side] += (size_t)(segment.end - segment.begin);
        if (!visit(part, segment) || ((block + 1) % SEGMENTS_BETWEEN_CHECKS == 0 &&
                                      pk_is_cancelled(job->context, part->worker)))
            return false;
    }
    return true;
}

static void join_part(void *shared, size_t number, uint32_t worker) {
    struct joining *stage = shared;
    struct matching *job = stage->job;
    struct list *data = &job->lists[DATA];
    struct part part = {job, number, worker,
                        .table = empty_table(job, worker, stage->next_numbers[worker]),
                        .is_bare = !data->partners && !data->notes};
    if (!walk_part(&part, DATA, add_rows) || !walk_part(&part, REF, add_mentions)) {
        job->is_unlucky = true;
    } else if (part.notes[DATA] || part.notes[REF] || part.sizes[DATA] != part.sizes[REF]) {
        if (part.is_bare)
            give_outcomes(&part, part.sizes[DATA]);
        walk_part(&part, DATA, settle_rows);
        job->has_notes = true;
        if (part.notes[DATA])
            job->has_repeated_rows = true;
        if (part.notes[REF] & NOTE_PARTNER_IN_REF)
            job->has_repeated_missing_keys = true;
    }
    data->is_bare[number] = part.is_bare;
    stage->next_numbers[worker] = part.table.limit;
    if (worker == 0)
        pk_report_progress(job->context, number + 1, job->parts);
}

pk_status pk_join(struct matching *job) {
    return pk_for_tasks(job->context, job->threads, job->parts, join_part,
                        &(struct joining){.job = job});
}
