/* The concatenation order against the rule that defines it: a + b is at most b + a. */
#include "common/harness.h"

static uint8_t byte_of_joined(pk_string a, pk_string b, size_t at) {
    return (uint8_t)(at < a.size ? a.data[at] : b.data[at - a.size]);
}

/* Negative if a must stand before b. */
static int rule(pk_string a, pk_string b, pk_concat_goal goal) {
    if (a.size == 0 || b.size == 0)
        return (a.size > 0) - (b.size > 0);
    for (size_t at = 0; at < a.size + b.size; at++) {
        int difference = byte_of_joined(a, b, at) - byte_of_joined(b, a, at);
        if (difference != 0)
            return goal == PK_CONCAT_SMALLEST ? difference : -difference;
    }
    return 0;
}

/* With ties broken by index the rule is a total order, so checking neighbours checks it all. */
static void check_order(pk_context *context, const pk_string *strings, size_t n) {
    uint32_t *order = new_numbers(n);
    for (pk_concat_goal goal = PK_CONCAT_SMALLEST; goal <= PK_CONCAT_LARGEST; goal++) {
        assert_ok(pk_concat_order(context, strings, n, goal, order));
        assert_ok(pk_validate(NULL, order, n));
        for (size_t k = 1; k < n; k++) {
            int sign = rule(strings[order[k - 1]], strings[order[k]], goal);
            assert_true(sign < 0 || (sign == 0 && order[k - 1] < order[k]));
        }
    }
    free(order);
}

/* Against every order, which shows that the rule itself is right. */
static void no_order_is_smaller(void **state) {
    (void)state;
    enum { N = 5, LONGEST = 4 };
    uint64_t seed = 1;
    for (size_t round = 0; round < 300; round++) {
        pk_string strings[N];
        for (size_t i = 0; i < N; i++) {
            strings[i].data = &"aaabbababbba"[draw_below(&seed, 8)];
            strings[i].size = draw_below(&seed, LONGEST + 1);
        }
        uint32_t orders[2][N];
        assert_ok(pk_concat_order(NULL, strings, N, PK_CONCAT_SMALLEST, orders[0]));
        fill_identity(orders[1], N);
        do {
            char joined[2][N * LONGEST + 1] = {""};
            for (size_t i = 0; i < (size_t)2 * N; i++) {
                pk_string next = strings[orders[i / N][i % N]];
                strncat(joined[i / N], next.data, next.size);
            }
            assert_true(strcmp(joined[0], joined[1]) <= 0);
        } while (next_permutation(orders[1], N));
    }
}

struct recipe {
    size_t n, longest;
    size_t alphabet, period; /* strings are prefixes of a random word repeated... */
    size_t spoil_one_in;     /* ...some with one byte changed */
};

/* Each string has a block of exactly its size, so that the sanitizers see a load that leaves it. */
static void check_recipe(pk_context *context, uint64_t *seed, struct recipe recipe) {
    char *root = new_array(recipe.period, 1);
    for (size_t at = 0; at < recipe.period; at++)
        root[at] = (char)(0x7e + draw_below(seed, recipe.alphabet));
    pk_string *strings = new_array(recipe.n, sizeof *strings);
    for (size_t i = 0; i < recipe.n; i++) {
        size_t size = draw_below(seed, recipe.longest + 1);
        char *bytes = new_array(size, 1);
        for (size_t at = 0; at < size; at++) {
            bool spoil = draw_below(seed, recipe.spoil_one_in) == 0;
            bytes[at] = root[at % recipe.period];
            if (spoil)
                bytes[at] = (char)(0x7e + draw_below(seed, recipe.alphabet));
        }
        strings[i] = (pk_string){bytes, size};
    }
    check_order(context, strings, recipe.n);
    for (size_t i = 0; i < recipe.n; i++)
        free((void *)strings[i].data);
    free(strings);
    free(root);
}

static void near_periodic_strings(void **state) {
    (void)state;
    static const size_t alphabets[] = {1, 2, 3, 26, 256};
    uint64_t seed = 2;
    for (size_t round = 0; round < 1500; round++) {
        struct recipe recipe = {.alphabet = alphabets[round % COUNT_OF(alphabets)]};
        recipe.n = draw_below(&seed, 200);
        recipe.longest = 1 + draw_below(&seed, round % 7 ? 40 : 700);
        recipe.period = 1 + draw_below(&seed, 20);
        recipe.spoil_one_in = (size_t)1 << draw_below(&seed, 10);
        check_recipe(NULL, &seed, recipe);
    }
}

static void large_lists_on_any_threads(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (size_t i = 0; i < 2; i++) {
        pk_context *context = every_context()[i];
        check_recipe(context, &seed, (struct recipe){10000, 20, 26, 1, 1});
        check_recipe(context, &seed, (struct recipe){34500, 20, 256, 1, 1});
        check_recipe(context, &seed, (struct recipe){100000, 20, 26, 1, 1});
        check_recipe(context, &seed, (struct recipe){100000, 60, 2, 3, 30});
    }
}

static void long_shared_prefixes(void **state) {
    (void)state;
    enum { N = 300, LONGEST = 700 };
    static char text[N][LONGEST];
    pk_string strings[N];
    uint64_t seed = 4;
    for (size_t prefix = 7; prefix < LONGEST - 4; prefix += 31) {
        for (size_t i = 0; i < N; i++) {
            for (size_t at = 0; at < prefix + 3; at++)
                text[i][at] = (char)(at < prefix ? at * at % 251 : draw_below(&seed, 3));
            strings[i] = (pk_string){text[i], prefix + draw_below(&seed, 4)};
        }
        check_order(NULL, strings, N);
        strings[0] = strings[N / 2] = (pk_string){0}; /* these have no say in the prefix */
        check_order(NULL, strings, N);
        text[N - 1][prefix / 2]++;
        check_order(NULL, strings, N);
    }
}

/* Ties are sought in batches. All the strings but one start alike, and so share a bucket. */
static void ties_at_every_place(void **state) {
    (void)state;
    enum { N = 600, SIZE = 10 };
    static char text[N][SIZE];
    pk_string strings[N];
    for (size_t tied = 1; tied < N; tied++) {
        for (size_t i = 0; i < N; i++) {
            size_t number = i - (i == tied);
            text[i][6] = (char)(number >> 8);
            text[i][7] = (char)number;
            text[i][8] = (char)(i != tied);
            strings[i] = (pk_string){text[i], SIZE};
        }
        strings[0] = (pk_string){"\xff\xff", 2}; /* uses up the first digit */
        check_order(NULL, strings, N);
    }
}

/* Done wrong, this takes hours, or a stack frame for every eight bytes. */
static void short_names_among_huge_periodic_ones(void **state) {
    (void)state;
    enum { N = 200000, HUGE_SIZE = 2 << 20 };
    char *text = new_array(HUGE_SIZE, 1);
    for (size_t at = 0; at < HUGE_SIZE; at++)
        text[at] = "ab"[at % 2];
    pk_string *strings = new_array(N, sizeof *strings);
    for (size_t i = 0; i < N; i++)
        strings[i] = (pk_string){text, i % 20001 == 7 ? HUGE_SIZE - i % 8 : (size_t)1 << i % 3};
    check_order(NULL, strings, N);
    free(strings);
    free(text);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    const pk_string strings[] = {{NULL, 0}, {NULL, 1}};
    pk_context *context = every_context()[0];
    uint32_t order[2];
    assert_ok(pk_concat_order(context, NULL, 0, PK_CONCAT_SMALLEST, NULL));
    assert_ok(pk_concat_order(context, strings, 1, PK_CONCAT_SMALLEST, order));
    assert_int_equal(pk_concat_order(context, strings, 1, 2, order), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_concat_order(context, strings, 2, 0, order), PK_INVALID_ARGUMENT);
    assert_int_equal(pk_error_index(context), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_order_is_smaller),
        cmocka_unit_test(near_periodic_strings),
        cmocka_unit_test(large_lists_on_any_threads),
        cmocka_unit_test(long_shared_prefixes),
        cmocka_unit_test(ties_at_every_place),
        cmocka_unit_test(short_names_among_huge_periodic_ones),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
