/* The key is name * (20 / length + 1), which for a name of 11 letters ends at letter 22. */
#include "../right-parts.h"

static size_t key_length(size_t length) {
    return length * (LONGEST / length + 1);
}

static int compare(const void *a, const void *b) {
    return compare_keys(a, b, key_length);
}

int main(void) {
    print_teams(read_and_sort(compare));
}
