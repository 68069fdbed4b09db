/* Tests of `cards`: a choice of titles, and a way to deal their cards among the books. */
#include "problems/cards/cards.h"

#include "problems/collisions.h"
#include "support/pages.h"
#include "support/wide.h"

#include <inttypes.h>

static uint64_t draw_title(struct pk_rng *rng) {
    enum { SHORTEST = 4 };
    return draw_word(rng, draw_between(rng, SHORTEST, LONGEST_TITLE));
}

/* Takes titles until every book has one, and passes over any that it already has. */
struct catalog {
    uint64_t *titles;
    size_t count, books;
    uint64_t *slots; /* an open-addressing set, two for each book */
};

static bool open_catalog(struct catalog *catalog, uint64_t *titles, size_t books) {
    *catalog = (struct catalog){.titles = titles, .books = books};
    catalog->slots = pk_pages_new(2 * books, sizeof *catalog->slots);
    return catalog->slots || fail_no_memory();
}

static bool is_full(const struct catalog *catalog) {
    return catalog->count == catalog->books;
}

/* 0 is no title, and is passed over too. */
static void offer_title(struct catalog *catalog, uint64_t title) {
    if (!title || is_full(catalog))
        return;
    const size_t capacity = 2 * catalog->books;
    uint64_t hash = title * UINT64_C(0x9e3779b97f4a7c15);
    size_t at = (size_t)wide_high(wide_product(hash, capacity));
    for (; catalog->slots[at]; at = at + 1 < capacity ? at + 1 : 0)
        if (catalog->slots[at] == title)
            return;
    catalog->slots[at] = catalog->titles[catalog->count++] = title;
}

static void close_catalog(struct catalog *catalog) {
    pk_pages_free(catalog->slots);
}

enum deal { DEAL_AT_RANDOM, DEAL_IN_ONE_CYCLE, DEAL_IN_PLACE };

struct recipe {
    bool (*choose_titles)(struct generation *job, uint64_t *titles); /* one for every book */
    enum deal deal;
};

static bool distinct_titles(struct generation *job, uint64_t *titles) {
    struct catalog catalog;
    if (!open_catalog(&catalog, titles, job->n))
        return false;
    while (!is_full(&catalog))
        offer_title(&catalog, draw_title(&job->rng));
    close_catalog(&catalog);
    return true;
}

/* Counts from aaaaaaaaaa upward, or from zzzzzzzzzz downward. */
static uint64_t title_from_end(uint32_t number, bool descends) {
    uint64_t title = 0;
    for (uint32_t letters = 0; letters < LONGEST_TITLE; letters++, number /= ALPHABET) {
        uint32_t digit = number % ALPHABET;
        title = with_first_letter(title, LETTER_A + (descends ? ALPHABET - 1 - digit : digit));
    }
    return title;
}

static bool counting_titles(struct generation *job, uint64_t *titles) {
    for (uint32_t book = 0; book < job->n; book++)
        titles[book] = title_from_end(book, false);
    return true;
}

static bool backward_counting_titles(struct generation *job, uint64_t *titles) {
    for (uint32_t book = 0; book < job->n; book++)
        for (uint32_t rest = book, letters = 0; letters < LONGEST_TITLE;
             letters++, rest /= ALPHABET)
            titles[book] |= (uint64_t)(LETTER_A + rest % ALPHABET) << letters * LETTER_BITS;
    return true;
}

/* Families of four around a stem without the letter a: b, ba, ab, aba. */
static bool padded_titles(struct generation *job, uint64_t *titles) {
    enum { FAMILY = 4, STEM_LETTERS = ALPHABET - 1 };
    for (uint32_t book = 0; book < job->n; book++) {
        uint64_t title = book % 2 ? LETTER_A : 0;
        for (uint32_t rest = book / FAMILY + 1; rest > 0; rest = (rest - 1) / STEM_LETTERS)
            title = with_first_letter(title, LETTER_A + 1 + (rest - 1) % STEM_LETTERS);
        titles[book] = book % FAMILY >= 2 ? with_first_letter(title, LETTER_A) : title;
    }
    return true;
}

static bool repeated_titles(struct generation *job, uint64_t *titles) {
    enum { BOOKS_PER_TITLE = 3 };
    for (uint32_t book = 0; book < job->n; book++)
        titles[book] = book % BOOKS_PER_TITLE == 0 ? draw_title(&job->rng)
                                                   : titles[pk_rng_below(&job->rng, book)];
    return true;
}

static bool equal_titles(struct generation *job, uint64_t *titles) {
    uint64_t title = draw_title(&job->rng);
    for (uint32_t book = 0; book < job->n; book++)
        titles[book] = title;
    return true;
}

/* Every title of one letter, then every title of two, and so on. */
static bool short_titles(struct generation *job, uint64_t *titles) {
    for (uint32_t book = 0; book < job->n; book++)
        for (uint32_t rest = book + 1; rest > 0; rest = (rest - 1) / ALPHABET)
            titles[book] = with_first_letter(titles[book], LETTER_A + (rest - 1) % ALPHABET);
    return true;
}

/* zzzzzzzzzz, a, aaaaaaaaaa and z, and then long titles from both ends of the dictionary in turn.
 * They are shuffled, since a sentinel does harm only on one side of a merge. */
static bool extreme_titles(struct generation *job, uint64_t *titles) {
    const uint64_t firsts[] = {title_from_end(0, true), LETTER_A, title_from_end(0, false),
                               LETTER_A + ALPHABET - 1};
    for (uint32_t book = 0; book < job->n; book++) {
        uint32_t place = draw_between(&job->rng, 0, book);
        titles[book] = titles[place];
        titles[place] =
            book < COUNT_OF(firsts) ? firsts[book] : title_from_end(book / 2 - 1, book % 2 == 0);
    }
    return true;
}

/* A hash may count places from either end, so each pair also comes reversed. A solution may be
 * lucky with one pair, so each comes again with every first letter. Random titles fill the rest. */
static bool colliding_titles(struct generation *job, uint64_t *titles) {
    enum { PER_HASH = 4, PER_LETTER = PER_HASH * COMMON_HASHES };
    uint64_t pairs[COMMON_HASHES][2] = {0};
    for (size_t hash = 0; hash < COMMON_HASHES && hash * PER_HASH < job->n; hash++)
        if (!find_collision(&job->rng, hash, pairs[hash]))
            return false;
    struct catalog catalog;
    if (!open_catalog(&catalog, titles, job->n))
        return false;
    for (size_t i = 0; !is_full(&catalog); i++) {
        uint64_t stem = pairs[i % PER_LETTER / PER_HASH][i % 2];
        uint64_t title = stem && i / PER_LETTER < ALPHABET
                             ? with_first_letter(stem, LETTER_A + (uint32_t)(i / PER_LETTER))
                             : draw_word(&job->rng, LONGEST_TITLE);
        offer_title(&catalog, i % PER_HASH >= 2 ? reversed_word(title) : title);
    }
    close_catalog(&catalog);
    return true;
}

static void offer_both_ways(struct catalog *catalog, uint64_t title) {
    offer_title(catalog, title);
    offer_title(catalog, reversed_word(title));
}

static void offer_pair_apart(struct catalog *catalog, struct pk_rng *rng, uint32_t base,
                             uint64_t gap) {
    uint64_t pair[2];
    if (!draw_words_apart(rng, (struct numeral){LONGEST_TITLE, base, 0}, gap, pair))
        return;
    offer_both_ways(catalog, pair[0]);
    offer_both_ways(catalog, pair[1]);
}

/* Pairs that a key confuses if it loses its top bits, or is taken modulo a prime too large for a
 * collision by chance. */
static void offer_congruent_pairs(struct catalog *catalog, struct pk_rng *rng, uint32_t base) {
    enum { FEWEST_BITS = 36, MOST_BITS = 51 };
    static const uint64_t primes[] = {998244353,      1000000007,      1000000009,
                                      10000000019,    100000000003,    1000000000039,
                                      10000000000037, 100000000000031, 1000000000000037};
    for (int bits = FEWEST_BITS; bits <= MOST_BITS; bits++)
        offer_pair_apart(catalog, rng, base, UINT64_C(1) << bits);
    for (size_t i = 0; i < COUNT_OF(primes); i++)
        offer_pair_apart(catalog, rng, base, primes[i]);
}

/* Titles whose hash is 0, which may be taken for an empty slot, or leads to a table's last slot. */
static void offer_edge_remainders(struct catalog *catalog, struct pk_rng *rng, uint32_t base) {
    static const uint64_t moduli[] = {999983,  1000003, 1000007,    2000003,
                                      1 << 20, 1 << 21, 1000000007, 1000000009};
    static const uint32_t digits_for_a[] = {0, 1, 'a'};
    for (size_t i = 0; i < COUNT_OF(moduli); i++) {
        for (size_t j = 0; j < COUNT_OF(digits_for_a); j++) {
            const struct numeral numeral = {LONGEST_TITLE, base, digits_for_a[j]};
            offer_both_ways(catalog, draw_word_with_remainder(rng, numeral, moduli[i], 0));
            offer_both_ways(catalog,
                            draw_word_with_remainder(rng, numeral, moduli[i], moduli[i] - 1));
        }
    }
}

static bool modular_titles(struct generation *job, uint64_t *titles) {
    enum { BASES = 12, ROUNDS = 8 };
    struct catalog catalog;
    if (!open_catalog(&catalog, titles, job->n))
        return false;
    for (uint32_t i = 0; i < ROUNDS * BASES && !is_full(&catalog); i++) {
        offer_congruent_pairs(&catalog, &job->rng, ALPHABET + i % BASES);
        offer_edge_remainders(&catalog, &job->rng, ALPHABET + i % BASES);
    }
    /* The rest start and end with one letter, so that no hash of 32 bits is saved by also comparing
     * the length and those letters. */
    while (!is_full(&catalog)) {
        uint64_t ending =
            reversed_word(with_first_letter(draw_word(&job->rng, LONGEST_TITLE - 2), LETTER_A));
        offer_title(&catalog, with_first_letter(ending, LETTER_A));
    }
    close_catalog(&catalog);
    return true;
}

/* Sattolo's shuffle: a card never stays where it is, and that leaves exactly one cycle. */
static void shuffle_into_cycle(struct generation *job, uint32_t *owners) {
    for (uint32_t book = job->n - 1; book > 0; book--) {
        uint32_t partner = pk_rng_below(&job->rng, book);
        uint32_t owner = owners[book];
        owners[book] = owners[partner];
        owners[partner] = owner;
    }
}

/* owners[i] is the book whose card lies in book i. */
static void deal_cards(struct generation *job, enum deal deal, uint32_t *owners) {
    for (uint32_t book = 0; book < job->n; book++)
        owners[book] = book;
    if (deal == DEAL_AT_RANDOM)
        pk_rng_shuffle(&job->rng, owners, job->n);
    else if (deal == DEAL_IN_ONE_CYCLE)
        shuffle_into_cycle(job, owners);
}

static void write_books(const struct generation *job, const uint64_t *titles,
                        const uint32_t *owners) {
    output_format(job->output, "%" PRIu32 "\n", job->n);
    for (uint32_t book = 0; book < job->n && !job->output->error; book++) {
        char line[2 * (LONGEST_TITLE + 1)];
        char *end = spell_word(line, titles[book]);
        *end++ = ' ';
        end = spell_word(end, titles[owners[book]]);
        *end++ = '\n';
        output_bytes(job->output, line, (size_t)(end - line));
    }
}

static bool write_shelf(struct generation *job) {
    const struct recipe *recipe = job->recipe;
    uint64_t *titles = pk_pages_new(job->n, sizeof *titles);
    uint32_t *owners = pk_pages_new(job->n, sizeof *owners);
    if (!titles || !owners)
        fail_no_memory();
    bool ok = titles && owners && recipe->choose_titles(job, titles);
    if (ok) {
        deal_cards(job, recipe->deal, owners);
        write_books(job, titles, owners);
    }
    pk_pages_free(owners);
    pk_pages_free(titles);
    return ok;
}

const struct shape cards_shapes[] = {
    {"random",
     "Distinct titles of 4 to 10 random letters, and shuffled cards. Breaks the inverse answer.",
     .write = write_shelf, .recipe = &(const struct recipe){distinct_titles, DEAL_AT_RANDOM}},
    {"cycle", "As random, with the cards in one long cycle. Breaks the inverse answer.",
     .write = write_shelf, .recipe = &(const struct recipe){distinct_titles, DEAL_IN_ONE_CYCLE}},
    {"sorted", "Ascending titles, each card in its own book. Slow for an unbalanced tree.",
     .write = write_shelf, .recipe = &(const struct recipe){counting_titles, DEAL_IN_PLACE}},
    {"shared-prefix", "Titles that differ only at the end. Breaks a key of the first letters.",
     .write = write_shelf, .recipe = &(const struct recipe){counting_titles, DEAL_AT_RANDOM}},
    {"shared-suffix", "Titles that differ only at the start. Breaks a key whose bits shift out.",
     .write = write_shelf,
     .recipe = &(const struct recipe){backward_counting_titles, DEAL_AT_RANDOM}},
    {"padded", "Titles such as b, ba, ab and aba. Breaks a key in which a is zero.",
     .write = write_shelf, .recipe = &(const struct recipe){padded_titles, DEAL_AT_RANDOM}},
    {"repeated", "Three books to a title on average. Breaks a map with one card to a title.",
     .write = write_shelf, .recipe = &(const struct recipe){repeated_titles, DEAL_AT_RANDOM},
     .has_repeats = true},
    {"equal", "One title throughout. Slow for a hash table with a slot for each card.",
     .write = write_shelf, .recipe = &(const struct recipe){equal_titles, DEAL_IN_PLACE},
     .has_repeats = true},
    {"short", "The shortest titles: a to z, aa to zz and on. Breaks padding, and too small a base.",
     .write = write_shelf, .recipe = &(const struct recipe){short_titles, DEAL_AT_RANDOM}},
    {"colliding",
     "Pairs of titles that collide under 60 common polynomial hashes. Breaks trusting one.",
     .write = write_shelf, .recipe = &(const struct recipe){colliding_titles, DEAL_AT_RANDOM}},
    {"extremes", "The least and greatest titles, such as a and zzzzzzzzzz. Breaks a sentinel.",
     .write = write_shelf, .recipe = &(const struct recipe){extreme_titles, DEAL_AT_RANDOM}},
    {"modular", "Titles that a key in base 26 to 37 confuses, or puts at a hash table's end.",
     .write = write_shelf, .recipe = &(const struct recipe){modular_titles, DEAL_AT_RANDOM}},
    {0},
};

const struct planned_test cards_suite[] = {
    {.example = "3\naaa bbb\nvvv aaa\nbbb vvv\n", .size = 3},
    TEST("random", 1),
    TEST("short", 1),
    TEST("sorted", 2),
    TEST("cycle", 2),
    TEST("equal", 2),
    TEST("cycle", 3),
    TEST("padded", 3),
    TEST("repeated", 3),
    TEST("random", 5),
    TEST("repeated", 9),
    TEST("padded", 16),
    TEST("equal", 17),
    TEST("shared-prefix", 31),
    TEST("shared-suffix", 65),
    TEST("short", 257),
    TEST("colliding", 1001),
    TEST("repeated", 1025),
    TEST("short", 18279),
    TEST("cycle", 65537),
    TEST("random", 131073),
    TEST("random", 499999),
    TEST("random", 500000),
    TEST("cycle", 500000),
    TEST("sorted", 500000),
    TEST("shared-prefix", 500000),
    TEST("shared-suffix", 500000),
    TEST("padded", 500000),
    TEST("repeated", 500000),
    TEST("equal", 500000),
    TEST("short", 500000),
    TEST("colliding", 500000),
    TEST("extremes", 1),
    TEST("extremes", 2),
    TEST("extremes", 4),
    TEST("extremes", 11),
    TEST("extremes", 60),
    TEST("modular", 10000),
    TEST("extremes", 500000),
    TEST("modular", 500000),
    {0},
};
