/* One pass through memory deals the keys into parts, each a range of keys, which the threads then
 * sort in their caches. Real numbers crowd into a few exponents, so the parts are not of equal
 * width: the keys' range is cut into many bins, and a sample says which bins to join. */
#include "rankings/long_sort.h"

#include "rankings/loops.h"

enum {
    BIN_BITS = 16,
    BINS = 1 << BIN_BITS,
    WIDEST_PART = BINS / 64, /* in bins; it bounds the recursion, whatever the sample shows */
    SAMPLES = 1 << 14,
    SAMPLES_PER_PART = 32,
    /* Any two neighbours hold more than that many samples, unless one starts at a fixed cut. */
    MOST_PARTS = 2 * SAMPLES / SAMPLES_PER_PART + BINS / WIDEST_PART,
    LARGEST_TASK = 1 << 18, /* a larger part is dealt again */
};

/* What is known of one range of a loop over the keys. */
struct block {
    struct key_range range;
    uint32_t next[MOST_PARTS]; /* how many of its keys each part gets; later, where they go */
};

struct deal {
    struct keyed_items from, to;
    size_t n, block_count, part_count;
    uint64_t base;
    uint32_t shift;
    size_t largest_task;
    uint32_t starts[MOST_PARTS + 1];
    uint16_t part_of_bin[BINS];
    struct block blocks[];
};

static void measure_block(void *shared, size_t begin, size_t end) {
    struct deal *deal = shared;
    deal->blocks[begin / PK_RANGE_SIZE].range = pk_key_range(deal->from.keys + begin, end - begin);
}

static void choose_bins(struct deal *deal) {
    struct key_range all = deal->blocks[0].range;
    for (size_t b = 1; b < deal->block_count; b++) {
        struct key_range range = deal->blocks[b].range;
        all.least = range.least < all.least ? range.least : all.least;
        all.greatest = range.greatest > all.greatest ? range.greatest : all.greatest;
    }
    deal->base = all.least;
    deal->shift = bit_width((all.greatest - all.least) >> BIN_BITS);
}

/* The table first counts each bin's samples. */
static void choose_parts(struct deal *deal) {
    uint16_t *table = deal->part_of_bin;
    for (uint64_t i = 0; i < SAMPLES; i++)
        table[(deal->from.keys[i * deal->n / SAMPLES] - deal->base) >> deal->shift]++;
    size_t samples_in_part = 0;
    for (size_t bin = 0; bin < BINS; bin++) {
        size_t samples = table[bin];
        if (bin % WIDEST_PART == 0 || samples_in_part + samples > SAMPLES_PER_PART) {
            deal->part_count++;
            samples_in_part = 0;
        }
        samples_in_part += samples;
        table[bin] = (uint16_t)(deal->part_count - 1);
    }
}

static void count_block(void *shared, size_t begin, size_t end) {
    struct deal *deal = shared;
    uint32_t *counts = deal->blocks[begin / PK_RANGE_SIZE].next;
    const uint64_t *keys = deal->from.keys;
    uint64_t base = deal->base;
    uint32_t shift = deal->shift;
    for (size_t k = begin; k < end; k++)
        counts[deal->part_of_bin[(keys[k] - base) >> shift]]++;
}

/* A part takes its keys block by block, which keeps the sort stable. */
static pk_status place_parts(const pk_context *context, struct deal *deal) {
    uint32_t place = 0;
    for (size_t part = 0; part < deal->part_count && !pk_is_cancelled(context, 0); part++) {
        for (size_t b = 0; b < deal->block_count; b++) {
            uint32_t count = deal->blocks[b].next[part];
            deal->blocks[b].next[part] = place;
            place += count;
        }
        deal->starts[part + 1] = place;
    }
    return pk_cancel_status(context);
}

static void deal_block(void *shared, size_t begin, size_t end) {
    struct deal *deal = shared;
    uint32_t *next = deal->blocks[begin / PK_RANGE_SIZE].next;
    struct keyed_items from = deal->from;
    struct keyed_items to = deal->to;
    uint64_t base = deal->base;
    uint32_t shift = deal->shift;
    for (size_t k = begin; k < end; k++) {
        uint64_t key = from.keys[k];
        size_t place = next[deal->part_of_bin[(key - base) >> shift]]++;
        to.keys[place] = key;
        to.items[place] = from.items[k];
    }
}

static pk_status deal_parts(const pk_context *context, struct deal *deal) {
    if (pk_for_ranges(context, deal->n, measure_block, deal) != PK_OK)
        return PK_CANCELLED;
    choose_bins(deal);
    choose_parts(deal);
    if (pk_for_ranges(context, deal->n, count_block, deal) != PK_OK ||
        place_parts(context, deal) != PK_OK)
        return PK_CANCELLED;
    return pk_for_ranges(context, deal->n, deal_block, deal);
}

static size_t part_size(const struct deal *deal, size_t part) {
    return deal->starts[part + 1] - deal->starts[part];
}

/* `from` is free by now. Each worker reuses one stretch of it, which so stays in its cache. */
static void sort_small_part(void *shared, size_t part, uint32_t worker) {
    const struct deal *deal = shared;
    if (part_size(deal, part) <= LARGEST_TASK)
        pk_sort_keys(keyed_items_from(deal->to, deal->starts[part]),
                     keyed_items_from(deal->from, worker * deal->largest_task),
                     part_size(deal, part));
}

static pk_status sort_small_parts(const pk_context *context, struct deal *deal) {
    deal->largest_task = 1;
    for (size_t part = 0; part < deal->part_count; part++)
        if (part_size(deal, part) <= LARGEST_TASK)
            deal->largest_task = max_size(deal->largest_task, part_size(deal, part));
    size_t threads = min_size(pk_context_threads(context), deal->n / deal->largest_task);
    return pk_for_tasks(context, (uint32_t)threads, deal->part_count, sort_small_part, deal);
}

/* Keys that are looked over, and perhaps copied. */
struct survey {
    struct keyed_items from, to;
    atomic_bool is_unsorted;
};

static void look_for_descent(void *shared, size_t begin, size_t end) {
    struct survey *survey = shared;
    size_t first = begin > 0 ? begin - 1 : 0;
    if (!pk_keys_are_sorted(survey->from.keys + first, end - first))
        survey->is_unsorted = true;
}

static void copy_range(void *shared, size_t begin, size_t end) {
    const struct survey *survey = shared;
    copy_keyed_items(keyed_items_from(survey->to, begin), keyed_items_from(survey->from, begin),
                     end - begin);
}

/* Most large parts are one key many times, and so sorted. Any other is copied out, and sorted back.
 */
static pk_status sort_large_part(pk_context *context, struct survey *part, size_t n) {
    pk_status status = pk_for_ranges(context, n, look_for_descent, part);
    if (status != PK_OK || !part->is_unsorted)
        return status;
    status = pk_for_ranges(context, n, copy_range, part);
    return status == PK_OK ? pk_sort_long(context, part->to, part->from, n) : status;
}

static pk_status sort_parts(pk_context *context, struct deal *deal) {
    pk_status status = sort_small_parts(context, deal);
    for (size_t i = 0; i < deal->part_count && status == PK_OK; i++) {
        struct survey part = {keyed_items_from(deal->to, deal->starts[i]), deal->from, false};
        if (part_size(deal, i) > LARGEST_TASK)
            status = sort_large_part(context, &part, part_size(deal, i));
    }
    return status;
}

pk_status pk_sort_long(pk_context *context, struct keyed_items from, struct keyed_items to,
                       size_t n) {
    struct survey survey = {from, to, false};
    if (pk_for_ranges(context, n, look_for_descent, &survey) != PK_OK)
        return PK_CANCELLED;
    if (!survey.is_unsorted)
        return pk_for_ranges(context, n, copy_range, &survey);
    size_t block_count = divide_up(n, PK_RANGE_SIZE);
    struct deal *deal = pk_allocate(context, 1, sizeof *deal + block_count * sizeof *deal->blocks);
    if (!deal)
        return PK_NO_MEMORY;
    deal->from = from;
    deal->to = to;
    deal->n = n;
    deal->block_count = block_count;
    pk_status status = deal_parts(context, deal);
    if (status == PK_OK)
        status = sort_parts(context, deal);
    pk_release(context, deal);
    return status;
}
