/* The public calls: plans a match, and takes it through the stages that matching.h describes. */
#include "base/context.h"
#include "base/ranges.h"
#include "match/collect.h"
#include "match/confirm.h"
#include "match/join.h"
#include "match/notes.h"
#include "match/partition.h"

enum {
    KEYS_PER_PART = 2048,    /* at most, while there are parts to spare */
    FEW_KEYS_PER_PART = 256, /* the same, for the first CHEAP_PARTS, which need little memory */
    CHEAP_PARTS = 256,
    KEYS_PER_SEGMENT = 64,
    SMALLEST_BLOCK = 4096,
    KEYS_PER_THREAD = 1 << 17,        /* of both lists; fewer do not repay starting one */
    MOST_KEYS_IN_ONE_ROUND = 3 << 19, /* of both lists */
    /* Even the longest lists are unlucky in under one attempt in a hundred. */
    MOST_ATTEMPTS = 8,
};

static void plan(struct matching *job) {
    size_t total = job->lists[REF].keys->count + job->lists[DATA].keys->count;
    job->rounds = total > MOST_KEYS_IN_ONE_ROUND ? MOST_ROUNDS : 1;
    size_t longer = longer_count(job);
    size_t wanted_parts =
        max_size(min_size(longer / FEW_KEYS_PER_PART, CHEAP_PARTS - 1), longer / KEYS_PER_PART);
    job->part_bits = bit_width(min_size(wanted_parts, job->rounds * MOST_PARTS - 1) | 1);
    size_t all_parts = (size_t)1 << job->part_bits;
    job->parts = all_parts / job->rounds;
    job->block_size =
        min_size(max_size(all_parts * KEYS_PER_SEGMENT, SMALLEST_BLOCK), LARGEST_BLOCK);
    job->threads = pk_threads_for(job->context, total, KEYS_PER_THREAD);
    job->scratch_size =
        round_up(max_size(pk_partition_scratch(job), pk_join_scratch(job)), CACHE_LINE);
}

static bool prepare_list(const struct matching *job, struct list *list) {
    /* About ten standard deviations of the distinct keys that fall to a round. */
    size_t margin = job->rounds > 1 ? job->block_size / 32 : 0;
    list->room = min_size(job->block_size / job->rounds + margin, list->keys->count);
    list->blocks = divide_up(list->keys->count, job->block_size);
    list->bounds = pk_allocate(job->context, list->blocks * (job->parts + 1), sizeof *list->bounds);
    return list->bounds != NULL;
}

static pk_status run_round(struct matching *job, size_t round) {
    pk_status status = pk_partition(job, round);
    if (status == PK_OK)
        status = pk_join(job);
    for (size_t side = 0; side < LISTS && status == PK_OK && !job->is_unlucky; side++)
        status = pk_collect(job, &job->lists[side]);
    return status;
}

static pk_status run_until_lucky(struct matching *job) {
    for (size_t attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        job->hashing = pk_fresh_hashing(attempt > 0);
        job->is_unlucky = false;
        pk_status status = PK_OK;
        for (size_t round = 0; round < job->rounds && status == PK_OK && !job->is_unlucky; round++)
            status = run_round(job, round);
        if (status == PK_OK && !job->is_unlucky)
            status = pk_confirm(job);
        if (status != PK_OK || !job->is_unlucky)
            return status;
    }
    return PK_INVALID_ARGUMENT; /* the keys keep changing */
}

static void release_list(pk_context *context, const struct list *list,
                         const uint32_t *callers_partners, const uint8_t *callers_notes) {
    pk_release(context, list->bounds);
    if (!callers_partners)
        pk_release(context, list->partners);
    if (!callers_notes)
        pk_release(context, list->notes);
}

static pk_status run(struct matching *job, pk_match_result *result) {
    plan(job);
    bool is_ready = prepare_list(job, &job->lists[REF]) && prepare_list(job, &job->lists[DATA]);
    pk_status status = is_ready ? run_until_lucky(job) : PK_NO_MEMORY;
    if (status == PK_OK && job->has_notes)
        status = pk_judge_notes(job, result);
    release_list(job->context, &job->lists[REF], result->positions, result->ref_notes);
    release_list(job->context, &job->lists[DATA], result->next, result->data_notes);
    pk_release(job->context, job->memory);
    return status;
}

static pk_status check_arguments(pk_context *context, const pk_keys *ref, const pk_keys *data,
                                 const pk_match_policy *policy, const pk_match_result *result) {
    pk_begin(context, 0, NULL, NULL);
    pk_status status = pk_check_layout(data);
    if (status != PK_OK)
        return status;
    if (!result || (policy && (uint32_t)policy->duplicates > PK_DUPLICATES_ALL))
        return PK_INVALID_ARGUMENT;
    status = pk_check_layout(ref);
    return status == PK_OK && ref->count > 0 && !result->positions ? PK_INVALID_ARGUMENT : status;
}

pk_status pk_match_keys(pk_context *context, const pk_keys *ref, const pk_keys *data,
                        const pk_match_policy *policy, pk_match_result *result) {
    pk_status status = check_arguments(context, ref, data, policy, result);
    if (status != PK_OK)
        return status;
    *result = (pk_match_result){.positions = result->positions,
                                .next = result->next,
                                .ref_notes = result->ref_notes,
                                .data_notes = result->data_notes};
    struct matching job = {
        .context = context,
        .isa = pk_context_isa(context),
        .policy = policy ? *policy : (pk_match_policy){0},
        .lists[REF] = {.keys = ref, .partners = result->positions, .notes = result->ref_notes},
        .lists[DATA] = {.keys = data, .partners = result->next, .notes = result->data_notes},
    };
    return run(&job, result);
}

pk_status pk_match_with(pk_context *context, const pk_string *ref, size_t ref_count,
                        const pk_string *data, size_t data_count, const pk_match_policy *policy,
                        pk_match_result *result) {
    return pk_match_keys(context, &(pk_keys){.count = ref_count, .entries = ref},
                         &(pk_keys){.count = data_count, .entries = data}, policy, result);
}

pk_status pk_match(pk_context *context, const pk_string *ref, const pk_string *data, size_t n,
                   uint32_t *positions) {
    const pk_match_policy pair_in_order = {.duplicates = PK_DUPLICATES_PAIR};
    pk_match_result result = {.positions = positions};
    return pk_match_with(context, ref, n, data, n, &pair_in_order, &result);
}
