/* A permutation and its inverse have as many inversions, but not the same table. */
#include "../right-parts.h"

int main(void) {
    print_numbers(table, read_table());
}
