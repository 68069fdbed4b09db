/* Each name is repeated to 32 letters, and of two equal keys the longer name goes first. */
#include "../right-parts.h"

static int compare(const void *a, const void *b) {
    int order = compare_repeated(a, b, 32);
    return order ? order : (int)strlen(b) - (int)strlen(a);
}

int main(void) {
    print_teams(read_and_sort(compare));
}
