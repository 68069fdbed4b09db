/* Accepts the same tests as `permkit validate inversions`. */
#include "../validating.h"

enum { LIMIT = 262144 };

int main(void) {
    uint32_t n = 0;
    uint32_t least_n = 0; /* entry v is at most N - v */
    for (bool is_over = false; !is_over;) {
        require(++n <= LIMIT, "at most 262144 entries");
        uint32_t entry = read_number(0, LIMIT - 1);
        least_n = n + entry > least_n ? n + entry : least_n;
        if (!skip(' ')) {
            read_line_end();
            is_over = peek() == EOF;
        }
    }
    require(least_n <= n, "every entry v to be at most N - v");
    return VALID;
}
