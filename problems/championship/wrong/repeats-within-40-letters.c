/* The key is name * (40 / length), which for a name of 14 letters ends at letter 28. */
#include "../right-parts.h"

static size_t key_length(size_t length) {
    return length * ((size_t)2 * LONGEST / length);
}

static int compare(const void *a, const void *b) {
    return compare_keys(a, b, key_length);
}

int main(void) {
    print_teams(read_and_sort(compare));
}
