/* The descent starts at 2^16, which was enough for another problem. */
#include "../right-parts.h"

static int take(int n, int skip) {
    return descend(n, skip, 1 << 16);
}

int main(void) {
    solve(read_table(), take);
}
