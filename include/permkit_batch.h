/* permkit: many small permutations. The rules at the top of permkit.h hold here too. */
#ifndef PERMKIT_BATCH_H
#define PERMKIT_BATCH_H

#include "permkit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Enumeration ---------------------------------------------------------------------------- */

/* Steps, in place, to the next permutation in lexicographic order. The last steps to the first, and
 * only then is `*was_last` true.
 * Cost: as pk_validate().
 * Errors: as pk_validate(). */
PK_API pk_status pk_next_permutation(pk_context *context, uint32_t *perm, size_t n, bool *was_last);

/* ---- Chosen statistics ---------------------------------------------------------------------- */

typedef enum pk_statistic {
    PK_STAT_INVERSIONS = 0, /* this and the next five are as in pk_stats */
    PK_STAT_SIGN = 1,
    PK_STAT_CYCLES = 2,
    PK_STAT_FIXED_POINTS = 3,
    PK_STAT_DESCENTS = 4,
    PK_STAT_LONGEST_INCREASING = 5,
    PK_STAT_LONGEST_DECREASING = 6,
    PK_STAT_MAJOR_INDEX = 7, /* the sum of i + 1, over the descents i */
    PK_STAT_EXCEDANCES = 8   /* positions i with perm[i] > i */
} pk_statistic;

/* Sets values[k] to the statistic wanted[k], for each k below `count`, and computes no other.
 * Cost: O(n log n) time for inversions, the sign and subsequences, otherwise O(n); up to 8 n bytes.
 * Errors: as pk_validate(). */
PK_API pk_status pk_measure(pk_context *context, const uint32_t *perm, size_t n,
                            const pk_statistic *wanted, size_t count, int64_t *values);

/* The lengths of the cycles, fixed points too, in descending order. `lengths` needs room for n.
 * Cost: O(n) time, 4.25 n bytes.
 * Errors: as pk_validate(). */
PK_API pk_status pk_cycle_type(pk_context *context, const uint32_t *perm, size_t n,
                               uint32_t *lengths, size_t *cycle_count);

/* ---- Batches --------------------------------------------------------------------------------
 *
 * One function turns any call on a permutation into a call on many. To invert `count` rows of n:
 *
 *   static pk_status invert_row(pk_context *context, size_t row, void *user) {
 *       const struct matrices *m = user;
 *       return pk_invert(context, m->perms + row * m->n, m->n, m->inverses + row * m->n);
 *   }
 *
 *   status = pk_for_rows(context, count, n, invert_row, &matrices, &failed_row); */

/* Does the work of one row, on any thread. It must give its calls the context that it is given, and
 * must not change or keep that. */
typedef pk_status pk_row_fn(pk_context *context, size_t row, void *user);

/* Calls `work` once for each row below `count`, in no fixed order, on the context's threads. `n`,
 * the items in a row, only decides how the rows are shared out. An allocator runs on the calling
 * thread alone, so a context that has one takes the rows in turn.
 * Cost: a few nanoseconds a row, and the working memory of one row on each thread.
 * Errors: the status of the first row that fails, whatever the threads. pk_error_index() and its
 * companions describe that row's fault, and `*failed_row`, unless it is NULL, is that row; or
 * SIZE_MAX if no row failed. Later rows may or may not have been done. */
PK_API pk_status pk_for_rows(pk_context *context, size_t count, size_t n, pk_row_fn *work,
                             void *user, size_t *failed_row);

#ifdef __cplusplus
}
#endif

#endif
