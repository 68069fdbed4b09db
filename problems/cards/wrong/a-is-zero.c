/* The letter a is the digit 0, so b and ab have the same key. */
#include "../right-parts.h"

static uint64_t key_of(const char *title) {
    return in_base(title, 26, 0);
}

int main(void) {
    solve(key_of);
}
