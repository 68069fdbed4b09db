/* Many solve `championship` by sorting on a key that repeats each name. Of such keys, the suite
 * must reject all that are wrong on some valid input, and no other. */
#include "common/harness.h"

#undef test_free /* cmocka has one too */

#include "problems/championship/championship.h"
#include "problems/judge.h"

#include <unistd.h>

/* Larger tests are left out, to be quick; they could only reject more. */
enum { MOST_TRIED = 2000, MOST_TESTS = 64, LARGEST_PARAMETER = 60 };

enum family { AT_LEAST, CUT_AT, QUOTIENT, QUOTIENT_AND_ONE, FIXED_REPEATS, FAMILIES };
enum ties { STABLE, REVERSED, SHORTER_FIRST, LONGER_FIRST, TIE_RULES };

/* Not passed around, since qsort() has no place for it. */
static struct {
    enum family family;
    size_t parameter;
    enum ties ties;
} key;

static size_t key_length(size_t name_length) {
    const size_t lengths[FAMILIES] = {
        [AT_LEAST] = divide_up(key.parameter, name_length) * name_length,
        [CUT_AT] = key.parameter,
        [QUOTIENT] = key.parameter / name_length * name_length,
        [QUOTIENT_AND_ONE] = (key.parameter / name_length + 1) * name_length,
        [FIXED_REPEATS] = key.parameter * name_length,
    };
    return lengths[key.family];
}

/* Whether names of p and q letters can agree all through the shorter key, and differ later. This
 * owes nothing to Fine and Wilf: it makes equal just those letters that the keys force to be. */
static bool can_mislead(size_t p, size_t q) {
    size_t letters[2 * LONGEST_TEAM_NAME];
    for (size_t i = 0; i < p + q; i++)
        letters[i] = i;
    for (size_t i = 0; i < p * q; i++) {
        const size_t kept = letters[i % p], merged = letters[p + i % q];
        if (kept == merged)
            continue;
        if (i >= min_size(key_length(p), key_length(q)))
            return true;
        for (size_t j = 0; j < p + q; j++)
            letters[j] = letters[j] == merged ? kept : letters[j];
    }
    return false;
}

/* Such names can be spelled with either as the lesser, so no rule for ties saves the key. */
static bool is_key_right(void) {
    for (size_t p = 1; p <= LONGEST_TEAM_NAME; p++)
        for (size_t q = p; q <= LONGEST_TEAM_NAME; q++)
            if (can_mislead(p, q))
                return false;
    return true;
}

/* Repetitions that agree for two names' length agree for ever, so no more of a key is kept. */
struct team {
    char repeated[2 * LONGEST_TEAM_NAME];
    int number, name_length, key_length;
};

static int compare_teams(const void *first, const void *second) {
    const struct team *a = first, *b = second;
    size_t shared = min_size((size_t)a->key_length, (size_t)b->key_length);
    int order = memcmp(a->repeated, b->repeated, min_size(shared, sizeof a->repeated));
    if (order == 0)
        order = a->key_length - b->key_length;
    if (order == 0 && key.ties == SHORTER_FIRST)
        order = a->name_length - b->name_length;
    if (order == 0 && key.ties == LONGER_FIRST)
        order = b->name_length - a->name_length;
    if (order == 0)
        order = key.ties == REVERSED ? b->number - a->number : a->number - b->number;
    return order;
}

struct trial {
    struct input input;
    struct test test;
    struct team *teams;
};

static void open_trial(struct trial *trial, const struct suite *suite, size_t index) {
    char path[] = "sort-keys-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    struct output output;
    assert_true(output_open(&output, path));
    assert_true(output_conclude(&output, write_planned_test(suite, index, &output)));
    assert_true(input_open(&trial->input, path));
    unlink(path);
    assert_true(solve_own_test(suite->problem, NULL, &trial->input, &trial->test));
    trial->teams = new_array(trial->test.n, sizeof *trial->teams);
    for (size_t i = 0; i < trial->test.n; i++) {
        const pk_string name = team_name(&trial->test, i);
        struct team *team = &trial->teams[i];
        *team = (struct team){.number = (int)i + 1, .name_length = (int)name.size};
        for (size_t j = 0; j < sizeof team->repeated; j++)
            team->repeated[j] = name.data[j % name.size];
    }
}

static void close_trial(struct trial *trial) {
    free(trial->teams);
    test_free(&trial->test);
    assert_true(input_close(&trial->input));
}

static bool passes(struct trial *trial) {
    const size_t n = trial->test.n;
    for (size_t i = 0; i < n; i++)
        trial->teams[i].key_length = (int)key_length((size_t)trial->teams[i].name_length);
    qsort(trial->teams, n, sizeof *trial->teams, compare_teams);
    struct fault fault;
    struct entry entry = {&fault, .claimers = new_numbers(n)};
    for (; entry.place < n; entry.place++) {
        entry.value = trial->teams[entry.place].number;
        if (!judge_championship(&trial->test, &entry))
            break;
    }
    free(entry.claimers);
    return entry.place == n;
}

/* Returns how many keys are right. */
static size_t try_every_key(struct trial *trials, size_t count) {
    size_t right_keys = 0;
    for (key.family = 0; key.family < FAMILIES; key.family++) {
        for (key.parameter = 1; key.parameter <= LARGEST_PARAMETER; key.parameter++) {
            const bool is_right = is_key_right();
            for (key.ties = 0; key.ties < TIE_RULES; key.ties++, right_keys += is_right) {
                size_t passed = 0;
                while (passed < count && passes(&trials[passed]))
                    passed++;
                if ((passed == count) != is_right)
                    fail_msg("family %d with %zu and ties %d is %s, but passes %zu of %zu tests",
                             key.family, key.parameter, key.ties, is_right ? "right" : "wrong",
                             passed, count);
            }
        }
    }
    return right_keys;
}

static void exactly_the_right_keys_pass(void **state) {
    (void)state;
    skip_under_thread_sanitizer();
    const struct suite suite = {&problem_championship, .seed = 1, .most_items = MOST_TRIED};
    static struct trial trials[MOST_TESTS];
    size_t count = 0;
    for (size_t index = 0; find_planned_test(&suite, &index); index++) {
        assert_true(count < MOST_TESTS);
        open_trial(&trials[count++], &suite, index);
    }
    assert_true(try_every_key(trials, count) > 0);
    while (count > 0)
        close_trial(&trials[--count]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(exactly_the_right_keys_pass)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
