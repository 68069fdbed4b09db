/* Names are taken as equal if their polynomial hashes modulo 10^9 + 7 are. */
#include "../right-parts.h"

static long long hash_of(const char *name) {
    long long hash = 0;
    for (; *name; name++)
        hash = (hash * 31 + *name) % 1000000007;
    return hash;
}

static int compare(const void *a, const void *b) {
    return hash_of(a) == hash_of(b) ? 0 : compare_joined(a, b);
}

int main(void) {
    print_teams(read_and_sort(compare));
}
