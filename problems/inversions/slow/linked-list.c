/* The free places are a linked list: quick to remove from, but slow to count along. */
#include "../right-parts.h"

static int next[LIMIT + 1];

static int take(int n, int skip) {
    int before = 0;
    while (before < n && skip-- > 0)
        before = next[before];
    int place = next[before];
    next[before] = next[place];
    return place;
}

int main(void) {
    int n = read_table();
    for (int place = 0; place < n; place++)
        next[place] = place + 1;
    solve(n, take);
}
