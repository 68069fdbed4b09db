/* The parts of a right solution to `inversions`. Values and places count from 1. */
#include <stdio.h>

enum { LIMIT = 262144 };

static int table[LIMIT + 2], answer[LIMIT + 2];
static int tree[LIMIT + 2]; /* a Fenwick tree that counts free places */

static inline int read_table(void) {
    int n = 0;
    while (scanf("%d", &table[n + 1]) == 1)
        n++;
    return n;
}

static inline void print_numbers(const int *numbers, int n) {
    for (int i = 1; i <= n; i++)
        printf("%d%c", numbers[i], i < n ? ' ' : '\n');
}

static inline void fill_tree(int n) {
    for (int node = 1; node <= n; node++)
        tree[node] = node & -node;
}

/* Takes the free place that has `skip` free places before it, in steps that halve. */
static inline int descend(int n, int skip, int first_step) {
    int place = 0;
    for (int step = first_step; step > 0; step /= 2) {
        if (place + step <= n && tree[place + step] <= skip) {
            place += step;
            skip -= tree[place];
        }
    }
    for (int node = place + 1; node <= n; node += node & -node)
        tree[node]--;
    return place + 1;
}

static inline int take_place(int n, int skip) {
    return descend(n, skip, LIMIT);
}

static inline void solve(int n, int take(int n, int skip)) {
    fill_tree(n);
    for (int value = 1; value <= n; value++) {
        int place = take(n, table[value]);
        answer[place] = value + table[value] - place;
    }
    print_numbers(answer, n);
}
