/* A team's number is looked up by its name, so equal names get the same number. */
#include "../right-parts.h"

int main(void) {
    size_t n = read_and_sort(compare_joined);
    for (size_t i = 1; i < n; i++)
        if (strcmp(teams[i].name, teams[i - 1].name) == 0)
            teams[i].number = teams[i - 1].number;
    print_teams(n);
}
