/* Titles are taken as equal if their hashes, as Java's hashCode() makes them, are. */
#include "../right-parts.h"

static uint64_t key_of(const char *title) {
    return (uint32_t)in_base(title, 31, 'a');
}

int main(void) {
    solve(key_of);
}
