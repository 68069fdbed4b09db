/* Loops over a column. A long column is shared among the threads. A short one is a single thread's
 * work, which lets a matrix give each thread columns of its own. */
#ifndef RANKINGS_LOOPS_H
#define RANKINGS_LOOPS_H

#include "base/context.h"
#include "base/ranges.h"
#include "support/wide.h"

#include <stdatomic.h>

/* All the work on a column this long takes a few milliseconds. It starts no loop on threads, and
 * so may run inside a task. */
enum { LONGEST_SHORT_COLUMN = 1 << 17 };

static inline bool is_short_column(size_t n) {
    return n <= LONGEST_SHORT_COLUMN;
}

/* Calls `body` on ranges that cover 0..n-1. Returns PK_OK or PK_CANCELLED. */
static inline pk_status for_column(const pk_context *context, size_t n, pk_range_fn *body,
                                   void *shared) {
    if (!is_short_column(n))
        return pk_for_ranges(context, n, body, shared);
    if (n > 0)
        body(shared, 0, n);
    return PK_OK;
}

/* How many threads should share this many sorts, or correlations, of columns of n items. */
uint32_t pk_threads_for_columns(const pk_context *context, size_t count, size_t n);

/* A task on short columns gets no context, and so must not allocate, and cannot fail. */
typedef pk_status column_task_fn(pk_context *context, void *shared, size_t index, uint32_t worker);

/* Runs tasks on columns of n items: side by side if they are short, and otherwise in turn. */
pk_status pk_for_columns(pk_context *context, uint32_t threads, size_t count, size_t n,
                         column_task_fn *task, void *shared);

/* How many entries ahead a scattered access is prefetched. */
enum { LOOKAHEAD = 32 };

/* Where a loop over a range stops prefetching: at once, if the whole column fits a near cache. */
static inline size_t prefetch_end(size_t begin, size_t end) {
    return end < PK_RANGE_SIZE ? begin : end - LOOKAHEAD;
}

/* A sum of 128 bits, to which ranges add at the same time. */
struct wide_sum {
    atomic_word low, high;
};

static inline void wide_sum_add(struct wide_sum *sum, struct wide term) {
    uint64_t low = wide_low(term);
    bool carries = atomic_fetch_add(&sum->low, low) + low < low;
    atomic_fetch_add(&sum->high, wide_high(term) + carries);
}

static inline struct wide wide_sum_total(const struct wide_sum *sum) {
    return wide_of_words(sum->high, sum->low);
}

#endif
