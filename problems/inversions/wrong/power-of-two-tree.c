/* The segment tree has its leaves at N to 2N - 1, which are in order only for a power of two. */
#include "../right-parts.h"

static int counts[2 * LIMIT];

static int take(int n, int skip) {
    int node = 1;
    for (counts[node]--; node < n; counts[node]--) {
        node *= 2;
        if (skip >= counts[node])
            skip -= counts[node++];
    }
    return node - n + 1;
}

int main(void) {
    int n = read_table();
    for (int node = 2 * n - 1, left = 2 * node; node > 0; node--, left -= 2)
        counts[node] = node >= n ? 1 : counts[left] + counts[left + 1];
    solve(n, take);
}
