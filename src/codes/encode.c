/* Position i takes slot perm[i]. The free slots below it are the smaller values still to come, so
 * its rank is lehmer[i]; and table[perm[i]] = i + lehmer[i] - perm[i], as in decode.c.
 *
 * The second half runs at the same time, backwards from the end, in a tree of its own. There the
 * *taken* slots below a value are the smaller values to its right. */
#include "codes/encode.h"

#include "base/context.h"
#include "base/ranges.h"
#include "codes/halves.h"
#include "codes/slots.h"
#include "perm/distinct.h"
#include "support/bits.h"

enum result { LEHMER_CODE, INVERSION_TABLE, SUM_ONLY };

struct half {
    size_t size;
    struct slot_tree tree;
    uint64_t sum;
};

struct encoding {
    pk_context *context;
    const uint32_t *perm;
    size_t n;
    enum result result;
    uint32_t *out;
    struct half halves[2];
};

static bool all_below(const uint32_t *values, size_t count, uint32_t bound) {
    uint32_t too_large = 0;
    for (size_t k = 0; k < count; k++)
        too_large |= values[k] >= bound;
    return !too_large;
}

static void encode_backwards(const struct slot_tree *tree, const uint32_t *values, size_t count,
                             uint32_t *lehmer) {
    uint32_t reversed[SLOT_BATCH];
    uint32_t ranks[SLOT_BATCH];
    for (size_t k = 0; k < count; k++)
        reversed[k] = values[count - 1 - k];
    tree->kernel->take_positions(tree, reversed, count, ranks);
    for (size_t k = 0; k < count; k++)
        lehmer[k] = values[k] - ranks[count - 1 - k];
}

/* The stores are atomic since a repeated value has two threads write one entry. */
static void store_by_value(const struct encoding *job, size_t begin, const uint32_t *values,
                           const uint32_t *lehmer, size_t count) {
    uint32_t *table = job->out;
    for (size_t k = 0; k < count; k++) {
        if (k + SCATTER_LOOKAHEAD < count)
            __builtin_prefetch(&table[values[k + SCATTER_LOOKAHEAD]], 1);
        uint32_t entry = (uint32_t)(begin + k) + lehmer[k] - values[k];
        __atomic_store_n(&table[values[k]], entry, __ATOMIC_RELAXED);
    }
}

static uint64_t sum_of(const uint32_t *values, size_t count) {
    uint64_t sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += values[k];
    return sum;
}

/* Stops at a value out of range, which leaves slots free for took_every_slot() to find. */
static void encode_half(void *shared, size_t index, uint32_t worker) {
    struct encoding *job = shared;
    struct half *half = &job->halves[index];
    uint32_t values[SLOT_BATCH]; /* a copy, which no other thread can change once it is checked */
    uint32_t batch[SLOT_BATCH];
    for (size_t done = 0; done < half->size; done += SLOT_BATCH) {
        size_t count = min_size(SLOT_BATCH, half->size - done);
        size_t at = index == 0 ? done : job->n - done - count;
        memcpy(values, job->perm + at, count * sizeof *values);
        if (!all_below(values, count, (uint32_t)job->n) || pk_is_cancelled(job->context, worker))
            return;
        uint32_t *lehmer = job->result == LEHMER_CODE ? job->out + at : batch;
        if (index == 0)
            half->tree.kernel->take_positions(&half->tree, values, count, lehmer);
        else
            encode_backwards(&half->tree, values, count, lehmer);
        if (job->result == INVERSION_TABLE)
            store_by_value(job, at, values, lehmer, count);
        else if (job->result == SUM_ONLY)
            half->sum += sum_of(lehmer, count);
        if (worker == 0)
            pk_report_progress(job->context, done + count, half->size);
    }
}

/* n values take all n slots exactly when they are a permutation, so validation is free. */
static bool took_every_slot(const struct encoding *job) {
    const uint64_t *first = job->halves[0].tree.leaves;
    const uint64_t *second = job->halves[1].size > 0 ? job->halves[1].tree.leaves : first;
    size_t whole = job->n / LEAF_SLOTS;
    uint32_t rest = (uint32_t)(job->n % LEAF_SLOTS);
    uint64_t untaken = rest > 0 ? first[whole] & second[whole] & low_ones(rest) : 0;
    for (size_t leaf = 0; leaf < whole; leaf++)
        untaken |= first[leaf] & second[leaf];
    return untaken == 0;
}

static pk_status run(struct encoding *job) {
    uint32_t halves = job->halves[1].size > 0 ? 2 : 1;
    for (uint32_t i = 0; i < halves; i++)
        if (!pk_slot_tree_init(job->context, &job->halves[i].tree, job->n))
            return PK_NO_MEMORY;
    if (pk_for_tasks(job->context, halves, halves, encode_half, job) != PK_OK)
        return PK_CANCELLED;
    return took_every_slot(job) ? PK_OK : pk_name_fault(job->context, job->perm, job->n);
}

static pk_status encode(struct encoding *job) {
    enum { LEAST_HALF = 1 << 17 };
    job->halves[0].size = pk_first_half(job->context, job->n, LEAST_HALF);
    job->halves[1].size = job->n - job->halves[0].size;
    pk_status status = run(job);
    pk_slot_tree_free(job->context, &job->halves[0].tree);
    pk_slot_tree_free(job->context, &job->halves[1].tree);
    return status;
}

pk_status pk_encode_lehmer(pk_context *context, const uint32_t *perm, size_t n, uint32_t *lehmer) {
    return encode(&(struct encoding){
        .context = context, .perm = perm, .n = n, .result = LEHMER_CODE, .out = lehmer});
}

pk_status pk_encode_table(pk_context *context, const uint32_t *perm, size_t n, uint32_t *table) {
    return encode(&(struct encoding){
        .context = context, .perm = perm, .n = n, .result = INVERSION_TABLE, .out = table});
}

pk_status pk_encode_sum(pk_context *context, const uint32_t *perm, size_t n, uint64_t *inversions) {
    struct encoding job = {.context = context, .perm = perm, .n = n, .result = SUM_ONLY};
    pk_status status = encode(&job);
    *inversions = job.halves[0].sum + job.halves[1].sum;
    return status;
}
