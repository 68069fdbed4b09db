/* What matching does when hashes agree, which no input can bring about on purpose. */
#include "common/harness.h"

#include "io/phrase.h"
#include "io/strings.h"
#include "match/join.h"

#include <stdio.h>

enum { KEYS = 300, WIDTH = 32 };

static atomic_size_t hashed_keys;

/* The linker puts this in place of the library's own hash: all long keys of one size collide. */
uint64_t weak_hash(pk_string key, uint64_t seed) __asm__("__wrap_pk_quick_hash");

uint64_t weak_hash(pk_string key, uint64_t seed) {
    hashed_keys++;
    return key.size * seed;
}

/* Key i is the number i % distinct, in 20 digits. */
static void write_keys(char (*text)[WIDTH], pk_string *keys, size_t distinct) {
    for (size_t i = 0; i < KEYS; i++) {
        snprintf(text[i], WIDTH, "%020zu", i % distinct);
        keys[i] = string_of(text[i]);
    }
}

static void bytes_decide_between_equal_hashes(void **state) {
    (void)state;
    char text[KEYS][WIDTH];
    pk_string data[KEYS];
    pk_string ref[KEYS];
    uint32_t order[KEYS];
    uint32_t positions[KEYS];
    write_keys(text, data, KEYS);
    fill_shuffled(&(uint64_t){1}, order, KEYS);
    for (size_t i = 0; i < KEYS; i++)
        ref[i] = data[order[i]];
    assert_ok(pk_match(NULL, ref, data, KEYS, positions));
    assert_numbers_equal(positions, order, KEYS);
    assert_true(hashed_keys > 0);
}

static void a_collision_is_no_match_and_no_repeat(void **state) {
    (void)state;
    char text[KEYS][WIDTH];
    pk_string keys[KEYS];
    uint32_t positions[KEYS];
    write_keys(text, keys, KEYS - 1);
    pk_match_result result = {.positions = positions};
    assert_int_equal(pk_match_with(NULL, keys, KEYS, keys, 100, NULL, &result), PK_REPEATED);
    assert_int_equal(result.missing, KEYS - 101);
    assert_int_equal(result.ref_repeats, 1);
    assert_int_equal(result.data_repeats, 0);
}

/* Collisions that the reference alone, or the data alone, can reveal. */
static void collisions_within_one_list(void **state) {
    (void)state;
    const pk_string pair[] = {string_of("a long key, the first"),
                              string_of("a long key, the other")};
    const pk_match_policy lenient = {.allow_missing = true, .allow_extra = true};
    uint32_t positions[2];
    pk_match_result result = {.positions = positions};
    assert_ok(pk_match_with(NULL, pair, 2, NULL, 0, &lenient, &result));
    assert_int_equal(result.missing, 2);
    assert_ok(pk_match_with(NULL, NULL, 0, pair, 2, &lenient, &result));
    assert_int_equal(result.extra, 2);
}

/* A search among equal hashes would take 10^10 comparisons here. */
static void many_collisions_take_linear_time(void **state) {
    (void)state;
    enum { MANY = 150000 };
    char(*text)[WIDTH] = new_array(MANY, WIDTH);
    pk_string *keys = new_array(MANY, sizeof *keys);
    uint32_t *positions = new_numbers(MANY);
    for (size_t i = 0; i < MANY; i++)
        keys[i] = (pk_string){text[i], (size_t)snprintf(text[i], WIDTH, "%020zu", i)};
    assert_ok(pk_match(NULL, keys, keys, MANY, positions));
    for (size_t i = 0; i < MANY; i++)
        assert_int_equal(positions[i], i);
    free(text);
    free(keys);
    free(positions);
}

/* All the keys are put into one part, whose table expects a 64th of them. */
static void a_full_table_voids_the_attempt(void **state) {
    (void)state;
    enum { PART_BITS = 6 };
    struct entry entries[KEYS];
    uint16_t bounds[] = {0, KEYS};
    for (size_t i = 0; i < KEYS; i++)
        entries[i] = (struct entry){.hash = i, .index = (uint16_t)i};
    struct matching job = {
        .lists[REF] = {.keys = &(pk_keys){0}},
        .lists[DATA] = {.keys = &(pk_keys){.count = KEYS},
                        .blocks = 1,
                        .room = KEYS,
                        .entries = entries,
                        .bounds = bounds},
        .threads = 1,
        .block_size = KEYS,
        .part_bits = PART_BITS,
        .parts = 1,
    };
    job.memory = new_array(pk_join_scratch(&job), 1);
    assert_ok(pk_join(&job));
    assert_true(job.is_unlucky);
    free(job.memory);
}

static void give_new_keys(void *user, size_t first, size_t count, pk_string *keys) {
    (void)first;
    size_t *calls = user;
    static const char text[] = "abcdefghijklmnopqrstuvwxyz";
    for (size_t i = 0; i < count; i++)
        keys[i] = (pk_string){text + (++*calls % 4 == 0), 20};
}

/* Each attempt asks for both keys to sign them, and again to compare them. */
static void keys_that_keep_changing_are_an_error(void **state) {
    (void)state;
    size_t calls = 0;
    const pk_keys keys = {
        .layout = PK_KEYS_CALLBACK, .count = 1, .get = give_new_keys, .user = &calls};
    pk_match_result result = {.positions = &(uint32_t){0}};
    assert_int_equal(pk_match_keys(NULL, &keys, &keys, NULL, &result), PK_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_decide_between_equal_hashes),
        cmocka_unit_test(a_collision_is_no_match_and_no_repeat),
        cmocka_unit_test(collisions_within_one_list),
        cmocka_unit_test(many_collisions_take_linear_time),
        cmocka_unit_test(a_full_table_voids_the_attempt),
        cmocka_unit_test(keys_that_keep_changing_are_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
