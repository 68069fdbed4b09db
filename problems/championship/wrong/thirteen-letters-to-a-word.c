/* The key packs 12, 13 and 13 letters of 5 bits into three words, which have 64 bits and not 65. */
#include "../right-parts.h"

static unsigned long long pack(const char *name, size_t first, size_t end) {
    unsigned long long word = 0;
    for (size_t i = first, length = strlen(name); i < end; i++)
        word = word << 5 | (unsigned)(name[i % length] - 'a');
    return word;
}

static int compare(const void *a, const void *b) {
    static const size_t bounds[] = {0, 12, 25, 38};
    for (int i = 0; i < 3; i++) {
        unsigned long long x = pack(a, bounds[i], bounds[i + 1]);
        unsigned long long y = pack(b, bounds[i], bounds[i + 1]);
        if (x != y)
            return x < y ? -1 : 1;
    }
    return 0;
}

int main(void) {
    print_teams(read_and_sort(compare));
}
