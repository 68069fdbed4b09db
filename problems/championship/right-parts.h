/* The parts of a right solution to `championship`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LIMIT = 10000, LONGEST = 20 };

struct team {
    char name[LONGEST + 1];
    int number;
};

static struct team teams[LIMIT];

static inline size_t read_teams(void) {
    size_t n = 0;
    if (scanf("%zu", &n) != 1)
        return 0;
    for (size_t i = 0; i < n && scanf("%20s", teams[i].name) == 1; i++)
        teams[i].number = (int)i + 1;
    return n;
}

static inline void print_teams(size_t n) {
    for (size_t i = 0; i < n; i++)
        printf("%d\n", teams[i].number);
}

/* Compares a + b with c + d. */
static inline int compare_sums(const char *a, const char *b, const char *c, const char *d) {
    char left[2 * LONGEST + 1], right[2 * LONGEST + 1];
    snprintf(left, sizeof left, "%s%s", a, b);
    snprintf(right, sizeof right, "%s%s", c, d);
    return strcmp(left, right);
}

/* The right comparison. As all those here, it gets a team as a pointer to the name. */
static inline int compare_joined(const void *a, const void *b) {
    return compare_sums(a, b, b, a);
}

/* Compares the first letters of two names that are each repeated for ever. */
static inline int compare_repeated(const char *a, const char *b, size_t letters) {
    size_t a_length = strlen(a), b_length = strlen(b);
    for (size_t i = 0; i < letters; i++)
        if (a[i % a_length] != b[i % b_length])
            return a[i % a_length] - b[i % b_length];
    return 0;
}

/* Compares two names that are each repeated up to a length that depends on its own. */
static inline int compare_keys(const char *a, const char *b, size_t key_length(size_t length)) {
    size_t a_length = key_length(strlen(a)), b_length = key_length(strlen(b));
    int order = compare_repeated(a, b, a_length < b_length ? a_length : b_length);
    return order ? order : (int)a_length - (int)b_length;
}

static inline size_t read_and_sort(int compare(const void *, const void *)) {
    size_t n = read_teams();
    qsort(teams, n, sizeof *teams, compare);
    return n;
}
