/* The cards go into a search tree that is never balanced, which sorted titles make a list. */
#include "../right-parts.h"

static int root, children[LIMIT + 1][2];
static char is_taken[LIMIT + 1];

/* The link to the first free card with this title, or else to where a new card belongs. */
static int *find(const char *title, int stops_at_free_card) {
    int *link = &root;
    while (*link) {
        int order = strcmp(title, cards[*link]);
        if (order == 0 && stops_at_free_card && !is_taken[*link])
            break;
        link = &children[*link][order >= 0];
    }
    return link;
}

int main(void) {
    int n = read_shelf();
    for (int book = 1; book <= n; book++)
        *find(cards[book], 0) = book;
    for (int book = 1; book <= n; book++) {
        answer[book] = *find(titles[book], 1);
        is_taken[answer[book]] = 1;
    }
    print_answer(n);
}
