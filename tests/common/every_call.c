#include "common/every_call.h"

#include "io/phrase.h"

#include <stdio.h>

/* Large enough for threads in most calls, and no multiple of any block. */
enum {
    USUAL_LARGE_SIZE = (1 << 18) + 1001,
    LARGE_CODE_SIZE = (1 << 19) + 1001,
#ifdef PK_MINIMAL
    LARGE_RANK_SIZE = 1000, /* the most without GMP */
#else
    LARGE_RANK_SIZE = (1 << 16) + 1001,
#endif
};

size_t output_room(size_t n) {
    enum { SPARE = 16 };
    return 3 * n + SPARE;
}

size_t large_size_of(const struct public_call *call) {
    return call->large_size > 0 ? call->large_size : USUAL_LARGE_SIZE;
}

bool takes_keys(const struct public_call *call) {
    return call->input == TAKES_KEYS || call->input == TAKES_REPEATED_KEYS;
}

/* What follows the part of an output that a call defines may differ from run to run. */
static void clear_after(uint32_t *numbers, size_t defined, size_t n) {
    memset(numbers + defined, 0, (n - defined) * sizeof *numbers);
}

static pk_status run_validate(pk_context *context, const struct arguments *a) {
    return pk_validate(context, a->in, a->n);
}

static pk_status run_compose_as_a(pk_context *context, const struct arguments *a) {
    return pk_compose(context, a->in, a->other, a->n, a->out);
}

static pk_status run_compose_as_b(pk_context *context, const struct arguments *a) {
    return pk_compose(context, a->other, a->in, a->n, a->out);
}

static pk_status run_power(pk_context *context, const struct arguments *a) {
    return pk_power(context, a->in, a->n, -1234567, a->out);
}

static pk_status run_power_unsigned(pk_context *context, const struct arguments *a) {
    return pk_power_unsigned(context, a->in, a->n, UINT64_MAX, a->out);
}

static pk_status run_square(pk_context *context, const struct arguments *a) {
    return pk_power(context, a->in, a->n, 2, a->out);
}

static pk_status run_random(pk_context *context, const struct arguments *a) {
    return pk_random(context, a->n, 1, a->out);
}

static pk_status run_apply(pk_context *context, const struct arguments *a) {
    return pk_apply(context, a->other, a->in, a->n, sizeof *a->in, a->out);
}

static pk_status run_apply_in_place(pk_context *context, const struct arguments *a) {
    return pk_apply_in_place(context, a->other, a->n, sizeof *a->in, a->in);
}

static pk_status run_to_cycles(pk_context *context, const struct arguments *a) {
    size_t count;
    pk_status status = pk_to_cycles(context, a->in, a->n, a->out, a->out + a->n, &count);
    if (status == PK_OK)
        clear_after(a->out + a->n, count, a->n);
    return status;
}

static pk_status run_from_cycles(pk_context *context, const struct arguments *a) {
    return pk_from_cycles(context, a->in, a->ends, a->n / 2, a->n, a->out);
}

static pk_status run_count_inversions(pk_context *context, const struct arguments *a) {
    return pk_count_inversions(context, a->in, a->n, (void *)a->out);
}

static pk_status run_longest_increasing(pk_context *context, const struct arguments *a) {
    size_t length;
    pk_status status = pk_longest_increasing(context, a->in, a->n, a->out, &length);
    if (status == PK_OK)
        clear_after(a->out, length, a->n);
    return status;
}

static pk_status run_describe(pk_context *context, const struct arguments *a) {
    pk_stats stats = {0};
    pk_status status = pk_describe(context, a->in, a->n, &stats);
    const uint64_t figures[] = {stats.inversions,   (uint64_t)stats.sign, stats.cycles,
                                stats.fixed_points, stats.descents,       stats.longest_increasing};
    memcpy(a->out, figures, sizeof figures);
    return status;
}

static pk_status compare_with(pk_context *context, const struct arguments *a, const uint32_t *b) {
    pk_distances distances = {0};
    pk_status status = pk_compare_orders(context, a->in, b, a->n, &distances);
    const uint64_t figures[] = {distances.kendall_distance, distances.footrule,
                                distances.fewest_moves, distances.fewest_swaps, distances.in_place};
    memcpy(a->out, figures, sizeof figures);
    return status;
}

static pk_status run_compare_two(pk_context *context, const struct arguments *a) {
    return compare_with(context, a, a->other);
}

static pk_status run_compare_one(pk_context *context, const struct arguments *a) {
    return compare_with(context, a, NULL);
}

static pk_status run_to_rank(pk_context *context, const struct arguments *a) {
    return pk_to_rank(context, a->in, a->n, pk_rank_words(a->n), (void *)a->out);
}

static pk_status run_from_rank(pk_context *context, const struct arguments *a) {
    return pk_from_rank(context, (const void *)a->in, divide_up(a->n, 2), a->n, a->out);
}

static pk_status run_order(pk_context *context, const struct arguments *a) {
    return pk_order(context, a->in, a->n, pk_order_words(a->n), (void *)a->out);
}

static pk_status run_next_permutation(pk_context *context, const struct arguments *a) {
    return pk_next_permutation(context, a->in, a->n, (void *)a->out);
}

static pk_status run_measure(pk_context *context, const struct arguments *a) {
    pk_statistic all[PK_STAT_EXCEDANCES + 1];
    for (size_t i = 0; i < COUNT_OF(all); i++)
        all[i] = (pk_statistic)i;
    return pk_measure(context, a->in, a->n, all, COUNT_OF(all), (void *)a->out);
}

static pk_status run_cycle_type(pk_context *context, const struct arguments *a) {
    size_t count;
    pk_status status = pk_cycle_type(context, a->in, a->n, a->out, &count);
    if (status == PK_OK)
        clear_after(a->out, count, a->n);
    return status;
}

static pk_status encode_row(pk_context *context, size_t row, void *arguments) {
    const struct arguments *a = arguments;
    return pk_to_lehmer(context, row == 1 ? a->other : a->in, a->n, a->out + row * a->n);
}

static pk_status run_for_rows(pk_context *context, const struct arguments *a) {
    return pk_for_rows(context, 3, a->n, encode_row, (void *)a, NULL);
}

static pk_status run_match(pk_context *context, const struct arguments *a) {
    return pk_match(context, a->ref, a->data, a->n, a->out);
}

static pk_status run_match_strictly(pk_context *context, const struct arguments *a) {
    return pk_match_with(context, a->ref, a->n, a->data, a->n, NULL,
                         &(pk_match_result){.positions = a->out});
}

static pk_status run_match_all_with_notes(pk_context *context, const struct arguments *a) {
    static const pk_match_policy lenient = {PK_DUPLICATES_ALL, true, true, true};
    uint8_t *notes = (uint8_t *)(a->out + 2 * a->n);
    pk_match_result result = {
        .positions = a->out, .next = a->out + a->n, .ref_notes = notes, .data_notes = notes + a->n};
    return pk_match_with(context, a->ref, a->n, a->data, a->n / 2, &lenient, &result);
}

static void give_strings(void *strings, size_t first, size_t count, pk_string *keys) {
    memcpy(keys, (const pk_string *)strings + first, count * sizeof *keys);
}

static pk_status run_match_keys(pk_context *context, const struct arguments *a) {
    const pk_keys ref = {PK_KEYS_CALLBACK, a->n, .get = give_strings, .user = a->ref};
    const pk_keys data = {PK_KEYS_CALLBACK, a->n, .get = give_strings, .user = a->data};
    return pk_match_keys(context, &ref, &data, NULL, &(pk_match_result){.positions = a->out});
}

static pk_status run_concat_order(pk_context *context, const struct arguments *a) {
    return pk_concat_order(context, a->ref, a->n, PK_CONCAT_SMALLEST, a->out);
}

const struct public_call every_call[] = {
    {"validate", .run = run_validate},
    {"invert", .transform = pk_invert, .may_overlap = true},
    {"compose, as a", .run = run_compose_as_a, .may_overlap = true},
    {"compose, as b", .run = run_compose_as_b, .may_overlap = true},
    {"power", .run = run_power, .may_overlap = true},
    {"power 2", .run = run_square, .may_overlap = true},
    {"power_unsigned", .run = run_power_unsigned, .may_overlap = true},
    {"random", .run = run_random, .takes_anything = true},
    {"apply", .run = run_apply, .may_overlap = true},
    {"apply_in_place", .run = run_apply_in_place},
    {"to_cycles", .run = run_to_cycles},
    {"from_cycles", .run = run_from_cycles},
    {"count_inversions", .run = run_count_inversions},
    {"longest_increasing", .run = run_longest_increasing},
    {"describe", .run = run_describe},
    {"compare_orders", .run = run_compare_two},
    {"compare_orders, without b", .run = run_compare_one},
    {"to_lehmer", .transform = pk_to_lehmer, .may_overlap = true},
    {"to_inversion_table", .transform = pk_to_inversion_table, .may_overlap = true},
    {"from_lehmer", .transform = pk_from_lehmer, .input = TAKES_CODE, .large_size = LARGE_CODE_SIZE,
     .may_overlap = true},
    {"from_inversion_table", .transform = pk_from_inversion_table, .input = TAKES_CODE,
     .may_overlap = true},
    {"inversion_table_to_lehmer", .transform = pk_inversion_table_to_lehmer, .input = TAKES_CODE,
     .large_size = LARGE_CODE_SIZE, .may_overlap = true},
    {"lehmer_to_inversion_table", .transform = pk_lehmer_to_inversion_table, .input = TAKES_CODE,
     .may_overlap = true},
    {"to_rank", .run = run_to_rank, .large_size = LARGE_RANK_SIZE},
    {"from_rank", .run = run_from_rank, .input = TAKES_RANK, .large_size = LARGE_RANK_SIZE},
    {"order", .run = run_order},
    {"next_permutation", .run = run_next_permutation},
    {"measure", .run = run_measure},
    {"cycle_type", .run = run_cycle_type},
    {"for_rows", .run = run_for_rows},
    {"match", .run = run_match, .input = TAKES_KEYS},
    {"match, with repeats", .run = run_match, .input = TAKES_REPEATED_KEYS},
    {"match_with", .run = run_match_strictly, .input = TAKES_KEYS},
    {"match_with, all", .run = run_match_all_with_notes, .input = TAKES_REPEATED_KEYS,
     .takes_anything = true},
    {"match_keys", .run = run_match_keys, .input = TAKES_KEYS},
    {"concat_order", .run = run_concat_order, .input = TAKES_REPEATED_KEYS, .takes_anything = true},
    {0},
};

pk_status make_call(const struct public_call *call, pk_context *context,
                    const struct arguments *arguments) {
    return call->run ? call->run(context, arguments)
                     : call->transform(context, arguments->in, arguments->n, arguments->out);
}

/* Some keys are long, and agree for more than a word. */
static void add_keys(struct arguments *a, size_t copies) {
    size_t distinct = divide_up(a->n, copies);
    a->letters = new_array(distinct, sizeof *a->letters);
    a->ref = new_array(a->n, sizeof *a->ref);
    a->data = new_array(a->n, sizeof *a->data);
    for (size_t key = 0; key < distinct; key++)
        snprintf(a->letters[key], KEY_ROOM, "%s%u", key % 8 ? "" : "abababababab", (uint32_t)key);
    for (size_t i = 0; i < a->n; i++) {
        a->ref[i] = string_of(a->letters[a->in[i] / copies]);
        a->data[i] = string_of(a->letters[a->other[i] / copies]);
    }
}

struct arguments new_arguments(const struct public_call *call, size_t n) {
    struct arguments a = {
        .n = n,
        .in = new_numbers(output_room(n)),
        .other = new_numbers(n),
        .ends = new_numbers(n / 2),
        .out = new_numbers(output_room(n)),
    };
    uint64_t seed = n;
    fill_shuffled(&seed, a.in, n);
    fill_shuffled(&seed, a.other, n);
    for (size_t cycle = 0; cycle < n / 2; cycle++)
        a.ends[cycle] = (uint32_t)(2 * cycle + 2);
    for (size_t i = 0; call->input == TAKES_CODE && i < n; i++)
        a.in[i] = draw_below(&seed, n - i);
    if (call->input == TAKES_RANK)
        clear_after(a.in, pk_rank_words(n), n); /* half the words, and so below n! */
    if (takes_keys(call))
        add_keys(&a, call->input == TAKES_KEYS ? 1 : 2);
    return a;
}

/* A repeat in each permutation, which as a code's entry or a rank's high word is too large. */
void spoil_arguments(const struct arguments *a) {
    a->in[a->n - 2] = a->in[a->n - 3] = (uint32_t)a->n - 1;
    a->other[a->n - 1] = a->other[0];
    if (a->ref)
        a->ref[a->n - 1] = string_of("stranger");
}

void free_arguments(struct arguments *a) {
    free(a->in);
    free(a->other);
    free(a->ends);
    free(a->letters);
    free(a->ref);
    free(a->data);
    free(a->out);
}
