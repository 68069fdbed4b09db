/* It says whose card each book holds, and not which book holds each card. */
#include "../right-parts.h"

int main(void) {
    int n = read_shelf();
    match(n, exact_key);
    for (int i = 0; i < n; i++)
        answer[by_card[i].book] = by_title[i].book;
    print_answer(n);
}
