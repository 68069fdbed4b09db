/* Each name is repeated to 20 letters, but two may first differ at letter 38. */
#include "../right-parts.h"

static int compare(const void *a, const void *b) {
    return compare_repeated(a, b, LONGEST);
}

int main(void) {
    print_teams(read_and_sort(compare));
}
