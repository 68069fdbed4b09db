/* Each letter takes eight bits of the key, so the first two of ten are shifted out. */
#include "../right-parts.h"

static uint64_t key_of(const char *title) {
    return in_base(title, 256, 'a');
}

int main(void) {
    solve(key_of);
}
