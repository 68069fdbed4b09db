/* The descent through the Fenwick tree starts at N, which must be a power of two for that. */
#include "../right-parts.h"

static int take(int n, int skip) {
    return descend(n, skip, n);
}

int main(void) {
    solve(read_table(), take);
}
