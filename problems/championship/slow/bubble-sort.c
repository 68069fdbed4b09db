/* A bubble sort makes 10^8 comparisons, and each joins two names twice. */
#include "../right-parts.h"

int main(void) {
    size_t n = read_teams();
    for (size_t pass = 0; pass < n; pass++) {
        for (size_t i = 1; i < n; i++) {
            if (compare_joined(&teams[i - 1], &teams[i]) > 0) {
                struct team kept = teams[i];
                teams[i] = teams[i - 1];
                teams[i - 1] = kept;
            }
        }
    }
    print_teams(n);
}
