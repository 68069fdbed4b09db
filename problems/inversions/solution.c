/* inversions: given the inversion table of a permutation A, print that of A's inverse.
 *
 * Put the values into a row of free places, smallest first, counting everything from 0. The places
 * that stay free are for greater values, so v must leave table[v] of them to its left. If that puts
 * v at place p, then p - table[v] smaller values stand to its left and the other v + table[v] - p
 * to its right. That is entry p of the inverse's table, so A itself is never built.
 *
 * A binary tree of counts finds each place. Cost: O(N log N) time, O(N) memory.
 * Compiles as C89, any later C, or C++, where an int has 32 bits. With -DUSE_FILES it reads
 * input.txt and writes output.txt. */
#include <stdio.h>
#include <stdlib.h>

#if !defined __cplusplus && !(defined __STDC_VERSION__ && __STDC_VERSION__ >= 199901L)
#define inline /* C89 has no such word */
#endif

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

/* The next byte of the input, or 0 at its end. scanf() would take longer than the algorithm. */
static inline char next_byte(void) {
    static char block[1 << 16];
    static size_t at, size;
    if (at == size) {
        at = 0;
        size = fread(block, 1, sizeof block, stdin);
        if (size == 0)
            return 0;
    }
    return block[at++];
}

/* N is not given, so the array grows until the input ends. */
static size_t read_table(unsigned **table) {
    size_t n = 0;
    size_t room = 0;
    char byte;
    for (byte = next_byte(); byte; byte = next_byte()) {
        unsigned entry = 0;
        if (byte < '0' || byte > '9')
            continue;
        for (; byte >= '0'; byte = next_byte())
            entry = 10 * entry + (unsigned)(byte - '0');
        if (n == room) {
            room = 2 * room + 1024;
            *table = (unsigned *)or_exit(realloc(*table, room * sizeof **table));
        }
        (*table)[n++] = entry;
    }
    return n;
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
        block[size++] = i + 1 < n ? ' ' : '\n';
        if (i + 1 == n || size + 11 > sizeof block) {
            fwrite(block, 1, size, stdout);
            size = 0;
        }
    }
}

/* Node 1 is the root, node k has the children 2k and 2k + 1, and place p is node width + p. Each
 * inner node holds the number of free places under its left child. */
static unsigned *new_tree(size_t width) {
    unsigned *free_left = (unsigned *)or_exit(calloc(width, sizeof *free_left));
    size_t node;
    for (node = 1; node < width; node++)
        free_left[node] = node == 1 ? (unsigned)(width / 2) : free_left[node / 2] / 2;
    return free_left;
}

/* Takes the free place that has `skip` free places before it. */
static unsigned take_place(unsigned *free_left, size_t width, unsigned skip) {
    size_t node = 1;
    while (node < width) {
        if (skip < free_left[node]) {
            free_left[node]--;
            node = 2 * node;
        } else {
            skip -= free_left[node];
            node = 2 * node + 1;
        }
    }
    return (unsigned)(node - width);
}

int main(void) {
    unsigned *table = NULL, *free_left, *answer, value;
    size_t n, width = 1;
    use_files();
    n = read_table(&table);
    while (width < n)
        width *= 2;
    free_left = new_tree(width);
    answer = (unsigned *)or_exit(calloc(width, sizeof *answer));
    for (value = 0; value < n; value++) {
        unsigned place = take_place(free_left, width, table[value]);
        answer[place] = value + table[value] - place;
    }
    print_numbers(answer, n);
    free(answer);
    free(free_left);
    free(table);
    return 0;
}
