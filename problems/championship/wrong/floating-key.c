/* The repeated name is read as a fraction, but a double holds only 11 letters of it. */
#include "../right-parts.h"

static double key_of(const char *name) {
    double value = 0, power = 1;
    for (; *name; name++) {
        value = 26 * value + (*name - 'a');
        power *= 26;
    }
    return value / (power - 1);
}

static int compare(const void *a, const void *b) {
    return (key_of(a) > key_of(b)) - (key_of(a) < key_of(b));
}

int main(void) {
    print_teams(read_and_sort(compare));
}
