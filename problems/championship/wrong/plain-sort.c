/* The names are sorted as in a dictionary, which puts b before ba. */
#include "../right-parts.h"

static int compare(const void *a, const void *b) {
    return strcmp(a, b);
}

int main(void) {
    print_teams(read_and_sort(compare));
}
