#include "match/partition.h"

#include "base/context.h"
#include "base/ranges.h"
#include "match/sign.h"

struct partitioning {
    struct matching *job;
    size_t first_part;
    atomic_size_t fullest_block[LISTS];
    atomic_bool has_invalid_key[LISTS];
};

size_t pk_partition_scratch(const struct matching *job) {
    return min_size(job->block_size, longer_count(job)) * sizeof(struct signed_key);
}

static void sign_block(struct signing *block) {
    const pk_keys *keys = block->job->lists[block->side].keys;
    size_t size = min_size(block->job->block_size, keys->count - block->first_key);
    for (size_t first = 0; first < size; first += KEY_BATCH) {
        _Alignas(CACHE_LINE) pk_string views[KEY_BATCH];
        size_t count = min_size(KEY_BATCH, size - first);
        pk_get_keys(keys, block->first_key + first, count, views);
        pk_sign_keys(block, views, first, count);
    }
}

/* A counting sort, and so stable. */
static void sort_by_part(const struct signing *block, struct entry *restrict sorted,
                         uint16_t *restrict bounds) {
    const size_t count = block->count;
    const struct signed_key *keys = block->keys;
    struct entry *cursors[MOST_ROUNDS * MOST_PARTS];
    for (size_t i = 0, part = block->first_part; i < block->job->parts; i++, part++) {
        cursors[part] = sorted + bounds[i];
        bounds[i + 1] = (uint16_t)(bounds[i] + block->part_sizes[part]);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        struct entry *place = cursors[keys[i].part]++;
        *place = keys[i].entry;
        /* Writes that miss the cache do not overlap. */
        __builtin_prefetch(address_after(place, CACHE_LINE), 1);
    }
}

static void raise_to(atomic_size_t *maximum, size_t value) {
    size_t seen = *maximum;
    while (seen < value && !atomic_compare_exchange_weak(maximum, &seen, value))
        continue;
}

/* The two lists take turns, since their keys may lie side by side. */
static void partition_block(void *shared, size_t task, uint32_t worker) {
    struct partitioning *stage = shared;
    struct matching *job = stage->job;
    struct list *list = &job->lists[task % LISTS];
    size_t number = task / LISTS;
    if (number >= list->blocks)
        return;
    uint32_t part_sizes[MOST_ROUNDS * MOST_PARTS];
    memset(part_sizes, 0, sizeof *part_sizes << job->part_bits);
    struct signing block = {.job = job,
                            .side = task % LISTS,
                            .first_key = number * job->block_size,
                            .first_part = stage->first_part,
                            .keys = scratch_of(job, worker),
                            .part_sizes = part_sizes};
    sign_block(&block);
    if (block.count <= list->room)
        sort_by_part(&block, list->entries + number * list->room, bounds_of(job, list, number));
    else
        raise_to(&stage->fullest_block[block.side], block.count);
    if (block.has_hashed_keys)
        list->has_hashed_keys = true;
    if (block.has_invalid_key)
        stage->has_invalid_key[block.side] = true;
    if (worker == 0)
        pk_report_progress(job->context, number + 1, list->blocks);
}

static pk_status fail_at_invalid_key(pk_context *context, const pk_keys *keys) {
    for (size_t index = 0; index < keys->count; index++) {
        if (pk_is_cancelled_at(context, index))
            return PK_CANCELLED;
        pk_string key;
        pk_get_keys(keys, index, 1, &key);
        if (!is_valid_key(key))
            return pk_fail_at(context, PK_INVALID_ARGUMENT, index);
    }
    return PK_INVALID_ARGUMENT;
}

static size_t capacity_of(const struct matching *job, const struct list *list) {
    if (list->blocks == 0)
        return 0;
    size_t last_block = list->keys->count - (list->blocks - 1) * job->block_size;
    return (list->blocks - 1) * list->room + min_size(list->room, last_block);
}

/* In one piece, since each would be rounded up to huge pages. */
static bool make_room(struct matching *job, const struct partitioning *stage) {
    struct list *ref = &job->lists[REF];
    struct list *data = &job->lists[DATA];
    ref->room = max_size(ref->room, stage->fullest_block[REF]);
    data->room = max_size(data->room, stage->fullest_block[DATA]);
    size_t scratch = job->threads * job->scratch_size;
    pk_release(job->context, job->memory);
    job->memory = pk_allocate(
        job->context,
        scratch + (capacity_of(job, ref) + capacity_of(job, data)) * sizeof(struct entry), 1);
    if (!job->memory)
        return false;
    ref->entries = (void *)(job->memory + scratch);
    data->entries = ref->entries + capacity_of(job, ref);
    return true;
}

/* Equal keys share a round, so a block with many can outgrow its room. It then takes a second pass,
 * with as much room as the fullest block asked for. */
pk_status pk_partition(struct matching *job, size_t round) {
    struct list *ref = &job->lists[REF];
    struct list *data = &job->lists[DATA];
    struct partitioning stage = {.job = job, .first_part = round * job->parts};
    for (bool has_room = job->memory != NULL;; has_room = false) {
        if (!has_room && !make_room(job, &stage))
            return PK_NO_MEMORY;
        size_t tasks = LISTS * max_size(ref->blocks, data->blocks);
        if (pk_for_tasks(job->context, job->threads, tasks, partition_block, &stage) != PK_OK)
            return PK_CANCELLED;
        if (stage.has_invalid_key[DATA])
            return pk_blame_second_array(job->context,
                                         fail_at_invalid_key(job->context, data->keys));
        if (stage.has_invalid_key[REF])
            return fail_at_invalid_key(job->context, ref->keys);
        if (stage.fullest_block[REF] <= ref->room && stage.fullest_block[DATA] <= data->room)
            return PK_OK;
    }
}
