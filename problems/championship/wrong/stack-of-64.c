/* A quicksort's stack has 64 places, which is enough only if the smaller part is sorted first. */
#include "../right-parts.h"

enum { PLACES = 64 };

static struct range { int left, right; } stack[PLACES];
static int height;

static void push(int left, int right) {
    if (left < right && height < PLACES)
        stack[height++] = (struct range){left, right};
}

static void split(struct range range) {
    const struct team pivot = teams[(range.left + range.right) / 2];
    int i = range.left, j = range.right;
    while (i <= j) {
        while (compare_joined(&teams[i], &pivot) < 0)
            i++;
        while (compare_joined(&pivot, &teams[j]) < 0)
            j--;
        if (i <= j) {
            const struct team team = teams[i];
            teams[i++] = teams[j];
            teams[j--] = team;
        }
    }
    push(i, range.right);
    push(range.left, j);
}

int main(void) {
    size_t n = read_teams();
    push(0, (int)n - 1);
    while (height > 0)
        split(stack[--height]);
    print_teams(n);
}
