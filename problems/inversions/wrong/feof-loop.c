/* feof() is true only after a read has failed, so the last line end adds an entry. */
#include "../right-parts.h"

int main(void) {
    int n = 0;
    while (!feof(stdin))
        if (scanf("%d", &table[++n]) != 1)
            table[n] = 0;
    solve(n <= LIMIT ? n : LIMIT, take_place);
}
