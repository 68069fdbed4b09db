/* The loop stops below the limit, so the largest test loses a team. */
#include "../right-parts.h"

int main(void) {
    size_t n = read_and_sort(compare_joined);
    print_teams(n < LIMIT ? n : LIMIT - 1);
}
