/* Each card is found by a search through all the books, which takes quadratic time. */
#include "../right-parts.h"

int main(void) {
    int n = read_shelf();
    for (int book = 1; book <= n; book++) {
        int holder = 1;
        while (holder < n && strcmp(cards[holder], titles[book]) != 0)
            holder++;
        cards[holder][0] = '\0';
        answer[book] = holder;
    }
    print_answer(n);
}
