/* Only the first line is read. */
#include "../right-parts.h"

int main(void) {
    int n = 0;
    while (scanf("%d", &table[++n]) == 1 && getchar() == ' ')
        continue;
    solve(n, take_place);
}
