/* The shorter name is padded with its first letter, where it should repeat as a whole. */
#include "../right-parts.h"

static int padded(const char *name, size_t index) {
    return name[index < strlen(name) ? index : 0];
}

static int compare(const void *a, const void *b) {
    for (size_t i = 0; i <= LONGEST; i++)
        if (padded(a, i) != padded(b, i))
            return padded(a, i) - padded(b, i);
    return 0;
}

int main(void) {
    print_teams(read_and_sort(compare));
}
