/* The place of each team is printed, and not the team in each place. */
#include "../right-parts.h"

static int places[LIMIT + 1];

int main(void) {
    size_t n = read_and_sort(compare_joined);
    for (size_t i = 0; i < n; i++)
        places[teams[i].number] = (int)i + 1;
    for (size_t team = 1; team <= n; team++)
        printf("%d\n", places[team]);
}
