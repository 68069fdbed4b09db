/* Tests of `cards`: a choice of titles, and a way to deal their cards among the books. */
#include "problems/cards/cards.h"

#include "support/pages.h"

#include <inttypes.h>

/* A title is packed into a number: a is 1 and z is 26, with the first letter in the lowest bits. No
 * title is 0. */
enum { LETTER_BITS = 5, LETTER_A = 1 };

static uint64_t with_first_letter(uint64_t title, uint32_t letter) {
    return title << LETTER_BITS | letter;
}

static uint32_t first_letter(uint64_t title) {
    return (uint32_t)(title & low_ones(LETTER_BITS));
}

/* Returns the end of the letters. */
static char *spell_title(char *out, uint64_t title) {
    for (; title; title >>= LETTER_BITS)
        *out++ = (char)('a' - LETTER_A + first_letter(title));
    return out;
}

static uint64_t reversed_title(uint64_t title) {
    uint64_t reversed = 0;
    for (; title; title >>= LETTER_BITS)
        reversed = with_first_letter(reversed, first_letter(title));
    return reversed;
}

static uint64_t draw_title_of_length(struct pk_rng *rng, uint32_t length) {
    uint64_t title = 0;
    for (; length > 0; length--)
        title = with_first_letter(title, LETTER_A + pk_rng_below(rng, ALPHABET));
    return title;
}

static uint64_t draw_title(struct pk_rng *rng) {
    enum { SHORTEST = 4 };
    return draw_title_of_length(rng, draw_between(rng, SHORTEST, LONGEST_TITLE));
}

/* Adds a title to an open-addressing set that has room; false if it was there already. */
static bool add_to_set(uint64_t *slots, size_t capacity, uint64_t title) {
    uint64_t hash = title * UINT64_C(0x9e3779b97f4a7c15);
    size_t at = (size_t)((uint128)hash * capacity >> 64);
    for (; slots[at]; at = at + 1 < capacity ? at + 1 : 0)
        if (slots[at] == title)
            return false;
    slots[at] = title;
    return true;
}

enum deal { DEAL_AT_RANDOM, DEAL_IN_ONE_CYCLE, DEAL_IN_PLACE };

struct recipe {
    bool (*choose_titles)(struct generation *job, uint64_t *titles); /* one for every book */
    enum deal deal;
};

static bool distinct_titles(struct generation *job, uint64_t *titles) {
    size_t capacity = (size_t)2 * job->n;
    uint64_t *seen = pk_pages_new(capacity, sizeof *seen);
    if (!seen)
        return fail_no_memory();
    for (size_t book = 0; book < job->n;) {
        titles[book] = draw_title(&job->rng);
        book += add_to_set(seen, capacity, titles[book]);
    }
    pk_pages_free(seen);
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

/* The polynomial hashes of contest solutions are the sum of letter * base^place, modulo some
 * number. Two titles of one length collide whatever number stands for the letter a, and go on
 * colliding if both gain the same letter.
 *
 * A collision modulo 2^32 is also one modulo every lower power of two. Modulo 2^64 there are none
 * to find: with an odd base above 25, ten letters almost never collide. */
static const uint64_t moduli[] = {1000000007, UINT64_C(1) << 32, 1000000009, 998244353, INT32_MAX};
static const uint64_t bases[] = {31, 131, 37, 257, 29, 33, 53, 137, 239, 263, 13331, 1000003};

enum { COMMON_HASHES = COUNT_OF(moduli) * COUNT_OF(bases), STEM_LENGTH = LONGEST_TITLE - 1 };

struct polynomial {
    uint64_t modulus;
    uint64_t powers[STEM_LENGTH];
};

static struct polynomial common_hash(size_t index) {
    struct polynomial hash = {moduli[index % COUNT_OF(moduli)], {1}};
    for (size_t i = 1; i < STEM_LENGTH; i++)
        hash.powers[i] = hash.powers[i - 1] * bases[index / COUNT_OF(moduli)] % hash.modulus;
    return hash;
}

static uint64_t hash_of(const struct polynomial *hash, uint64_t title) {
    uint64_t sum = 0;
    for (size_t i = 0; i < STEM_LENGTH; i++, title >>= LETTER_BITS)
        sum += first_letter(title) * hash->powers[i];
    return sum % hash->modulus;
}

/* Finds two stems that collide under a hash whose places count from the first letter. By the
 * birthday paradox, about 2^16 titles are enough. Each slot keeps the latest title whose hash leads
 * there. */
static bool find_collision(struct pk_rng *rng, size_t hash, uint64_t pair[2]) {
    enum { SLOTS = 1 << 17 };
    uint64_t *slots = pk_pages_new(SLOTS, sizeof *slots);
    if (!slots)
        return fail_no_memory();
    const struct polynomial polynomial = common_hash(hash);
    for (bool is_found = false; !is_found;) {
        pair[0] = draw_title_of_length(rng, STEM_LENGTH);
        uint64_t value = hash_of(&polynomial, pair[0]);
        pair[1] = slots[value % SLOTS];
        slots[value % SLOTS] = pair[0];
        is_found = pair[1] && pair[1] != pair[0] && hash_of(&polynomial, pair[1]) == value;
    }
    pk_pages_free(slots);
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
    size_t capacity = (size_t)2 * job->n;
    uint64_t *seen = pk_pages_new(capacity, sizeof *seen);
    if (!seen)
        return fail_no_memory();
    for (size_t book = 0, i = 0; book < job->n; i++) {
        uint64_t stem = pairs[i % PER_LETTER / PER_HASH][i % 2];
        uint64_t title = stem && i / PER_LETTER < ALPHABET
                             ? with_first_letter(stem, LETTER_A + (uint32_t)(i / PER_LETTER))
                             : draw_title_of_length(&job->rng, LONGEST_TITLE);
        titles[book] = i % PER_HASH >= 2 ? reversed_title(title) : title;
        book += add_to_set(seen, capacity, titles[book]);
    }
    pk_pages_free(seen);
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
        char *end = spell_title(line, titles[book]);
        *end++ = ' ';
        end = spell_title(end, titles[owners[book]]);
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
    {"random", "Distinct titles of 4 to 10 random letters, and shuffled cards.",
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
     "Titles of 10 letters, with pairs that collide under 60 common polynomial hashes.",
     .write = write_shelf, .recipe = &(const struct recipe){colliding_titles, DEAL_AT_RANDOM}},
    {"extremes", "The least and greatest titles, such as a and zzzzzzzzzz. Breaks a sentinel.",
     .write = write_shelf, .recipe = &(const struct recipe){extreme_titles, DEAL_AT_RANDOM}},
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
    TEST("extremes", 500000),
    {0},
};
