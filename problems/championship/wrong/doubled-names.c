/* a + a is compared with b + b, where it should be a + b with b + a. */
#include "../right-parts.h"

static int compare(const void *a, const void *b) {
    return compare_sums(a, a, b, b);
}

int main(void) {
    print_teams(read_and_sort(compare));
}
