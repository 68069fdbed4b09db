/* The key is the first eight letters, since those fit 64 bits. */
#include "../right-parts.h"

static uint64_t key_of(const char *title) {
    uint64_t key;
    memcpy(&key, title, sizeof key);
    return key;
}

int main(void) {
    solve(key_of);
}
