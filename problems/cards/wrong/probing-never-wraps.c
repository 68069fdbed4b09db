/* A search of the hash table stops at its end, where it should go on from the start. */
#include "../right-parts.h"

enum { SLOTS = 2000003 };

static int holders[SLOTS + 1];

static int *slot_of(const char *title) {
    size_t at = exact_key(title) % SLOTS;
    while (at < SLOTS && holders[at] && strcmp(cards[holders[at]], title) != 0)
        at++;
    return &holders[at];
}

int main(void) {
    int n = read_shelf();
    for (int book = 1; book <= n; book++)
        *slot_of(cards[book]) = book;
    for (int book = 1; book <= n; book++)
        answer[book] = *slot_of(titles[book]);
    print_answer(n);
}
