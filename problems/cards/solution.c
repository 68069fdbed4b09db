/* cards: for each book, print the number of the book that holds its card.
 *
 * Ten letters of five bits fit one 64-bit number, so titles are hashed and compared as numbers. The
 * cards of one hash form a list in input order, and each book takes the first card with its title
 * out of that list. So the k-th book with a title gets the k-th card, and never has to pass the
 * equal cards that went before.
 *
 * Cost: O(n) expected time, O(n) memory.
 * Compiles as C99 or C++. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Books count from 1, which leaves 0 to mean none. */
struct shelf {
    uint64_t *titles, *cards;
    uint32_t *first; /* for each hash, the first book whose card has it */
    uint32_t *next;  /* for each book, the next one in its list */
    uint32_t hash_bits;
};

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

static uint32_t read_count(void) {
    char byte = next_byte();
    while (byte && (byte < '0' || byte > '9')) /* such as a byte order mark */
        byte = next_byte();
    uint32_t count = 0;
    for (; byte >= '0'; byte = next_byte())
        count = 10 * count + (uint32_t)(byte - '0');
    return count;
}

/* Letters count from 1, or "a" and "aa" would be the same number. */
static inline uint64_t read_title(void) {
    char byte = next_byte();
    while (byte && byte < 'a')
        byte = next_byte();
    uint64_t title = 0;
    for (; byte >= 'a'; byte = next_byte())
        title = 32 * title + (uint64_t)(byte - 'a' + 1);
    return title;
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
        block[size++] = '\n';
        if (i + 1 == n || size + 11 > sizeof block) {
            fwrite(block, 1, size, stdout);
            size = 0;
        }
    }
}

/* The top bits of a product with a large odd number depend on every letter. */
static uint32_t *list_for(const struct shelf *shelf, uint64_t title) {
    return &shelf->first[title * 0xd6e8feb86659fd93ULL >> (64 - shelf->hash_bits)];
}

/* Backwards, so that each list starts with its earliest card. */
static void index_cards(const struct shelf *shelf, uint32_t n) {
    for (uint32_t book = n; book > 0; book--) {
        uint32_t *list = list_for(shelf, shelf->cards[book]);
        shelf->next[book] = *list;
        *list = book;
    }
}

static uint32_t claim_card(const struct shelf *shelf, uint64_t title) {
    uint32_t *link = list_for(shelf, title);
    while (*link && shelf->cards[*link] != title)
        link = &shelf->next[*link];
    uint32_t holder = *link;
    *link = shelf->next[holder];
    return holder;
}

int main(void) {
    uint32_t n = read_count();
    struct shelf shelf;
    shelf.hash_bits = 1;
    while ((1ULL << shelf.hash_bits) < 2ULL * n)
        shelf.hash_bits++;
    shelf.first = (uint32_t *)or_exit(calloc((size_t)1 << shelf.hash_bits, sizeof(uint32_t)));
    shelf.titles = (uint64_t *)or_exit(calloc(n + 1, sizeof(uint64_t)));
    shelf.cards = (uint64_t *)or_exit(calloc(n + 1, sizeof(uint64_t)));
    shelf.next = (uint32_t *)or_exit(calloc(n + 1, sizeof(uint32_t)));
    uint32_t *answer = (uint32_t *)or_exit(calloc(n + 1, sizeof(uint32_t)));
    for (uint32_t book = 1; book <= n; book++) {
        shelf.titles[book] = read_title();
        shelf.cards[book] = read_title();
    }
    index_cards(&shelf, n);
    for (uint32_t book = 1; book <= n; book++)
        answer[book] = claim_card(&shelf, shelf.titles[book]);
    print_numbers(answer + 1, n);
    free(answer);
    free(shelf.next);
    free(shelf.cards);
    free(shelf.titles);
    free(shelf.first);
    return 0;
}
