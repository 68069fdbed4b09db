/* Titles are taken as equal if their polynomial hashes modulo 10^9 + 7 are. */
#include "../right-parts.h"

static uint64_t key_of(const char *title) {
    return in_base(title, 31, 1) % 1000000007;
}

int main(void) {
    solve(key_of);
}
