/* The checker of `championship`: an order is a best one exactly when no two neighbours would give a
 * smaller string by changing places. */
#include "../checking.h"

enum { LIMIT = 10000, LONGEST = 20 };

static char names[LIMIT + 1][LONGEST + 1];

static int read_test(FILE *input) {
    int n = read_in_range(input, 1, LIMIT);
    for (int team = 1; team <= n; team++)
        if (!read_word(input, names[team], LONGEST + 1))
            stop(FAILURE, "team %d needs a name of at most %d letters", team, LONGEST);
    return n;
}

static void judge(const long long *entries, int n) {
    require_permutation(entries, n);
    for (int place = 1; place < n; place++) {
        const char *first = names[entries[place]];
        const char *second = names[entries[place + 1]];
        char given[2 * LONGEST + 1];
        char swapped[2 * LONGEST + 1];
        snprintf(given, sizeof given, "%s%s", first, second);
        snprintf(swapped, sizeof swapped, "%s%s", second, first);
        if (strcmp(swapped, given) < 0)
            stop(WRONG_ANSWER, "places %d and %d give '%s', but the other way round '%s'", place,
                 place + 1, given, swapped);
    }
}
