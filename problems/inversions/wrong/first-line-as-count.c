/* A number alone on the first line is taken for N, which the input does not give. */
#include "../right-parts.h"

int main(void) {
    int n = 0;
    if (scanf("%d", &table[1]) == 1 && getchar() == ' ')
        n++;
    while (scanf("%d", &table[n + 1]) == 1)
        n++;
    solve(n > 0 ? n : 1, take_place);
}
