/* Books count from 1 but stop below the limit, so the largest test loses its last one. */
#include "../right-parts.h"

int main(void) {
    int n = read_shelf();
    match(n < LIMIT ? n : LIMIT - 1, exact_key);
    print_answer(n);
}
