/* The pivot is the first team, which takes quadratic time on sorted or equal names. */
#include "../right-parts.h"

static void swap(struct team *a, struct team *b) {
    struct team kept = *a;
    *a = *b;
    *b = kept;
}

static void sort(struct team *first, size_t n) {
    if (n < 2)
        return;
    size_t smaller = 0;
    for (size_t i = 1; i < n; i++)
        if (compare_joined(&first[i], first) < 0)
            swap(&first[++smaller], &first[i]);
    swap(first, &first[smaller]);
    sort(first, smaller);
    sort(first + smaller + 1, n - smaller - 1);
}

int main(void) {
    size_t n = read_teams();
    sort(teams, n);
    print_teams(n);
}
