/* Accepts the tests that `permkit validate cards` accepts without a note on repeated titles. */
#include "../validating.h"

#include <string.h>

enum { LIMIT = 500000, LONGEST = 10 };

static char titles[LIMIT][LONGEST + 1], cards[LIMIT][LONGEST + 1];

static int compare_titles(const void *a, const void *b) {
    return strcmp(a, b);
}

int main(void) {
    uint32_t n = read_number(1, LIMIT);
    read_line_end();
    for (uint32_t book = 0; book < n; book++) {
        read_name(titles[book], LONGEST);
        require(skip(' '), "a space");
        read_name(cards[book], LONGEST);
        read_line_end();
    }
    read_end();
    qsort(titles, n, sizeof *titles, compare_titles);
    qsort(cards, n, sizeof *cards, compare_titles);
    for (uint32_t i = 1; i < n; i++)
        require(strcmp(titles[i - 1], titles[i]) != 0, "distinct titles");
    require(memcmp(titles, cards, n * sizeof *titles) == 0, "each book's title on one card");
    return VALID;
}
