/* The checker of `cards`: each book must get a card with its title, and no card may serve two. */
#include "../checking.h"

enum { LIMIT = 500000, LONGEST = 10 };

static char titles[LIMIT + 1][LONGEST + 1], cards[LIMIT + 1][LONGEST + 1];

static int read_test(FILE *input) {
    int n = read_in_range(input, 1, LIMIT);
    for (int book = 1; book <= n; book++)
        if (!read_word(input, titles[book], LONGEST + 1) ||
            !read_word(input, cards[book], LONGEST + 1))
            stop(FAILURE, "book %d needs two titles of at most %d letters", book, LONGEST);
    return n;
}

static void judge(const long long *entries, int n) {
    require_permutation(entries, n);
    for (int book = 1; book <= n; book++)
        if (strcmp(titles[book], cards[entries[book]]) != 0)
            stop(WRONG_ANSWER, "book %d is '%s', but the card in book %lld is '%s'", book,
                 titles[book], entries[book], cards[entries[book]]);
}
