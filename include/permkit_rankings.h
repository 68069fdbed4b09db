/* Rankings with scores and ties. The rules at the top of permkit.h hold here too. */
#ifndef PERMKIT_RANKINGS_H
#define PERMKIT_RANKINGS_H

#include "permkit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Rankings -------------------------------------------------------------------------------
 *
 * A column gives each of n items a number, and so ranks them: the least comes first, and equal
 * numbers tie. Numbers are compared exactly, and only within their column. -0.0 equals 0.0, the
 * infinities are numbers, and NaN is missing. If another thread changes the numbers during a call,
 * the results are unspecified, but no other harm is done. */

typedef enum pk_number_type {
    PK_NUMBER_DOUBLE = 0,
    PK_NUMBER_INT64 = 1,
    PK_NUMBER_UINT64 = 2
} pk_number_type;

/* With only `values` set, this is a plain array of doubles. */
typedef struct pk_column {
    const void *values; /* the first number, at any alignment */
    pk_number_type type;
    bool descending;        /* the greatest comes first */
    ptrdiff_t stride;       /* bytes from each number to the next; 0 means 8 */
    const uint8_t *missing; /* NULL, or n bytes in a row: not 0 where the number is missing */
} pk_column;

/* Sorts the items: order[k] is the item in place k. Tied items keep their input order, in either
 * direction. So do those with a missing number, which come last.
 * Cost: O(n) time, under 24 n bytes. */
PK_API pk_status pk_argsort(pk_context *context, const pk_column *column, size_t n,
                            uint32_t *order);

/* Which rank tied items share. Each example ranks 10 20 20 30. */
typedef enum pk_ties {
    PK_TIES_MEAN = 0,     /* 1 2.5 2.5 4 */
    PK_TIES_LEAST = 1,    /* 1 2 2 4 */
    PK_TIES_GREATEST = 2, /* 1 3 3 4 */
    PK_TIES_DENSE = 3     /* 1 2 2 3 */
} pk_ties;

/* Sets ranks[i] to the rank of item i, or to NaN if its number is missing. Unlike positions, these
 * ranks count from 1, as everywhere in statistics.
 * Cost: O(n) time, under 32 n bytes. */
PK_API pk_status pk_rank_column(pk_context *context, const pk_column *column, size_t n,
                                pk_ties ties, double *ranks);

/* A correlation leaves out each item whose number is missing in either column. It runs from 1 for
 * the same order to -1 for the reverse. It and its p-value are NaN if the remaining items all tie
 * in either column. P-values are two-sided, and keep their relative accuracy down to 1e-300. */

typedef struct pk_kendall {
    uint64_t items; /* with a number in both columns */
    /* Pairs of those items, counted exactly. A tied pair is neither concordant nor discordant. */
    uint64_t concordant, discordant;
    uint64_t tied_in_x, tied_in_y, tied_in_both; /* the first two include the third */
    double tau, p_value;
} pk_kendall;

/* Kendall's tau-b. The p-value is exact if nothing ties, and either there are at most 33 items or
 * at most one pair is discordant, or concordant. Otherwise it is from the normal distribution, with
 * the variance corrected for ties.
 * Cost: O(n log n) time, under 40 n bytes. */
PK_API pk_status pk_kendall_tau(pk_context *context, const pk_column *x, const pk_column *y,
                                size_t n, pk_kendall *kendall);

typedef struct pk_spearman {
    uint64_t items; /* with a number in both columns */
    double rho, p_value;
} pk_spearman;

/* Spearman's rho: the correlation of the mean ranks. The p-value is from Student's t with items - 2
 * degrees of freedom, and so NaN for 2 items.
 * Cost: O(n) time, under 40 n bytes. */
PK_API pk_status pk_spearman_rho(pk_context *context, const pk_column *x, const pk_column *y,
                                 size_t n, pk_spearman *spearman);

typedef enum pk_correlation {
    PK_CORRELATION_KENDALL = 0,
    PK_CORRELATION_SPEARMAN = 1
} pk_correlation;

/* Correlates every two of `column_count` columns, each of n items. Entry [i * column_count + j] of
 * the outputs is what the functions above give for columns i and j. `p_values` may be NULL.
 * Cost: a sort for each column, and the rest of a correlation for each pair; up to 17 n bytes for
 * each column, and 45 n for each thread. Errors: PK_INVALID_ARGUMENT, with an index into `columns`.
 */
PK_API pk_status pk_correlation_matrix(pk_context *context, const pk_column *columns,
                                       size_t column_count, size_t n, pk_correlation method,
                                       double *coefficients, double *p_values);

/* The extrapolated rank-biased overlap of two lists: 1 if they agree, 0 if they share no item, and
 * NaN if either is empty. A list holds the items that have a number in its column, so the lists may
 * differ in their items and lengths. Each place weighs `persistence` times as much as the one
 * before; 0.9 is usual. Ties count as in variant a of Corsi and Urbano (SIGIR 2024).
 * Cost: O(n) time, under 40 n bytes.
 * Errors: PK_INVALID_ARGUMENT unless 0 < persistence < 1. */
PK_API pk_status pk_rank_biased_overlap(pk_context *context, const pk_column *x, const pk_column *y,
                                        size_t n, double persistence, double *overlap);

#ifdef __cplusplus
}
#endif

#endif
