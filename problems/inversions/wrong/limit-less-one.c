/* Entries count from 1 but stop below the limit, so the largest test loses its last one. */
#include "../right-parts.h"

int main(void) {
    int n = read_table();
    solve(n < LIMIT ? n : LIMIT - 1, take_place);
}
