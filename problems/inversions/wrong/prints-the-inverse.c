/* The inverse permutation is printed, and not its inversion table. */
#include "../right-parts.h"

int main(void) {
    int n = read_table();
    fill_tree(n);
    for (int value = 1; value <= n; value++)
        answer[value] = take_place(n, table[value]);
    print_numbers(answer, n);
}
