/* Titles are padded with zeros in base 26, which has no digit for z: az is the same as b. */
#include "../right-parts.h"

static uint64_t key_of(const char *title) {
    uint64_t key = in_base(title, 26, 1);
    for (size_t length = strlen(title); length < LONGEST; length++)
        key *= 26;
    return key;
}

int main(void) {
    solve(key_of);
}
