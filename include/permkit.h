/* permkit: fast, checked permutations.
 *
 * This header is the whole API and its reference. These rules hold for every function:
 *
 *   Values     A permutation of n items is an array that holds each of 0..n-1 once. Positions,
 *              values and code entries all count from 0. n may be 0, and at most PK_MAX_ITEMS.
 *              Where size_t has 32 bits, more than 134,217,727 items are PK_TOO_LARGE.
 *   Arguments  The context comes first, then the inputs with their length, then settings, then the
 *              outputs, which the caller owns. A pointer to no elements may be NULL.
 *   Aliasing   Where a function says "may overlap", an output can share memory with an input, at
 *              the cost of a temporary copy. No other output may.
 *   Errors     Every input is checked. Beside the errors it lists, any function can return
 *              PK_INVALID_ARGUMENT, PK_TOO_LARGE, PK_NO_MEMORY or PK_CANCELLED. After an error the
 *              inputs are unchanged, the outputs are unspecified, and pk_error_index() names the
 *              first entry at fault.
 *   Threads    Results never depend on the thread count or the instruction set. Calls may run
 *              concurrently if each has a context of its own, or NULL. No thread outlives its
 *              call, so the library works after fork(). If another thread writes to an array of
 *              numbers during a call, the result and the status are unspecified, but the call
 *              ends, and stays within its arrays.
 *   Few items  Up to 64 items, the functions on permutations allocate nothing and make no system
 *              call, apart from pk_apply() and pk_apply_in_place().
 *
 * The library never prints or exits. The only files it opens are those in which Linux states the
 * process's CPU quota, once, and only if it needs the default number of threads.
 */
#ifndef PERMKIT_H
#define PERMKIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* PK_BUILDING_DLL is for permkit's own build. Its users define nothing, however they link. */
#if defined(_WIN32) && defined(PK_BUILDING_DLL)
#define PK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define PK_API __attribute__((visibility("default")))
#else
#define PK_API
#endif

/* ---- Basics --------------------------------------------------------------------------------- */

#define PK_VERSION "1.2.0"

/* The most items in any array. */
#define PK_MAX_ITEMS UINT32_C(4294967294)

/* In place of a position: there is none. */
#define PK_NONE UINT32_C(4294967295)

typedef enum pk_status {
    PK_OK = 0,
    PK_INVALID_ARGUMENT = 1, /* a NULL array with a length, or an unknown setting */
    PK_TOO_LARGE = 2,        /* more items than the function takes */
    PK_NO_MEMORY = 3,
    PK_OUT_OF_RANGE = 4,  /* a value, code entry or rank is above its bound */
    PK_REPEATED = 5,      /* a value or key stands twice */
    PK_MISSING = 6,       /* a key of the reference has no row in the data */
    PK_EXTRA = 7,         /* a row of the data has no key in the reference */
    PK_TOO_FEW_WORDS = 8, /* a long number does not fit the words given for it */
    PK_CANCELLED = 9,     /* the context's pk_cancel_fn stopped the call */
    PK_NEEDS_GMP = 10     /* a rank is too large for a minimal build; see "Ranks and orders" */
} pk_status;

/* Any bytes, NUL included. The library never keeps or changes them. */
typedef struct pk_string {
    const char *data;
    size_t size;
} pk_string;

/* The version of the library in use, in the form of PK_VERSION. */
PK_API const char *pk_version(void);

/* A short English phrase for a status. Never NULL. */
PK_API const char *pk_status_text(pk_status status);

/* ---- Context -------------------------------------------------------------------------------- */

/* Settings, and the detail of the last error. Every function takes NULL for the defaults: all
 * available cores, the best instruction set, the system's memory, no progress, no error detail. */
typedef struct pk_context pk_context;

typedef enum pk_isa { PK_ISA_PORTABLE = 0, PK_ISA_AVX2 = 1, PK_ISA_AVX512 = 2 } pk_isa;

/* Working memory. `allocate` returns a block aligned as malloc's, or NULL; `release` is never given
 * NULL. Both run on the calling thread, and each block is released before its call returns. */
typedef struct pk_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} pk_allocator;

/* Hears now and then, on the calling thread, that `done` of `total` steps of the current stage of
 * a call are behind it. It must not use the context. */
typedef void pk_progress_fn(void *user, uint64_t done, uint64_t total);

/* Returns true to stop the current call, which then frees its memory and returns PK_CANCELLED
 * within about 0.1 s. Long calls ask it on the calling thread, as often as every few microseconds,
 * so it should be quick; short calls may never ask. It must not use the context.
 *
 * Three steps cannot be interrupted: one operation of GMP's (see "Ranks and orders"), clearing a
 * block from a pk_allocator, and the last copy of a result to an output that overlaps an input. */
typedef bool pk_cancel_fn(void *user);

/* A context with the defaults, or NULL without memory. */
PK_API pk_context *pk_context_new(void);

/* Frees a context. NULL is allowed here and in the setters, and does nothing. */
PK_API void pk_context_free(pk_context *context);

/* Uses at most `threads` threads, the caller's included; 0 means the cores available, or fewer
 * if the process's control group has a CPU quota. A call starts only the threads that its size
 * repays. Work whose thread cannot start is done on the caller's. */
PK_API void pk_context_set_threads(pk_context *context, uint32_t threads);

/* Uses no instruction set above `limit`. */
PK_API void pk_context_limit_isa(pk_context *context, pk_isa limit);

/* Takes working memory from a copy of `*allocator`; NULL restores the system's. */
PK_API void pk_context_set_allocator(pk_context *context, const pk_allocator *allocator);

/* Reports progress to `progress`; NULL stops that. */
PK_API void pk_context_set_progress(pk_context *context, pk_progress_fn *progress, void *user);

/* Lets `cancel` stop long calls; NULL lets them all run to their end. */
PK_API void pk_context_set_cancel(pk_context *context, pk_cancel_fn *cancel, void *user);

/* The number of threads that a call may use; at least 1. */
PK_API uint32_t pk_context_threads(const pk_context *context);

/* The instruction set in use: the best that both the processor and the limit allow. */
PK_API pk_isa pk_context_isa(const pk_context *context);

/* "portable", "avx2" or "avx512"; NULL for any other value. */
PK_API const char *pk_isa_name(pk_isa isa);

/* The index of the entry that made the last call fail, or PK_NONE if no single entry did. */
PK_API uint32_t pk_error_index(const pk_context *context);

/* Which array that entry is in, if the call took two: 0 for the first, 1 for the second. */
PK_API uint32_t pk_error_array(const pk_context *context);

/* After PK_REPEATED, the index at which that entry first stood; otherwise PK_NONE. */
PK_API uint32_t pk_error_first_index(const pk_context *context);

/* ---- Permutations --------------------------------------------------------------------------- */

/* Checks that `perm` is a permutation.
 * Cost: O(n) time, n/8 bytes.
 * Errors: PK_OUT_OF_RANGE for a value of n or more; PK_REPEATED. */
PK_API pk_status pk_validate(pk_context *context, const uint32_t *perm, size_t n);

/* ---- Algebra -------------------------------------------------------------------------------- */

/* The inverse: inverse[perm[i]] = i. Input and output may overlap.
 * Cost: O(n) time, no memory.
 * Errors: as pk_validate(). */
PK_API pk_status pk_invert(pk_context *context, const uint32_t *perm, size_t n, uint32_t *inverse);

/* First b, then a: product[i] = a[b[i]]. The output may overlap either input.
 * Cost: O(n) time, n/8 bytes.
 * Errors: as pk_validate(), for `a` and then for `b`. */
PK_API pk_status pk_compose(pk_context *context, const uint32_t *a, const uint32_t *b, size_t n,
                            uint32_t *product);

/* `perm` composed with itself `exponent` times: 0 gives the identity, and -1 the inverse. Input and
 * output may overlap.
 * Cost: O(n) time, whatever the exponent; 4.25 n bytes.
 * Errors: as pk_validate(). */
PK_API pk_status pk_power(pk_context *context, const uint32_t *perm, size_t n, int64_t exponent,
                          uint32_t *power);
PK_API pk_status pk_power_unsigned(pk_context *context, const uint32_t *perm, size_t n,
                                   uint64_t exponent, uint32_t *power);

/* A uniformly random permutation. A seed gives the same one on every machine and in every release.
 * The generator is xoshiro256++, which is not meant for cryptography.
 * Cost: O(n) time, no memory. */
PK_API pk_status pk_random(pk_context *context, size_t n, uint64_t seed, uint32_t *perm);

/* Reorders n items of `item_size` bytes, at any alignment: out[i] = items[perm[i]]. The output may
 * overlap `items`.
 *
 * Items move as plain bytes, as by memcpy(). So none may point into itself, and in C++ their type
 * must be trivially copyable. A std::string is not, and would be corrupted.
 *
 * Cost: time linear in the items' bytes; n/8 bytes.
 * Errors: as pk_validate(); PK_INVALID_ARGUMENT for an item size of 0. */
PK_API pk_status pk_apply(pk_context *context, const uint32_t *perm, const void *items, size_t n,
                          size_t item_size, void *out);

/* The same, without a second array, and also only for trivially copyable items. After PK_CANCELLED
 * the items are all there, in no particular order; after any other error they are unchanged.
 * Cost: time linear in the items' bytes; n/4 bytes and one item. */
PK_API pk_status pk_apply_in_place(pk_context *context, const uint32_t *perm, size_t n,
                                   size_t item_size, void *items);

/* ---- Cycles ---------------------------------------------------------------------------------
 *
 * The cycles stand one after another in `elements`, and cycle c ends before elements[ends[c]]. The
 * permutation takes each element to the next of its cycle, and the last to the first.
 *
 *   p         4 8 0 7 1 5 3 6 2
 *   elements  0 4 1 8 2  3 7 6  5
 *   ends      5 8 9 */

/* Lists every cycle, fixed points too, each from its least element and in the order of those. Both
 * arrays need room for n.
 * Cost: O(n) time, n/4 bytes.
 * Errors: as pk_validate(). */
PK_API pk_status pk_to_cycles(pk_context *context, const uint32_t *perm, size_t n,
                              uint32_t *elements, uint32_t *ends, size_t *cycle_count);

/* The permutation of n items with these disjoint cycles, which may come in any order, start at any
 * element, or be empty. An item in no cycle is fixed.
 * Cost: O(n + cycle_count) time, n/8 bytes.
 * Errors: PK_INVALID_ARGUMENT, with an index into `ends`, if they decrease; PK_OUT_OF_RANGE for an
 * element of n or more, and PK_REPEATED, with indexes into `elements`. */
PK_API pk_status pk_from_cycles(pk_context *context, const uint32_t *elements, const uint32_t *ends,
                                size_t cycle_count, size_t n, uint32_t *perm);

/* ---- Statistics and distances --------------------------------------------------------------- */

/* The number of pairs i < j with perm[i] > perm[j].
 * Cost: O(n log n) time, as for a code; under n bytes.
 * Errors: as pk_validate(). */
PK_API pk_status pk_count_inversions(pk_context *context, const uint32_t *perm, size_t n,
                                     uint64_t *inversions);

/* Finds a longest subsequence whose values increase: its length and, unless `positions` is NULL,
 * its positions in ascending order. `positions` needs room for n, and all of it is written to.
 * Cost: O(n log length) time, 4 n bytes.
 * Errors: as pk_validate(). */
PK_API pk_status pk_longest_increasing(pk_context *context, const uint32_t *perm, size_t n,
                                       uint32_t *positions, size_t *length);

typedef struct pk_stats {
    uint64_t inversions;
    int32_t sign;    /* 1 if the inversions are even, otherwise -1 */
    uint32_t cycles; /* fixed points included */
    uint32_t fixed_points;
    uint32_t descents; /* positions i with perm[i] > perm[i + 1] */
    uint32_t longest_increasing;
} pk_stats;

/* All the statistics at once. pk_order() gives the one that can outgrow a word.
 * Cost: O(n log n) time, 4 n bytes.
 * Errors: as pk_validate(). */
PK_API pk_status pk_describe(pk_context *context, const uint32_t *perm, size_t n, pk_stats *stats);

/* How far apart two orders of the same items are. Every count is exact. */
typedef struct pk_distances {
    uint64_t kendall_distance; /* pairs of items that stand the other way round */
    uint64_t footrule;         /* the sum of the distances between each item's two places */
    uint32_t fewest_moves; /* items to take out and put back, to turn one order into the other */
    uint32_t fewest_swaps; /* exchanges of any two items that do so */
    uint32_t in_place;     /* items that have the same place in both */
    /* From 1 for the same order to -1 for the reverse; NaN for fewer than 2 items. */
    double kendall_tau, spearman_rho;
} pk_distances;

/* Compares two orders of the items 0..n-1: a[k] and b[k] are the items in place k. A NULL `b` means
 * 0..n-1 in that order. Exchanging `a` and `b` changes nothing.
 * Cost: O(n log n) time; 8.125 n bytes, or 4 n without `b`.
 * Errors: as pk_validate(), for `a` and then for `b`. */
PK_API pk_status pk_compare_orders(pk_context *context, const uint32_t *a, const uint32_t *b,
                                   size_t n, pk_distances *distances);

/* ---- Codes ----------------------------------------------------------------------------------
 *
 * Two codes describe a permutation p by its inversions:
 *
 *   the Lehmer code,     by position:  lehmer[i] counts the values below p[i] to the right of i;
 *   the inversion table, by value:     table[v] counts the values above v to the left of v.
 *
 *   p       4 8 0 7 1 5 3 6 2
 *   lehmer  4 7 0 5 0 2 1 1 0
 *   table   2 3 6 4 0 2 2 1 0
 *
 * In both, entry i is at most n - 1 - i, and every such array is the code of one permutation. The
 * inversion table of p is the Lehmer code of p's inverse.
 *
 * For all six functions, input and output may overlap.
 * Cost: O(n log n) time, in three to seven steps an item; under 2.5 n bytes.
 * Errors: from a permutation, as pk_validate(); from a code, PK_OUT_OF_RANGE. */

PK_API pk_status pk_to_lehmer(pk_context *context, const uint32_t *perm, size_t n,
                              uint32_t *lehmer);
PK_API pk_status pk_from_lehmer(pk_context *context, const uint32_t *lehmer, size_t n,
                                uint32_t *perm);
PK_API pk_status pk_to_inversion_table(pk_context *context, const uint32_t *perm, size_t n,
                                       uint32_t *table);
PK_API pk_status pk_from_inversion_table(pk_context *context, const uint32_t *table, size_t n,
                                         uint32_t *perm);

/* One code to the other, in one pass. Read as the code it came in, the result describes the inverse
 * permutation: pk_inversion_table_to_lehmer() also gives the inversion table of the inverse. */
PK_API pk_status pk_inversion_table_to_lehmer(pk_context *context, const uint32_t *table, size_t n,
                                              uint32_t *lehmer);
PK_API pk_status pk_lehmer_to_inversion_table(pk_context *context, const uint32_t *lehmer, size_t n,
                                              uint32_t *table);

/* ---- Ranks and orders -----------------------------------------------------------------------
 *
 * These numbers are exact at any length. Each is an array of `words` 64-bit words, the least
 * significant first, padded with zeros. One that fits a uint64_t needs only that, with `words` 1;
 * GMP reads a longer one with mpz_import(z, words, -1, 8, 0, 0, array).
 *
 * A rank's arithmetic is GMP's, and that makes the one exception to the rules above: GMP takes its
 * own memory, and aborts if there is none, unless the program has called mp_set_memory_functions().
 * Nor can one of its multiplications or divisions be cancelled, so a rank takes longer to stop:
 * about 0.1 s at a million items, and a few seconds at ten million.
 *
 * A minimal build (PERMKIT_MINIMAL) has no GMP, and takes only ranks below 1000!. So it ranks every
 * permutation of up to 1,000 items, and a longer one that moves only its last 1,000. With more than
 * 1,000 items and a rank of 1000! or more, pk_to_rank() and pk_from_rank() return PK_NEEDS_GMP. No
 * other function does, and an order needs no GMP at any size. */

/* The most items in a permutation that is ranked. */
#define PK_MAX_RANK_ITEMS UINT32_C(10000000)

/* Enough words for the rank, or the order, of any permutation of n items; at least 1. */
PK_API size_t pk_rank_words(size_t n);
PK_API size_t pk_order_words(size_t n);

/* The place of `perm`, from 0, among the permutations of n items in lexicographic order. One word
 * is enough up to n = 20.
 * Cost: O(log n) multiplications of the rank's length; 6.5 n bytes, and GMP's.
 * Errors: as pk_validate(); PK_TOO_LARGE above PK_MAX_RANK_ITEMS; PK_TOO_FEW_WORDS; PK_NEEDS_GMP.
 */
PK_API pk_status pk_to_rank(pk_context *context, const uint32_t *perm, size_t n, size_t words,
                            uint64_t *rank);

/* The permutation of n items that has this rank.
 * Cost: O(log n) divisions of the rank's length; 6.5 n bytes, and GMP's O(log n) such numbers.
 * Errors: PK_OUT_OF_RANGE for a rank of n! or more; PK_TOO_LARGE above PK_MAX_RANK_ITEMS;
 * PK_NEEDS_GMP, which a minimal build may also give for a rank of n! or more. */
PK_API pk_status pk_from_rank(pk_context *context, const uint64_t *rank, size_t words, size_t n,
                              uint32_t *perm);

/* The least power above 0 that gives the identity: the least common multiple of the cycles'
 * lengths.
 * Cost: O(n log n) time at worst, 3n/8 bytes.
 * Errors: as pk_validate(); PK_TOO_FEW_WORDS. */
PK_API pk_status pk_order(pk_context *context, const uint32_t *perm, size_t n, size_t words,
                          uint64_t *order);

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

/* ---- Match ----------------------------------------------------------------------------------
 *
 * The reference, `ref`, lists keys in a wanted order; `data` lists the keys of some rows. Keys are
 * equal when their bytes are. */

/* Sets positions[i] to the row whose key is ref[i]. The k-th mention of a key gets the k-th row
 * with it, so `positions` is a permutation.
 * Cost: expected time linear in the keys' bytes, whatever the keys. 24 n bytes up to 786,432 keys a
 * list and 13 n beyond, which many repeats of few keys can raise to 24 n; up to 6 n more when keys
 * repeat or lack a partner; and about 1 MB for each thread, more beyond 10^7 keys.
 * Errors: PK_MISSING, with an index into `ref`. */
PK_API pk_status pk_match(pk_context *context, const pk_string *ref, const pk_string *data,
                          size_t n, uint32_t *positions);

/* What to do about a key that stands more than once in either list. */
typedef enum pk_duplicates {
    PK_DUPLICATES_ERROR = 0,
    PK_DUPLICATES_PAIR = 1,  /* k-th mention with k-th row; any surplus is missing or extra */
    PK_DUPLICATES_FIRST = 2, /* every mention gets the key's first row */
    PK_DUPLICATES_LAST = 3,  /* every mention gets the key's last row */
    PK_DUPLICATES_ALL = 4    /* every mention gets all the key's rows, chained through `next` */
} pk_duplicates;

/* All zeros is the strictest policy: the lists must hold the same keys, once each. */
typedef struct pk_match_policy {
    pk_duplicates duplicates;
    bool allow_missing;         /* a key without a row gets PK_NONE */
    bool allow_extra;           /* a row may go without a key of the reference */
    bool empty_matches_nothing; /* an empty key is always missing or extra, and never a repeat */
} pk_match_policy;

/* What became of a key or row, as bits; 0 means a first mention that found its partner. */
enum {
    PK_NOTE_UNMATCHED = 1,  /* missing, in the reference; extra, in the data */
    PK_NOTE_REPEATED = 2,   /* an earlier key of the same list is equal */
    PK_NOTE_PASSED_OVER = 4 /* FIRST or LAST chose another row with this key */
};

typedef struct pk_match_result {
    /* The caller points these at arrays. All but `positions` may be NULL. */
    uint32_t *positions; /* [ref_count]: the key's row (the first, under ALL), or PK_NONE */
    uint32_t *next;      /* [data_count]: the next row with the same key, or PK_NONE */
    uint8_t *ref_notes;  /* [ref_count]: PK_NOTE_ bits */
    uint8_t *data_notes; /* [data_count]: PK_NOTE_ bits */
    /* The call counts the notes of each kind. */
    size_t missing, extra, ref_repeats, data_repeats, passed_over;
} pk_match_result;

/* Matches two lists of any lengths under a policy (NULL for the strictest). The result is complete
 * even after the errors below, as under FIRST if the policy forbids repeats, so that a caller can
 * report every fault at once.
 * Cost: as pk_match(), for the mean of the two lengths.
 * Errors, in this order: PK_REPEATED, in `ref` and then in `data`; PK_MISSING, with an index into
 * `ref`; PK_EXTRA, with one into `data`. */
PK_API pk_status pk_match_with(pk_context *context, const pk_string *ref, size_t ref_count,
                               const pk_string *data, size_t data_count,
                               const pk_match_policy *policy, pk_match_result *result);

/* ---- Lists of keys --------------------------------------------------------------------------
 *
 * A pk_keys describes keys where they lie, so that no caller need build a pk_string for each. The
 * layouts with offsets and views are Apache Arrow's, in the machine's byte order. For a slice of an
 * Arrow array, point `entries` at the slice's first offset or view, and set `validity_offset`.
 *
 * Every offset is checked against its buffer. A key that leaves it, or that has a size but no
 * bytes, is PK_INVALID_ARGUMENT, with its index. */

typedef enum pk_keys_layout {
    PK_KEYS_STRINGS = 0,   /* `entries` is pk_string[count] */
    PK_KEYS_OFFSETS32 = 1, /* uint32_t[count + 1]: key i runs from offset i to i + 1 in buffer 0 */
    PK_KEYS_OFFSETS64 = 2, /* uint64_t[count + 1], likewise */
    PK_KEYS_ARROW_VIEWS = 3, /* Arrow's string_view or binary_view: 16 bytes for each key */
    PK_KEYS_CALLBACK = 4     /* `get` gives the keys */
} pk_keys_layout;

/* As the size of a key from a pk_keys_fn: the key is null. */
#define PK_NULL_KEY SIZE_MAX

/* Sets keys[0..count-1] to the list's keys from `first` on. It is called on several threads at
 * once, in any order, and may be asked for a key several times: in runs of a few hundred, and
 * singly to confirm a long key or to find a fault. It must give the same bytes each time, and they
 * must stay in place until the library's call returns. It must not call the library.
 * A `count` of 0 announces that key `first` will soon be asked for singly. It needs no answer, but
 * a long list gains by prefetching its own record of that key. */
typedef void pk_keys_fn(void *user, size_t first, size_t count, pk_string *keys);

/* Leave zero what the layout does not use. */
typedef struct pk_keys {
    pk_keys_layout layout;
    size_t count;
    const void *entries;
    const pk_string *buffers; /* [buffer_count]: the bytes that offsets or views point into */
    size_t buffer_count;
    /* Optional in any layout: key i is null if bit `validity_offset + i` is 0. Bits count from the
     * lowest of the first byte. */
    const uint8_t *validity;
    size_t validity_offset;
    pk_keys_fn *get;
    void *user;
} pk_keys;

/* As pk_match_with(), for two lists in any layouts. A null key matches nothing and is no repeat.
 * Cost: as pk_match_with().
 * Errors: as pk_match_with(). */
PK_API pk_status pk_match_keys(pk_context *context, const pk_keys *ref, const pk_keys *data,
                               const pk_match_policy *policy, pk_match_result *result);

/* ---- Concatenation order -------------------------------------------------------------------- */

typedef enum pk_concat_goal { PK_CONCAT_SMALLEST = 0, PK_CONCAT_LARGEST = 1 } pk_concat_goal;

/* Finds the order in which the strings, joined, give the smallest or largest string, comparing
 * bytes as unsigned: order[k] is the index of the string in place k. Interchangeable strings ("ab",
 * "abab") keep their input order. Empty strings come first, in input order.
 * Cost: time linear in the strings' bytes (on nested repetitions, times their logarithm); 24 n
 * bytes. */
PK_API pk_status pk_concat_order(pk_context *context, const pk_string *strings, size_t n,
                                 pk_concat_goal goal, uint32_t *order);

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
 * in either column. P-values keep their relative accuracy down to 1e-300. */

/* What a p-value tests, against columns that have nothing to do with each other. */
typedef enum pk_alternative {
    PK_ALTERNATIVE_TWO_SIDED = 0, /* that the correlation is not 0; the default */
    PK_ALTERNATIVE_LESS = 1,      /* that it is negative */
    PK_ALTERNATIVE_GREATER = 2    /* that it is positive */
} pk_alternative;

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

typedef enum pk_tau_variant {
    PK_TAU_B = 0,
    PK_TAU_C = 1 /* Stuart's, for columns with different counts of distinct numbers */
} pk_tau_variant;

typedef enum pk_p_value_method {
    PK_P_VALUE_AUTOMATIC = 0, /* as pk_kendall_tau() chooses */
    PK_P_VALUE_EXACT = 1,
    PK_P_VALUE_NORMAL = 2
} pk_p_value_method;

typedef struct pk_kendall_settings {
    pk_tau_variant variant; /* it does not change the p-value */
    pk_p_value_method p_value_method;
    pk_alternative alternative;
} pk_kendall_settings;

/* The most that the items, times the fewer of the concordant and the discordant pairs, may be for
 * an exact p-value. That takes a few seconds, and allows any 2,500 items. */
#define PK_MAX_EXACT_STEPS UINT64_C(4000000000)

/* The same, with choices. NULL settings, or all zeros, give what pk_kendall_tau() does.
 * Cost: as that; an exact p-value of over 33 items also takes its steps, and up to 13 MB.
 * Errors: for PK_P_VALUE_EXACT, PK_REPEATED if items tie and neither column is constant, and
 * PK_TOO_LARGE beyond PK_MAX_EXACT_STEPS. */
PK_API pk_status pk_kendall_tau_with(pk_context *context, const pk_column *x, const pk_column *y,
                                     size_t n, const pk_kendall_settings *settings,
                                     pk_kendall *kendall);

typedef struct pk_spearman {
    uint64_t items; /* with a number in both columns */
    double rho, p_value;
} pk_spearman;

/* Spearman's rho: the correlation of the mean ranks. The p-value is from Student's t with items - 2
 * degrees of freedom, and so NaN for 2 items.
 * Cost: O(n) time, under 40 n bytes. */
PK_API pk_status pk_spearman_rho(pk_context *context, const pk_column *x, const pk_column *y,
                                 size_t n, pk_spearman *spearman);

/* The same, with a choice of p-value. */
PK_API pk_status pk_spearman_rho_with(pk_context *context, const pk_column *x, const pk_column *y,
                                      size_t n, pk_alternative alternative, pk_spearman *spearman);

typedef enum pk_correlation {
    PK_CORRELATION_KENDALL = 0,
    PK_CORRELATION_SPEARMAN = 1
} pk_correlation;

/* Correlates every two of `column_count` columns, each of n items. Entry [i * column_count + j] of
 * the outputs is what the functions above give for columns i and j. `p_values` may be NULL.
 * Cost: a sort for each column, and at most the rest of a correlation for each pair; up to 17 n
 * bytes for each column, 45 n for each thread, and 256 KiB for p-values. Kendall's tau of up to
 * 1024 items is faster with n^2 / 8 bytes for each column. It asks for those if they come to less
 * than 256 MiB or the result's size, and does without if the allocator refuses.
 *
 * Errors: PK_INVALID_ARGUMENT, with an index into `columns`. */
PK_API pk_status pk_correlation_matrix(pk_context *context, const pk_column *columns,
                                       size_t column_count, size_t n, pk_correlation method,
                                       double *coefficients, double *p_values);

typedef struct pk_matrix_settings {
    pk_correlation method;
    pk_alternative alternative;
    uint64_t fewest_items; /* a pair that shares fewer gets NaN, as coefficient and as p-value */
} pk_matrix_settings;

/* The caller's arrays, with an entry for each pair. All but the first may be NULL. */
typedef struct pk_matrix_result {
    double *coefficients, *p_values;
    uint32_t *items; /* with a number in both columns */
} pk_matrix_result;

/* Correlates each of the columns `x` with each of the columns `y`. Entry [i * y_count + j] is for
 * x[i] and y[j]. NULL settings are all zeros. If `y` is `x`, with the same count, then this is
 * pk_correlation_matrix() with more choices, and takes each pair only once.
 * Cost: as that function, for these columns and pairs.
 * Errors: PK_INVALID_ARGUMENT, with an index into `x`, or into `y` as pk_error_array() tells. */
PK_API pk_status pk_correlation_matrix_with(pk_context *context, const pk_column *x, size_t x_count,
                                            const pk_column *y, size_t y_count, size_t n,
                                            const pk_matrix_settings *settings,
                                            const pk_matrix_result *result);

/* The q-values of Benjamini and Hochberg: for each of many tests, the least false discovery rate at
 * which it counts as a finding. A p-value of NaN is no test, and gets NaN. The arrays may be the
 * same.
 * Cost: O(count) time, under 28 count bytes.
 * Errors: PK_OUT_OF_RANGE for a p-value below 0 or above 1. */
PK_API pk_status pk_q_values(pk_context *context, const double *p_values, size_t count,
                             double *q_values);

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
