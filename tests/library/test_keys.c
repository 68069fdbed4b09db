/* Every layout of a list of keys gives what its strings give, and a bad one is refused. */
#include "common/harness.h"

#include "permkit.h"

enum { KEYS = 1000, LONGEST = 30, INLINE = 12, LAYOUTS = PK_KEYS_CALLBACK + 1 };

/* One list in all layouts. The bytes fill their block, so that the sanitizers see an overrun. */
struct column {
    pk_string strings[KEYS];
    uint32_t narrow[KEYS + 1];
    uint64_t wide[KEYS + 1];
    uint32_t views[KEYS][4];
    pk_string buffers[2]; /* the same bytes twice */
};

static void give_strings(void *user, size_t first, size_t count, pk_string *keys) {
    memcpy(keys, (const pk_string *)user + first, count * sizeof *keys);
}

static struct column *new_column(uint64_t seed) {
    struct column *column = new_array(1, sizeof *column);
    for (size_t i = 0; i < KEYS; i++)
        column->wide[i + 1] = column->narrow[i + 1] =
            column->narrow[i] + draw_below(&seed, LONGEST);
    char *bytes = new_array(column->narrow[KEYS], 1);
    column->buffers[0] = column->buffers[1] = (pk_string){bytes, column->narrow[KEYS]};
    for (uint32_t i = 0; i < KEYS; i++) {
        uint32_t size = column->narrow[i + 1] - column->narrow[i];
        const char *key = memset(bytes + column->narrow[i], (int)draw_below(&seed, 20), size);
        column->strings[i] = (pk_string){key, size};
        memcpy(column->views[i], (uint32_t[]){size, 0, i % 2, column->narrow[i]}, 16);
        memcpy(&column->views[i][1], key, size <= INLINE ? size : 4);
    }
    return column;
}

static void free_column(struct column *column) {
    free((void *)column->buffers[0].data);
    free(column);
}

/* The keys from `first` on. */
static pk_keys keys_of(struct column *column, pk_keys_layout layout, size_t first) {
    const void *entries[LAYOUTS] = {&column->strings[first], &column->narrow[first],
                                    &column->wide[first], &column->views[first]};
    if (layout == PK_KEYS_CALLBACK)
        return (pk_keys){layout, KEYS - first, .get = give_strings,
                         .user = column->strings + first};
    return (pk_keys){layout, KEYS - first, entries[layout], .buffers = column->buffers,
                     .buffer_count = 2};
}

struct outcome {
    uint32_t positions[KEYS], next[KEYS];
    uint8_t ref_notes[KEYS], data_notes[KEYS];
};

static struct outcome match(pk_keys ref, pk_keys data, bool empty_matches_nothing) {
    struct outcome out = {0};
    pk_match_policy policy = {PK_DUPLICATES_PAIR, true, true, empty_matches_nothing};
    pk_match_result result = {out.positions, out.next, out.ref_notes, .data_notes = out.data_notes};
    assert_ok(pk_match_keys(NULL, &ref, &data, &policy, &result));
    return out;
}

static void assert_same(struct outcome got, struct outcome expected) {
    assert_memory_equal(&got, &expected, sizeof got);
}

static void layouts_agree(void **state) {
    (void)state;
    struct column *ref = new_column(1);
    struct column *data = new_column(2);
    struct outcome expected = match(keys_of(ref, 0, 3), keys_of(data, 0, 0), false);
    for (pk_keys_layout a = 0; a <= PK_KEYS_CALLBACK; a++)
        for (pk_keys_layout b = 0; b <= PK_KEYS_CALLBACK; b++)
            assert_same(match(keys_of(ref, a, 3), keys_of(data, b, 0), false), expected);
    free_column(ref);
    free_column(data);
}

/* With the empty keys made null, the result is that of the policy for empty keys. */
static void a_null_matches_nothing_and_is_no_repeat(void **state) {
    (void)state;
    enum { SLICE = 11 };
    struct column *column = new_column(3);
    pk_keys strings = keys_of(column, PK_KEYS_STRINGS, SLICE);
    struct outcome expected = match(strings, strings, true);
    uint8_t validity[KEYS / 8] = {0};
    for (size_t i = 0; i < KEYS; i++)
        validity[i / 8] |= (uint8_t)((column->strings[i].size > 0) << i % 8);
    for (pk_keys_layout layout = 0; layout <= PK_KEYS_CALLBACK; layout++) {
        pk_keys keys = keys_of(column, layout, SLICE);
        keys.validity = validity;
        keys.validity_offset = SLICE;
        assert_same(match(keys, keys, false), expected);
    }
    for (size_t i = 0; i < KEYS; i++)
        if (column->strings[i].size == 0)
            column->strings[i].size = PK_NULL_KEY;
    pk_keys marked = keys_of(column, PK_KEYS_CALLBACK, SLICE);
    assert_same(match(marked, marked, false), expected);
    free_column(column);
}

static void assert_refused(pk_keys bad, uint32_t index) {
    pk_context *context = every_context()[0];
    uint32_t positions[KEYS];
    pk_match_result result = {.positions = positions};
    for (uint32_t array = 0; array < 2; array++) {
        const pk_keys none = {0};
        assert_int_equal(
            pk_match_keys(context, array ? &none : &bad, array ? &bad : &none, NULL, &result),
            PK_INVALID_ARGUMENT);
        assert_int_equal(pk_error_index(context), index);
        assert_int_equal(pk_error_array(context), index == PK_NONE ? 0 : array);
    }
}

static void keys_outside_their_buffer_are_refused(void **state) {
    (void)state;
    struct column *column = new_column(4);
    column->narrow[KEYS]++;
    assert_refused(keys_of(column, PK_KEYS_OFFSETS32, 0), KEYS - 1);
    column->narrow[500] = 0;
    assert_refused(keys_of(column, PK_KEYS_OFFSETS32, 0), 499);
    column->wide[7] = UINT64_MAX;
    assert_refused(keys_of(column, PK_KEYS_OFFSETS64, 0), 6);
    memcpy(column->views[9], (uint32_t[]){INLINE + 1, 0, 2, 0}, 16);
    assert_refused(keys_of(column, PK_KEYS_ARROW_VIEWS, 0), 9);
    memcpy(column->views[8], (uint32_t[]){INLINE + 1, 0, 0, UINT32_MAX}, 16);
    assert_refused(keys_of(column, PK_KEYS_ARROW_VIEWS, 0), 8);
    column->strings[5] = (pk_string){NULL, 5};
    assert_refused(keys_of(column, PK_KEYS_CALLBACK, 0), 5);
    column->strings[4] = (pk_string){NULL, PK_NULL_KEY};
    assert_refused(keys_of(column, PK_KEYS_STRINGS, 0), 4);
    assert_refused((pk_keys){PK_KEYS_OFFSETS32, 2, .entries = (uint32_t[]){0, 0, 1}}, 1);
    free_column(column);
}

static void incomplete_descriptions_are_refused(void **state) {
    (void)state;
    assert_refused((pk_keys){.layout = (pk_keys_layout)LAYOUTS}, PK_NONE);
    assert_refused((pk_keys){PK_KEYS_OFFSETS64, .count = 1}, PK_NONE);
    assert_refused((pk_keys){PK_KEYS_CALLBACK, .count = 1}, PK_NONE);
    assert_refused((pk_keys){PK_KEYS_OFFSETS32, 1, (uint32_t[2]){0}, .buffer_count = 1}, PK_NONE);
    assert_int_equal(pk_match_keys(NULL, NULL, NULL, NULL, &(pk_match_result){0}),
                     PK_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layouts_agree),
        cmocka_unit_test(a_null_matches_nothing_and_is_no_repeat),
        cmocka_unit_test(keys_outside_their_buffer_are_refused),
        cmocka_unit_test(incomplete_descriptions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
