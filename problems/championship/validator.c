/* Accepts the same tests as `permkit validate championship`. */
#include "../validating.h"

enum { LIMIT = 10000, LONGEST = 20 };

int main(void) {
    uint32_t n = read_number(1, LIMIT);
    read_line_end();
    for (uint32_t team = 0; team < n; team++) {
        char name[LONGEST + 1];
        read_name(name, LONGEST);
        read_line_end();
    }
    read_end();
    return VALID;
}
