/* The parts of a right solution to `cards`. Books count from 1. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LIMIT = 500000, LONGEST = 10 };

static char titles[LIMIT + 1][LONGEST + 1], cards[LIMIT + 1][LONGEST + 1];
static int answer[LIMIT + 1];

static inline int read_shelf(void) {
    int n = 0;
    if (scanf("%d", &n) != 1)
        return 0;
    for (int book = 1; book <= n; book++)
        if (scanf("%10s%10s", titles[book], cards[book]) != 2)
            return 0;
    return n;
}

static inline void print_answer(int n) {
    for (int book = 1; book <= n; book++)
        printf("%d\n", answer[book]);
}

/* The title as a number in this base, modulo 2^64. The letter a is the digit `a`. */
static inline uint64_t in_base(const char *title, uint64_t base, uint64_t a) {
    uint64_t key = 0;
    for (; *title; title++)
        key = key * base + (uint64_t)(*title - 'a') + a;
    return key;
}

/* Differs for any two titles. */
static inline uint64_t exact_key(const char *title) {
    return in_base(title, 27, 1);
}

struct entry {
    uint64_t key;
    int book;
};

static struct entry by_title[LIMIT], by_card[LIMIT];

static inline int compare_entries(const void *first, const void *second) {
    const struct entry *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->book - b->book;
}

/* Sorts the titles and the cards by their keys, and pairs them off. */
static inline void match(int n, uint64_t key_of(const char *title)) {
    for (int book = 1; book <= n; book++) {
        by_title[book - 1] = (struct entry){key_of(titles[book]), book};
        by_card[book - 1] = (struct entry){key_of(cards[book]), book};
    }
    qsort(by_title, (size_t)n, sizeof *by_title, compare_entries);
    qsort(by_card, (size_t)n, sizeof *by_card, compare_entries);
    for (int i = 0; i < n; i++)
        answer[by_title[i].book] = by_card[i].book;
}

static inline void solve(uint64_t key_of(const char *title)) {
    int n = read_shelf();
    match(n, key_of);
    print_answer(n);
}
