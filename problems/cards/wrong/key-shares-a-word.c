/* The key is shifted to make room for the book's number, and loses its top 3 bits. */
#include "../right-parts.h"

static uint64_t key_of(const char *title) {
    return exact_key(title) << 19;
}

int main(void) {
    solve(key_of);
}
