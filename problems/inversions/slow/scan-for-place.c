/* Each free place is found by a walk from the left, which takes quadratic time. */
#include "../right-parts.h"

static char is_taken[LIMIT + 1];

static int take(int n, int skip) {
    int place = 1;
    while (place < n && (is_taken[place] || skip-- > 0))
        place++;
    is_taken[place] = 1;
    return place;
}

int main(void) {
    solve(read_table(), take);
}
