#include "match/partition.h"

#include "base/context.h"
#include "base/ranges.h"

struct partitioning {
    const struct matching *job;
    size_t first_part;
    atomic_size_t fullest_block[LISTS];
    atomic_bool has_invalid_key[LISTS];
};

/* One block of one list, between signing and sorting. */
struct block {
    size_t list, begin;
    struct entry *unsorted;
    size_t count;
    bool has_hashed_keys, has_invalid_key;
    uint32_t sizes[2 * MOST_PARTS]; /* of the parts of both rounds */
};

static struct signature sign_other_key(const struct matching *job, struct block *block,
                                       pk_string key, size_t index) {
    block->has_invalid_key |= !is_valid_key(key);
    if (!is_valid_key(key) || is_null_key(key) ||
        (key.size == 0 && job->policy.empty_matches_nothing))
        return null_signature(block->list, block->begin + index);
    if (key.size < 4)
        return tiny_signature(key);
    block->has_hashed_keys = true;
    return pk_hashed_signature(key, &job->hashing);
}

static void sign_batch(const struct matching *job, struct block *block, const pk_string *keys,
                       size_t count) {
    const struct hashing hashing = job->hashing;
    const uint32_t shift = 64 - job->part_bits;
    struct entry *restrict entries = block->unsorted;
    for (size_t index = block->count, end = index + count; index < end; index++, keys++) {
        struct signature signature;
        if (__builtin_expect(!sign_usual_key(*keys, &signature), false))
            signature = sign_other_key(job, block, *keys, index);
        uint64_t hash = scramble(signature, &hashing);
        entries[index] =
            (struct entry){.hash = hash, .rest = signature.rest, .index = (uint16_t)index};
        block->sizes[hash >> shift]++;
    }
    block->count += count;
}

static void sign_block(const struct matching *job, struct block *block) {
    const pk_keys *keys = job->lists[block->list].keys;
    size_t end = min_size(block->begin + job->block_size, keys->count);
    for (size_t first = block->begin; first < end; first += KEY_BATCH) {
        pk_string views[KEY_BATCH];
        size_t count = min_size(KEY_BATCH, end - first);
        pk_get_keys(keys, first, count, views);
        sign_batch(job, block, views, count);
    }
}

static void drop_other_round(const struct partitioning *stage, struct block *block) {
    const uint64_t round = stage->first_part / stage->job->parts;
    struct entry *entries = block->unsorted;
    size_t kept = 0;
    for (size_t i = 0, count = block->count; i < count; i++) {
        struct entry entry = entries[i];
        entries[kept] = entry;
        kept += entry.hash >> 63 == round;
    }
    block->count = kept;
}

/* A counting sort, and so stable. */
static void sort_by_part(const struct partitioning *stage, struct block *block,
                         struct entry *restrict sorted, uint16_t *restrict bounds) {
    uint32_t *cursors = block->sizes;
    for (size_t part = 0; part < stage->job->parts; part++) {
        bounds[part + 1] = (uint16_t)(bounds[part] + cursors[stage->first_part + part]);
        cursors[stage->first_part + part] = bounds[part];
    }
    const uint32_t shift = 64 - stage->job->part_bits;
    const struct entry *unsorted = block->unsorted;
    for (size_t i = 0, count = block->count; i < count; i++)
        sorted[cursors[unsorted[i].hash >> shift]++] = unsorted[i];
}

static void raise_to(atomic_size_t *maximum, size_t value) {
    size_t seen = *maximum;
    while (seen < value && !atomic_compare_exchange_weak(maximum, &seen, value))
        continue;
}

/* The two lists take turns, since their keys may lie side by side. */
static void partition_block(void *shared, size_t task, uint32_t worker) {
    struct partitioning *stage = shared;
    const struct matching *job = stage->job;
    const struct list *list = &job->lists[task % LISTS];
    size_t number = task / LISTS;
    if (number >= list->blocks)
        return;
    struct block block = {.list = task % LISTS,
                          .begin = number * job->block_size,
                          .unsorted = scratch_of(job, worker)};
    sign_block(job, &block);
    if (job->rounds > 1)
        drop_other_round(stage, &block);
    if (block.count <= list->room)
        sort_by_part(stage, &block, list->entries + number * list->room,
                     bounds_of(job, list, number));
    else
        raise_to(&stage->fullest_block[block.list], block.count);
    list->has_hashed_keys[number] = block.has_hashed_keys;
    if (block.has_invalid_key)
        stage->has_invalid_key[block.list] = true;
    if (worker == 0)
        pk_report_progress(job->context, number + 1, list->blocks);
}

static pk_status fail_at_invalid_key(pk_context *context, const pk_keys *keys) {
    for (size_t index = 0; index < keys->count; index++) {
        if (index % PK_RANGE_SIZE == 0 && pk_is_cancelled(context, 0))
            return PK_CANCELLED;
        pk_string key;
        pk_get_keys(keys, index, 1, &key);
        if (!is_valid_key(key))
            return pk_fail_at(context, PK_INVALID_ARGUMENT, index);
    }
    return PK_INVALID_ARGUMENT;
}

static bool make_room(pk_context *context, struct list *list, size_t room) {
    if (list->entries && room <= list->room)
        return true;
    pk_release(context, list->entries);
    list->room = max_size(list->room, room);
    list->entries = pk_allocate(context, list->blocks * list->room, sizeof *list->entries);
    return list->entries != NULL;
}

size_t pk_partition_scratch(const struct matching *job) {
    return min_size(job->block_size, longer_count(job)) * sizeof(struct entry);
}

/* Equal keys share a round, so a block with many can outgrow its room. It then takes a second pass,
 * with as much room as the fullest block asked for. */
pk_status pk_partition(struct matching *job, size_t round) {
    struct list *ref = &job->lists[REF];
    struct list *data = &job->lists[DATA];
    struct partitioning stage = {.job = job, .first_part = round * job->parts};
    do {
        if (!make_room(job->context, ref, stage.fullest_block[REF]) ||
            !make_room(job->context, data, stage.fullest_block[DATA]))
            return PK_NO_MEMORY;
        size_t tasks = LISTS * max_size(ref->blocks, data->blocks);
        if (pk_for_tasks(job->context, job->threads, tasks, partition_block, &stage) != PK_OK)
            return PK_CANCELLED;
        if (stage.has_invalid_key[DATA])
            return pk_blame_second_array(job->context,
                                         fail_at_invalid_key(job->context, data->keys));
        if (stage.has_invalid_key[REF])
            return fail_at_invalid_key(job->context, ref->keys);
    } while (stage.fullest_block[REF] > ref->room || stage.fullest_block[DATA] > data->room);
    return PK_OK;
}
