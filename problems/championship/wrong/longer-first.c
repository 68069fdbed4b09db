/* A name always goes after a longer one that starts with it, which puts bc before b. */
#include "../right-parts.h"

static int compare(const void *a, const void *b) {
    return compare_sums(a, "{", b, "{"); /* the character after z */
}

int main(void) {
    print_teams(read_and_sort(compare));
}
