/* Matching against a quadratic reading of the header. */
#include "common/harness.h"

#include "io/phrase.h"
#include "io/strings.h"

#include <stdio.h>

enum { MOST = 24, TWO_ROUNDS = 800000 };

struct lists {
    pk_string ref[MOST], data[MOST];
    size_t ref_count, data_count;
    pk_match_policy policy;
};

struct outcome {
    uint32_t positions[MOST], next[MOST];
    uint8_t ref_notes[MOST], data_notes[MOST];
};

/* The indexes in `list` that hold `key`; returns their number. */
static size_t find_all(const struct lists *lists, const pk_string *list, size_t count,
                       pk_string key, uint32_t *found) {
    size_t total = 0;
    for (size_t i = 0; i < count && !(lists->policy.empty_matches_nothing && key.size == 0); i++)
        if (strings_equal(list[i], key))
            found[total++] = (uint32_t)i;
    return total;
}

static void expect_of_ref(const struct lists *lists, size_t i, struct outcome *expected) {
    uint32_t rows[MOST];
    size_t earlier = find_all(lists, lists->ref, i, lists->ref[i], rows);
    size_t count = find_all(lists, lists->data, lists->data_count, lists->ref[i], rows);
    pk_duplicates rule = lists->policy.duplicates;
    size_t pick = rule == PK_DUPLICATES_PAIR ? earlier : rule == PK_DUPLICATES_LAST ? count - 1 : 0;
    expected->positions[i] = pick < count ? rows[pick] : PK_NONE;
    expected->ref_notes[i] =
        (pick < count ? 0 : PK_NOTE_UNMATCHED) | (earlier ? PK_NOTE_REPEATED : 0);
}

static void expect_of_row(const struct lists *lists, size_t row, struct outcome *expected) {
    uint32_t found[MOST];
    size_t mentions = find_all(lists, lists->ref, lists->ref_count, lists->data[row], found);
    size_t earlier = find_all(lists, lists->data, row, lists->data[row], found);
    size_t count = find_all(lists, lists->data, lists->data_count, lists->data[row], found);
    pk_duplicates rule = lists->policy.duplicates;
    bool is_extra = mentions <= (rule == PK_DUPLICATES_PAIR ? earlier : 0);
    bool is_chosen = rule == PK_DUPLICATES_PAIR || rule == PK_DUPLICATES_ALL ||
                     earlier == (rule == PK_DUPLICATES_LAST ? count - 1 : 0);
    expected->next[row] = earlier + 1 < count ? found[earlier + 1] : PK_NONE;
    expected->data_notes[row] = is_extra ? PK_NOTE_UNMATCHED : is_chosen ? 0 : PK_NOTE_PASSED_OVER;
    expected->data_notes[row] |= earlier ? PK_NOTE_REPEATED : 0;
}

static size_t tally(const uint8_t *notes, uint8_t note) {
    size_t count = 0;
    for (size_t i = 0; i < MOST; i++)
        count += (notes[i] & note) != 0;
    return count;
}

static pk_status expected_status(pk_match_policy policy, const pk_match_result *counts) {
    if (policy.duplicates == PK_DUPLICATES_ERROR && counts->ref_repeats + counts->data_repeats > 0)
        return PK_REPEATED;
    if (!policy.allow_missing && counts->missing > 0)
        return PK_MISSING;
    return !policy.allow_extra && counts->extra > 0 ? PK_EXTRA : PK_OK;
}

static void check_lists(const struct lists *lists) {
    struct outcome expected = {0};
    for (size_t i = 0; i < lists->ref_count; i++)
        expect_of_ref(lists, i, &expected);
    for (size_t row = 0; row < lists->data_count; row++)
        expect_of_row(lists, row, &expected);
    struct outcome got = {0};
    pk_match_result result = {.positions = got.positions,
                              .next = got.next,
                              .ref_notes = got.ref_notes,
                              .data_notes = got.data_notes};
    pk_status status = pk_match_with(NULL, lists->ref, lists->ref_count, lists->data,
                                     lists->data_count, &lists->policy, &result);
    assert_memory_equal(&got, &expected, sizeof got);
    assert_int_equal(result.missing, tally(expected.ref_notes, PK_NOTE_UNMATCHED));
    assert_int_equal(result.extra, tally(expected.data_notes, PK_NOTE_UNMATCHED));
    assert_int_equal(result.ref_repeats, tally(expected.ref_notes, PK_NOTE_REPEATED));
    assert_int_equal(result.data_repeats, tally(expected.data_notes, PK_NOTE_REPEATED));
    assert_int_equal(result.passed_over, tally(expected.data_notes, PK_NOTE_PASSED_OVER));
    assert_int_equal(status, expected_status(lists->policy, &result));
}

static pk_string draw_key(uint64_t *seed, size_t variety) {
    static const char text[] = "ab\0ab\0ab\0ab\0ab\0ab\0ab\0ab\0ab\0";
    size_t start = draw_below(seed, 2);
    return (pk_string){text + start, draw_below(seed, variety)};
}

static void every_policy_on_random_lists(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 40000; round++) {
        size_t longest = round % 3 ? 4 : MOST;
        size_t variety = 1 + draw_below(&seed, MOST);
        struct lists lists = {
            .policy = {(pk_duplicates)(round % 5), round & 1, round & 2, round & 4}};
        lists.ref_count = draw_below(&seed, longest);
        lists.data_count = draw_below(&seed, longest);
        for (size_t i = 0; i < MOST; i++) {
            lists.ref[i] = draw_key(&seed, variety);
            lists.data[i] = draw_key(&seed, variety);
        }
        check_lists(&lists);
    }
}

/* Each key has a block of exactly its size, so that the sanitizers see a load that leaves it. */
static void every_byte_of_a_key_counts(void **state) {
    (void)state;
    for (size_t size = 1; size < 40; size++) {
        char *a = new_array(size, 1);
        char *b = new_array(size, 1);
        uint32_t position;
        assert_ok(pk_match(NULL, &(pk_string){a, size}, &(pk_string){b, size}, 1, &position));
        for (size_t at = 0; at < size; at++) {
            b[at] = 1;
            assert_int_equal(
                pk_match(NULL, &(pk_string){a, size}, &(pk_string){b, size}, 1, &position),
                PK_MISSING);
            b[at] = 0;
        }
        free(a);
        free(b);
    }
}

static pk_string print_key(char *text, size_t room, const char *prefix, int width, size_t number) {
    return (pk_string){text, (size_t)snprintf(text, room, "%s%0*zu", prefix, width, number)};
}

/* Row j has key j % distinct, so the k-th mention of key v belongs to row v + k * distinct. */
static void check_large(size_t n, size_t distinct, const char *prefix) {
    enum { WIDTH = 40 };
    char *text = new_array(distinct, WIDTH);
    pk_string *data = new_array(2 * n, sizeof *data);
    pk_string *ref = data + n;
    uint32_t *expected = new_numbers(2 * n + distinct);
    uint32_t *positions = expected + n;
    uint32_t *mentions = positions + n;
    for (size_t key = 0; key < distinct; key++)
        data[key] = print_key(text + key * WIDTH, WIDTH, prefix, 0, key);
    fill_shuffled(&(uint64_t){n}, expected, n);
    for (size_t i = 0; i < n; i++) {
        size_t key = expected[i] % distinct;
        data[i] = data[i % distinct];
        ref[i] = data[key];
        expected[i] = (uint32_t)(key + mentions[key]++ * distinct);
    }
    for (uint32_t threads = n < TWO_ROUNDS ? 1 : 4; threads <= 4; threads += 3) {
        pk_context *context = pk_context_new();
        pk_context_set_threads(context, threads);
        assert_ok(pk_match(context, ref, data, n, positions));
        assert_numbers_equal(positions, expected, n);
        pk_context_free(context);
    }
    free(text);
    free(data);
    free(expected);
}

static void large_lists_pair_in_order(void **state) {
    (void)state;
    static const size_t edges[] = {128, 4096, 32768, 65536};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        for (size_t n = edges[i] - 1; n <= edges[i] + 1; n++)
            check_large(n, n, "");
    check_large(TWO_ROUNDS, TWO_ROUNDS, "round-");
    check_large(TWO_ROUNDS + 1, TWO_ROUNDS / 2, "k");
    check_large(TWO_ROUNDS, 1, "same"); /* overfills the blocks of one round */
    check_large(200000, 200000, "k");
    check_large(200000, 1000, "a-long-prefix-that-all-share-");
}

/* In the data, row j has key j % DISTINCT; the reference mentions keys from DISTINCT / 2 on, twice
 * over. So half of the keys are extra, and as many are missing. */
enum { DISTINCT = TWO_ROUNDS / 2, FIRST_WANTED = DISTINCT / 2, KEY_WIDTH = 16 };

static void check_large_outcome(pk_duplicates rule, const pk_match_result *result) {
    for (uint32_t i = 0; i < TWO_ROUNDS; i++) {
        bool is_second = i >= DISTINCT;
        uint8_t repeated = is_second ? PK_NOTE_REPEATED : 0;
        bool gets_second = rule == PK_DUPLICATES_PAIR ? is_second : rule == PK_DUPLICATES_LAST;
        uint32_t key = i % DISTINCT + FIRST_WANTED;
        uint32_t position = key < DISTINCT ? key + gets_second * (uint32_t)DISTINCT : PK_NONE;
        uint8_t fate = gets_second == is_second ? 0 : PK_NOTE_PASSED_OVER;
        fate = i % DISTINCT < FIRST_WANTED ? PK_NOTE_UNMATCHED : fate;
        if (result->positions[i] != position ||
            result->next[i] != (is_second ? PK_NONE : i + DISTINCT) ||
            result->ref_notes[i] != (repeated | (key < DISTINCT ? 0 : PK_NOTE_UNMATCHED)) ||
            result->data_notes[i] != (repeated | fate))
            fail_msg("entry %u is wrong under rule %d", i, rule);
    }
    assert_int_equal(result->missing, DISTINCT);
    assert_int_equal(result->extra, DISTINCT);
}

static void policies_hold_across_rounds(void **state) {
    (void)state;
    char(*text)[KEY_WIDTH] = new_array(DISTINCT + FIRST_WANTED, KEY_WIDTH);
    pk_string *data = new_array(TWO_ROUNDS, 2 * sizeof *data);
    pk_string *ref = data + TWO_ROUNDS;
    pk_string *keys = new_array(DISTINCT + FIRST_WANTED, sizeof *keys);
    for (uint32_t key = 0; key < DISTINCT + FIRST_WANTED; key++)
        keys[key] = print_key(text[key], KEY_WIDTH, "", (int)(key % KEY_WIDTH), key);
    for (size_t i = 0; i < TWO_ROUNDS; i++) {
        data[i] = keys[i % DISTINCT];
        ref[i] = keys[i % DISTINCT + FIRST_WANTED];
    }
    uint32_t *numbers = new_array(TWO_ROUNDS, 2 * sizeof *numbers);
    uint8_t *notes = new_array(TWO_ROUNDS, 2);
    pk_match_result result = {.positions = numbers,
                              .next = numbers + TWO_ROUNDS,
                              .ref_notes = notes,
                              .data_notes = notes + TWO_ROUNDS};
    for (pk_duplicates rule = PK_DUPLICATES_PAIR; rule <= PK_DUPLICATES_LAST; rule++) {
        /* Portable code, on one thread and then on three. */
        pk_context *context = every_context()[rule != PK_DUPLICATES_PAIR];
        pk_match_policy policy = {.duplicates = rule, .allow_missing = true, .allow_extra = true};
        assert_ok(pk_match_with(context, ref, TWO_ROUNDS, data, TWO_ROUNDS, &policy, &result));
        check_large_outcome(rule, &result);
    }
    free(text);
    free(keys);
    free(data);
    free(numbers);
    free(notes);
}

/* Row `odd` is given the key `replacement`, and no array asks about the rows. */
static void check_one_odd_row(pk_string *data, const pk_string *ref, size_t n, size_t odd,
                              pk_string replacement, pk_status expected) {
    pk_context *context = every_context()[odd % 2];
    const pk_match_policy policy = {.allow_missing = true};
    pk_match_result result = {.positions = new_numbers(n)};
    data[odd] = replacement;
    assert_int_equal(pk_match_with(context, ref, n, data, n, &policy, &result), expected);
    data[odd] = ref[odd];
    assert_int_equal(pk_error_index(context), odd);
    assert_int_equal(result.missing, 1);
    assert_int_equal(result.extra, expected == PK_EXTRA);
    assert_int_equal(result.data_repeats, expected == PK_REPEATED);
    for (size_t i = 0; i < n; i++)
        assert_int_equal(result.positions[i], i == odd ? PK_NONE : i);
    free(result.positions);
}

/* The rows of most parts then get no outcomes, and those of the odd one get them late. */
static void one_fault_among_parts_that_pair_off(void **state) {
    (void)state;
    enum { N = 9000 };
    static char text[N + 1][KEY_WIDTH];
    static pk_string ref[N + 1];
    static pk_string data[N];
    for (size_t i = 0; i <= N; i++)
        ref[i] = print_key(text[i], KEY_WIDTH, "", (int)(i % KEY_WIDTH), i);
    memcpy(data, ref, sizeof data);
    for (size_t odd = 1; odd < N; odd += 97) {
        check_one_odd_row(data, ref, N, odd, ref[N], PK_EXTRA);
        check_one_odd_row(data, ref, N, odd, ref[odd / 2], PK_REPEATED);
    }
}

enum { LONGEST_CONFUSING = 13, SMALL_BYTES = 16 };

/* Keys of zeros, with one small byte at any place, the longest first. A signature must not take
 * such a byte for a size, nor lose it. Returns their number. */
static size_t write_confusing_keys(char (*text)[LONGEST_CONFUSING], pk_string *keys) {
    size_t count = 0;
    for (size_t size = LONGEST_CONFUSING; size > 0; size--) {
        for (size_t i = 0; i < size * SMALL_BYTES; i++) {
            if (i % SMALL_BYTES == 0 && i > 0)
                continue;
            text[count][i / SMALL_BYTES] = (char)(i % SMALL_BYTES);
            keys[count] = (pk_string){text[count], size};
            count++;
        }
    }
    return count;
}

/* Long lists have longer exact signatures, so empty keys fill the lists up to either length. */
static void signatures_tell_all_keys_apart(void **state) {
    (void)state;
    enum { MOST_KEYS = LONGEST_CONFUSING * LONGEST_CONFUSING * SMALL_BYTES, LONG_LIST = 70000 };
    static char text[MOST_KEYS][LONGEST_CONFUSING];
    static pk_string ref[LONG_LIST];
    static pk_string data[LONG_LIST];
    static uint32_t positions[LONG_LIST];
    size_t count = write_confusing_keys(text, data);
    const pk_match_policy policy = {PK_DUPLICATES_ERROR, true, true, true};
    for (size_t n = count; n <= LONG_LIST; n += LONG_LIST - count) {
        for (size_t i = 0; i < count; i++)
            ref[count - 1 - i] = data[i];
        for (pk_context *const *context = every_context(); *context; context++) {
            pk_match_result result = {.positions = positions};
            assert_ok(pk_match_with(*context, ref, n, data, n, &policy, &result));
            for (size_t i = 0; i < count; i++)
                assert_int_equal(positions[i], count - 1 - i);
        }
    }
}

static void errors_name_their_place(void **state) {
    (void)state;
    const pk_string keys[] = {{"a", 1}, {"b", 1}, {"c", 1}, {"b", 1}, {NULL, 2}};
    pk_context *context = every_context()[0];
    uint32_t positions[5];
    pk_match_result result = {.positions = positions};
    assert_int_equal(pk_match_with(context, keys, 3, keys, 4, NULL, &result), PK_REPEATED);
    assert_int_equal(pk_error_index(context), 3);
    assert_int_equal(pk_error_first_index(context), 1);
    assert_int_equal(pk_error_array(context), 1);
    assert_int_equal(pk_match_with(context, keys, 3, keys, 2, NULL, &result), PK_MISSING);
    assert_int_equal(pk_error_index(context), 2);
    assert_int_equal(pk_error_array(context), 0);
    assert_int_equal(pk_match_with(context, keys, 1, keys, 3, NULL, &result), PK_EXTRA);
    assert_int_equal(pk_error_index(context), 1);
    assert_int_equal(pk_error_array(context), 1);
    assert_int_equal(pk_match_with(context, keys, 5, keys, 1, NULL, &result), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_match_with(context, keys, 1, keys, 5, NULL, &result), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_error_index(context), 4);
    assert_int_equal(pk_error_array(context), 1);
    assert_int_equal(pk_match_with(context, keys, 1, keys, 1, NULL, NULL), PK_INVALID_ARGUMENT);
    assert_ok(pk_match(context, keys, keys, 4, positions));
    assert_int_equal(pk_error_index(context), PK_NONE);
    assert_ok(pk_match(NULL, NULL, NULL, 0, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_policy_on_random_lists),
        cmocka_unit_test(every_byte_of_a_key_counts),
        cmocka_unit_test(large_lists_pair_in_order),
        cmocka_unit_test(policies_hold_across_rounds),
        cmocka_unit_test(one_fault_among_parts_that_pair_off),
        cmocka_unit_test(signatures_tell_all_keys_apart),
        cmocka_unit_test(errors_name_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
