/* Accepts any order of the teams that gives the same string as the jury's. */
#include "../checking.h"

enum { LIMIT = 10000, LONGEST = 20 };

static char names[LIMIT + 1][LONGEST + 1];
static char best[LIMIT * LONGEST + 1], given[LIMIT * LONGEST + 1];
static bool is_placed[LIMIT + 1];

/* Returns the new end of the string. */
static char *append(char *end, const char *name) {
    size_t length = strlen(name);
    memcpy(end, name, length + 1);
    return end + length;
}

int main(int argc, char **argv) {
    open_files(argc, argv);
    uint32_t n = read_trusted_number(input);
    require_of_jury(n <= LIMIT, "INPUT has too many teams");
    for (uint32_t team = 1; team <= n; team++)
        require_of_jury(fscanf(input, "%20s", names[team]) == 1, "INPUT lacks a name");
    char *best_end = best;
    char *given_end = given;
    for (uint32_t place = 1; place <= n; place++) {
        uint32_t team = read_trusted_number(jury);
        require_of_jury(team >= 1 && team <= n, "ANSWER names a team that there is not");
        best_end = append(best_end, names[team]);
        given_end = append(given_end, names[read_unused_entry(place, n, is_placed)]);
    }
    require_of_jury(strcmp(given, best) >= 0, "OUTPUT is better than ANSWER");
    for (size_t i = 0; given[i]; i++)
        if (given[i] != best[i])
            reject("letter %zu of the joined names is %c, but can be %c", i + 1, given[i], best[i]);
    return conclude();
}
