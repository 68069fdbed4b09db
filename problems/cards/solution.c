/* cards: for each book, print the number of the book that holds its card.
 *
 * Ten letters of five bits fit two 32-bit numbers, so titles are hashed and compared as numbers.
 * The cards of one hash form a list in input order, and each book takes the first card with its
 * title out of that list. The statement's titles are distinct, but should they repeat, the k-th
 * book with a title gets the k-th card.
 *
 * Cost: O(n) expected time, O(n) memory.
 * Compiles as C89, any later C, or C++, where an int has 32 bits. With -DUSE_FILES it reads
 * input.txt and writes output.txt. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if !defined __cplusplus && !(defined __STDC_VERSION__ && __STDC_VERSION__ >= 199901L)
#define inline /* C89 has no such word */
#endif

/* C89 has no type that is sure to have 64 bits. So the letters at odd places from the end make one
 * number in base 32, and those at even places another. */
struct title {
    unsigned odd, even;
};

/* Books count from 1, which leaves 0 to mean none. */
struct shelf {
    struct title *titles, *cards;
    unsigned *first; /* for each hash, the first book whose card has it */
    unsigned *next;  /* for each book, the next one in its list */
    unsigned hash_bits;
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

static unsigned read_count(void) {
    unsigned count = 0;
    char byte = next_byte();
    while (byte && (byte < '0' || byte > '9')) /* such as a byte order mark */
        byte = next_byte();
    for (; byte >= '0'; byte = next_byte())
        count = 10 * count + (unsigned)(byte - '0');
    return count;
}

/* Letters count from 1, or "a" and "aa" would be the same number. */
static inline struct title read_title(void) {
    struct title title = {0, 0};
    char byte = next_byte();
    while (byte && byte < 'a')
        byte = next_byte();
    for (; byte >= 'a'; byte = next_byte()) {
        unsigned longer = 32 * title.even + (unsigned)(byte - 'a' + 1);
        title.even = title.odd;
        title.odd = longer;
    }
    return title;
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

/* The top bits of products with large odd numbers depend on every letter. */
static unsigned *list_for(const struct shelf *shelf, struct title title) {
    unsigned hash = title.even * 0x6659fd93U + title.odd * 0xd6e8feb9U;
    return &shelf->first[hash >> (32 - shelf->hash_bits)];
}

/* Backwards, so that each list starts with its earliest card. */
static void index_cards(const struct shelf *shelf, unsigned n) {
    unsigned book;
    for (book = n; book > 0; book--) {
        unsigned *list = list_for(shelf, shelf->cards[book]);
        shelf->next[book] = *list;
        *list = book;
    }
}

static unsigned claim_card(const struct shelf *shelf, struct title title) {
    unsigned *link = list_for(shelf, title), holder;
    while (*link && memcmp(&shelf->cards[*link], &title, sizeof title) != 0)
        link = &shelf->next[*link];
    holder = *link;
    *link = shelf->next[holder];
    return holder;
}

int main(void) {
    struct shelf shelf;
    unsigned *answer, n, book;
    use_files();
    n = read_count();
    shelf.hash_bits = 1;
    while (shelf.hash_bits < 31 && 1U << shelf.hash_bits < n)
        shelf.hash_bits++;
    shelf.first = (unsigned *)or_exit(calloc((size_t)1 << shelf.hash_bits, sizeof(unsigned)));
    shelf.titles = (struct title *)or_exit(calloc(n + 1, sizeof(struct title)));
    shelf.cards = (struct title *)or_exit(calloc(n + 1, sizeof(struct title)));
    shelf.next = (unsigned *)or_exit(calloc(n + 1, sizeof(unsigned)));
    answer = (unsigned *)or_exit(calloc(n + 1, sizeof(unsigned)));
    for (book = 1; book <= n; book++) {
        shelf.titles[book] = read_title();
        shelf.cards[book] = read_title();
    }
    index_cards(&shelf, n);
    for (book = 1; book <= n; book++)
        answer[book] = claim_card(&shelf, shelf.titles[book]);
    print_numbers(answer + 1, n);
    free(answer);
    free(shelf.next);
    free(shelf.cards);
    free(shelf.titles);
    free(shelf.first);
    return 0;
}
