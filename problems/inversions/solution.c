/* inversions: given the inversion table of a permutation A, print that of A's inverse.
 *
 * Put the values into a row of free places, smallest first, counting everything from 0. The places
 * that stay free are for greater values, so v must leave table[v] of them to its left. If that puts
 * v at place p, then p - table[v] smaller values stand to its left and the other v + table[v] - p
 * to its right. That is entry p of the inverse's table, so A itself is never built.
 *
 * A binary tree of counts finds each place. Cost: O(N log N) time, O(N) memory.
 * Compiles as C99 or C++. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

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
static size_t read_table(uint32_t **table) {
    size_t n = 0;
    size_t room = 0;
    for (char byte = next_byte(); byte; byte = next_byte()) {
        if (byte < '0' || byte > '9')
            continue;
        uint32_t entry = 0;
        for (; byte >= '0'; byte = next_byte())
            entry = 10 * entry + (uint32_t)(byte - '0');
        if (n == room) {
            room = 2 * room + 1024;
            *table = (uint32_t *)or_exit(realloc(*table, room * sizeof **table));
        }
        (*table)[n++] = entry;
    }
    return n;
}

static void print_numbers(const uint32_t *numbers, size_t n) {
    static char block[1 << 16];
    size_t size = 0;
    for (size_t i = 0; i < n; i++) {
        size_t digits = 1;
        for (uint64_t power = 10; power <= numbers[i]; power *= 10)
            digits++;
        size += digits;
        char *digit = block + size;
        for (uint32_t rest = numbers[i]; digits-- > 0; rest /= 10)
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
static uint32_t *new_tree(size_t width) {
    uint32_t *free_left = (uint32_t *)or_exit(calloc(width, sizeof *free_left));
    for (size_t node = 1; node < width; node++)
        free_left[node] = node == 1 ? (uint32_t)(width / 2) : free_left[node / 2] / 2;
    return free_left;
}

/* Takes the free place that has `skip` free places before it. */
static uint32_t take_place(uint32_t *free_left, size_t width, uint32_t skip) {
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
    return (uint32_t)(node - width);
}

int main(void) {
    uint32_t *table = NULL;
    size_t n = read_table(&table);
    size_t width = 1;
    while (width < n)
        width *= 2;
    uint32_t *free_left = new_tree(width);
    uint32_t *answer = (uint32_t *)or_exit(calloc(width, sizeof *answer));
    for (uint32_t value = 0; value < n; value++) {
        uint32_t place = take_place(free_left, width, table[value]);
        answer[place] = value + table[value] - place;
    }
    print_numbers(answer, n);
    free(answer);
    free(free_left);
    free(table);
    return 0;
}
