/* championship: order the teams so that their names, joined, give the smallest string.
 *
 * Neighbours a and b should change places whenever b + a < a + b. That holds exactly when b b b ...
 * is below a a a ..., so it is a true order, and sorting by it leaves nothing to improve. A plain
 * sort of the names is wrong: "ba" must stand before "b". A name may hold any bytes but white
 * space and NUL.
 *
 * Cost: O(N log N) comparisons, each of at most |a| + |b| letters; O(N) memory beside the input.
 * Compiles as C89, any later C, or C++, where an int has 32 bits. With -DUSE_FILES it reads
 * input.txt and writes output.txt. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct team {
    unsigned long start; /* the first letters of the repeated name, which settle most comparisons */
    const char *name;
    unsigned length, number;
};

static void use_files(void) {
#ifdef USE_FILES
    if (!freopen("input.txt", "r", stdin) || !freopen("output.txt", "w", stdout)) {
        perror("cannot open input.txt or output.txt");
        exit(EXIT_FAILURE);
    }
#endif
}

static void *or_exit(void *memory) {
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

/* All of standard input, with a NUL after it. scanf() would take longer than the algorithm. */
static char *read_all(void) {
    char *text = NULL;
    size_t size = 0, room;
    for (room = 1 << 16;; room *= 2) {
        text = (char *)or_exit(realloc(text, room + 1));
        size += fread(text + size, 1, room - size, stdin);
        if (size < room)
            break;
    }
    text[size] = '\0';
    return text;
}

static void print_numbers(const unsigned *numbers, size_t n) {
    static char block[1 << 16];
    size_t size = 0, i;
    for (i = 0; i < n; i++) {
        size_t digits = 1, power;
        unsigned rest = numbers[i];
        char *digit;
        for (power = 10; power <= rest; power *= 10)
            digits++;
        size += digits;
        for (digit = block + size; digits-- > 0; rest /= 10)
            *--digit = (char)('0' + rest % 10);
        block[size++] = '\n';
        if (i + 1 == n || size + 11 > sizeof block) {
            fwrite(block, 1, size, stdout);
            size = 0;
        }
    }
}

static int is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* A step through a name that is repeated for ever. */
static unsigned next_index(const struct team *team, unsigned index) {
    return index + 1 < team->length ? index + 1 : 0;
}

/* Returns the text after the name. */
static const char *read_team(const char *text, unsigned number, struct team *team) {
    unsigned letters, i = 0;
    while (is_space(*text))
        text++;
    team->name = text;
    while (*text && !is_space(*text))
        text++;
    team->length = (unsigned)(text - team->name);
    team->number = number;
    team->start = 0;
    for (letters = 0; letters < sizeof team->start; letters++, i = next_index(team, i))
        team->start = team->start << 8 | (unsigned char)team->name[i];
    return text;
}

/* Repetitions that agree for |a| + |b| letters agree for ever. Such teams keep their input
 * order. */
static int compare_teams(const void *first, const void *second) {
    const struct team *a = (const struct team *)first;
    const struct team *b = (const struct team *)second;
    unsigned left, i = 0, j = 0;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    for (left = a->length + b->length; left > 0; left--) {
        if (a->name[i] != b->name[j])
            return (unsigned char)a->name[i] - (unsigned char)b->name[j];
        i = next_index(a, i);
        j = next_index(b, j);
    }
    return a->number < b->number ? -1 : a->number > b->number;
}

int main(void) {
    char *input, *after_count;
    const char *text;
    struct team *teams;
    unsigned *answer, i;
    size_t n;
    use_files();
    input = read_all();
    text = input + strcspn(input, "123456789"); /* past any byte order mark */
    n = strtoul(text, &after_count, 10);
    text = after_count;
    teams = (struct team *)or_exit(calloc(n, sizeof *teams));
    for (i = 0; i < n; i++)
        text = read_team(text, i + 1, &teams[i]);
    qsort(teams, n, sizeof *teams, compare_teams);
    answer = (unsigned *)or_exit(calloc(n, sizeof *answer));
    for (i = 0; i < n; i++)
        answer[i] = teams[i].number;
    print_numbers(answer, n);
    free(answer);
    free(teams);
    free(input);
    return 0;
}
