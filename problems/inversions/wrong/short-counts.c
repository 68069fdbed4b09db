/* The tree keeps its counts in 16 bits, which overflow from 65536 places on. */
#include "../right-parts.h"

static int take(int n, int skip) {
    for (int node = 1 << 16; node <= n; node += 1 << 16)
        tree[node] = (unsigned short)tree[node];
    int place = take_place(n, skip);
    return place <= n ? place : n;
}

int main(void) {
    solve(read_table(), take);
}
