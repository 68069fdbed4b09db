/* Entry i of a code takes the free slot of rank code[i]. If that is slot p, then
 *
 *   for a Lehmer code        perm[i] = p,
 *   for an inversion table   perm[p] = i,
 *   and in the other code    other[p] = i + code[i] - p,
 *
 * the last because p - code[i] of the i earlier entries took a slot below p, so the rest took one
 * above it.
 *
 * The second half of a code is itself a code, over the slots that the first half leaves free. It is
 * decoded at the same time in a row of its own, and its slots are translated afterwards. */
#include "codes/decode.h"

#include "base/context.h"
#include "base/ranges.h"
#include "codes/halves.h"
#include "codes/slots.h"
#include "support/bits.h"

enum result { SLOT_BY_ENTRY, ENTRY_BY_SLOT, OTHER_CODE };

/* More results than this lie so far from the core that the tree prefetches them as it goes. */
enum { MOST_CACHED_RESULTS = 1 << 18 };

struct half {
    size_t begin, end;
    struct slot_tree tree;
    uint32_t *out;      /* where results by slot go */
    size_t first_fault; /* PK_NONE if every entry fits */
};

struct decoding {
    pk_context *context;
    const uint32_t *code;
    size_t n;
    enum result result;
    uint32_t *out;
    struct half halves[2];
    uint32_t *spare;       /* one entry for each slot that the first half leaves free */
    uint32_t *free_before; /* for each range of slots, how many such slots lie before it */
};

static void store_by_slot(const struct decoding *job, const struct half *half, size_t begin,
                          const uint32_t *slots, size_t count) {
    const uint32_t *code = job->code + begin;
    uint32_t *out = half->out;
    bool other_code = job->result == OTHER_CODE;
    for (size_t k = 0; k < count; k++) {
        if (k + SCATTER_LOOKAHEAD < count)
            __builtin_prefetch(&out[slots[k + SCATTER_LOOKAHEAD]], 1);
        out[slots[k]] = (uint32_t)(begin + k) + (other_code ? code[k] - slots[k] : 0);
    }
}

static void decode_half(void *shared, size_t index, uint32_t worker) {
    struct decoding *job = shared;
    struct half *half = &job->halves[index];
    uint32_t batch[SLOT_BATCH]; /* a copy, which no other thread can change once it is checked */
    if (job->result != SLOT_BY_ENTRY && job->n > MOST_CACHED_RESULTS)
        half->tree.by_position = half->out;
    for (size_t at = half->begin; at < half->end; at += SLOT_BATCH) {
        size_t count = min_size(SLOT_BATCH, half->end - at);
        memcpy(batch, job->code + at, count * sizeof *batch);
        size_t fitting = half->tree.kernel->count_fitting(batch, count, job->n - at);
        if (fitting < count)
            half->first_fault = at + fitting;
        if (fitting < count || pk_is_cancelled(job->context, worker))
            return;
        half->tree.kernel->take_ranks(&half->tree, batch, count);
        if (job->result == SLOT_BY_ENTRY)
            memcpy(job->out + at, batch, count * sizeof *batch);
        else
            store_by_slot(job, half, at, batch, count);
        if (worker == 0)
            pk_report_progress(job->context, at + count - half->begin, half->end - half->begin);
    }
}

/* The slots of one leaf that the first half left free. */
static uint64_t left_free(const struct decoding *job, size_t first_slot) {
    uint64_t leaf = job->halves[0].tree.leaves[first_slot / LEAF_SLOTS];
    size_t within_row = job->n - first_slot;
    return within_row < LEAF_SLOTS ? leaf & low_ones((uint32_t)within_row) : leaf;
}

static void count_free_before_ranges(struct decoding *job) {
    uint32_t total = 0;
    for (size_t slot = 0; slot < job->n; slot += LEAF_SLOTS) {
        if (slot % PK_RANGE_SIZE == 0)
            job->free_before[slot / PK_RANGE_SIZE] = total;
        total += count_ones(left_free(job, slot));
    }
}

/* Pairs each slot of the whole row that was left free with its number in the second half's row. */
static void join_range(void *shared, size_t begin, size_t end) {
    const struct decoding *job = shared;
    uint32_t *out = job->out;
    uint32_t *spare = job->spare;
    enum result result = job->result;
    uint32_t number = job->free_before[begin / PK_RANGE_SIZE];
    for (size_t first = begin; first < end; first += LEAF_SLOTS) {
        for (uint64_t bits = left_free(job, first); bits; bits &= bits - 1, number++) {
            uint32_t slot = (uint32_t)first + lowest_one(bits);
            if (result == SLOT_BY_ENTRY)
                spare[number] = slot;
            else
                out[slot] = spare[number] - (result == OTHER_CODE ? slot - number : 0);
        }
    }
}

static void translate_range(void *shared, size_t begin, size_t end) {
    const struct decoding *job = shared;
    uint32_t *slots = job->out + job->halves[1].begin;
    size_t size = job->n - job->halves[1].begin;
    for (size_t i = begin; i < end; i++) {
        if (i + SCATTER_LOOKAHEAD < end)
            __builtin_prefetch(&job->spare[slots[i + SCATTER_LOOKAHEAD]]);
        slots[i] = job->spare[read_index(&slots[i], size)];
    }
}

static pk_status join_halves(struct decoding *job) {
    count_free_before_ranges(job);
    pk_status status = pk_for_ranges(job->context, job->n, join_range, job);
    if (status != PK_OK || job->result != SLOT_BY_ENTRY)
        return status;
    return pk_for_ranges(job->context, job->n - job->halves[1].begin, translate_range, job);
}

static bool prepare_second_half(struct decoding *job) {
    struct half *second = &job->halves[1];
    size_t size = second->end - second->begin;
    job->free_before =
        pk_allocate(job->context, divide_up(job->n, PK_RANGE_SIZE), sizeof(uint32_t));
    job->spare = second->out = pk_allocate(job->context, size, sizeof *job->spare);
    return job->free_before && job->spare && pk_slot_tree_init(job->context, &second->tree, size);
}

static pk_status run(struct decoding *job) {
    bool is_split = job->halves[1].begin < job->n;
    if (!pk_slot_tree_init(job->context, &job->halves[0].tree, job->n) ||
        (is_split && !prepare_second_half(job)))
        return PK_NO_MEMORY;
    if (pk_for_tasks(job->context, is_split ? 2 : 1, 2, decode_half, job) != PK_OK)
        return PK_CANCELLED;
    size_t fault = min_size(job->halves[0].first_fault, job->halves[1].first_fault);
    if (fault != PK_NONE)
        return pk_fail_at(job->context, PK_OUT_OF_RANGE, fault);
    return is_split ? join_halves(job) : PK_OK;
}

static pk_status decode(pk_context *context, const uint32_t *code, size_t n, enum result result,
                        uint32_t *out) {
    /* Halves need a spare array and more loops, which cost little only if pages and threads are
     * kept. */
    size_t least_half = pk_context_pool(context) ? 1 << 16 : 1 << 18;
    size_t middle = pk_first_half(context, n, least_half);
    struct decoding job = {
        .context = context,
        .code = code,
        .n = n,
        .result = result,
        .out = out,
        .halves = {{.end = middle, .out = out, .first_fault = PK_NONE},
                   {.begin = middle, .end = n, .first_fault = PK_NONE}},
    };
    pk_status status = run(&job);
    pk_slot_tree_free(context, &job.halves[0].tree);
    pk_slot_tree_free(context, &job.halves[1].tree);
    pk_release(context, job.spare);
    pk_release(context, job.free_before);
    return status;
}

pk_status pk_decode_lehmer(pk_context *context, const uint32_t *lehmer, size_t n, uint32_t *perm) {
    return decode(context, lehmer, n, SLOT_BY_ENTRY, perm);
}

pk_status pk_decode_table(pk_context *context, const uint32_t *table, size_t n, uint32_t *perm) {
    return decode(context, table, n, ENTRY_BY_SLOT, perm);
}

pk_status pk_decode_to_other_code(pk_context *context, const uint32_t *code, size_t n,
                                  uint32_t *other) {
    return decode(context, code, n, OTHER_CODE, other);
}
