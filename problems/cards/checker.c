/* Accepts any permutation that gives each book a card with its title. */
#include "../checking.h"

enum { LIMIT = 500000, LONGEST = 10 };

static char titles[LIMIT + 1][LONGEST + 1], cards[LIMIT + 1][LONGEST + 1];
static bool is_taken[LIMIT + 1];

int main(int argc, char **argv) {
    open_files(argc, argv);
    uint32_t n = read_trusted_number(input);
    require_of_jury(n <= LIMIT, "INPUT has too many books");
    for (uint32_t book = 1; book <= n; book++)
        require_of_jury(fscanf(input, "%10s%10s", titles[book], cards[book]) == 2,
                        "INPUT lacks a title");
    for (uint32_t book = 1; book <= n; book++) {
        uint32_t holder = read_unused_entry(book, n, is_taken);
        if (strcmp(titles[book], cards[holder]) != 0)
            reject("book %" PRIu32 " is %s, but the card in book %" PRIu32 " is %s", book,
                   titles[book], holder, cards[holder]);
    }
    return conclude();
}
