/* The checker of `inversions`: there is one right answer, which it finds as solution.py does. */
#include "../checking.h"

enum { LIMIT = 262144 };

static int table[LIMIT], right_answer[LIMIT];
static int tree[LIMIT]; /* how many are free among the i & -i places before place i */

/* Takes the free place that has `skip` free places before it. */
static int take_place(int skip) {
    int place = 0;
    for (int step = LIMIT / 2; step > 0; step /= 2) {
        if (tree[place + step] <= skip) {
            place += step;
            skip -= tree[place];
        } else {
            tree[place + step]--;
        }
    }
    return place;
}

static int read_test(FILE *input) {
    int n = 0;
    do
        table[n++] = read_in_range(input, 0, LIMIT - 1);
    while (n < LIMIT && !is_at_end(input));
    for (int i = 1; i < LIMIT; i++)
        tree[i] = i & -i;
    for (int value = 0; value < n; value++) {
        if (table[value] >= n - value)
            stop(FAILURE, "entry %d is more than %d", value + 1, n - value - 1);
        int place = take_place(table[value]);
        right_answer[place] = value + table[value] - place;
    }
    return n;
}

static void judge(const long long *entries, int n) {
    for (int place = 1; place <= n; place++)
        if (entries[place] != right_answer[place - 1])
            stop(WRONG_ANSWER, "entry %d is %lld, but should be %d", place, entries[place],
                 right_answer[place - 1]);
}
