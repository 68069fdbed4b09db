/* The key is an int, which overflows from seven letters on. */
#include "../right-parts.h"

static uint64_t key_of(const char *title) {
    return (uint32_t)exact_key(title);
}

int main(void) {
    solve(key_of);
}
