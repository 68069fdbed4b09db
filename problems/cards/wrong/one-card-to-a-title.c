/* Each title is mapped to one card, so books with the same title all get that one. */
#include "../right-parts.h"

int main(void) {
    int n = read_shelf();
    match(n, exact_key);
    for (int i = 1; i < n; i++)
        if (by_title[i].key == by_title[i - 1].key)
            answer[by_title[i].book] = answer[by_title[i - 1].book];
    print_answer(n);
}
