/* Tests of `cards`: a choice of titles, and a way to deal their cards among the books. */
#include "problems/shapes.h"

#include "problems/cards/collisions.h"
#include "problems/cards/titles.h"
#include "support/pages.h"

#include <inttypes.h>

static uint64_t draw_title(struct pk_rng *rng) {
    enum { SHORTEST = 4 };
    return draw_title_of_length(rng, draw_between(rng, SHORTEST, LONGEST_TITLE));
}

/* Each of these gives every book a title. */
typedef bool titles_fn(struct generation *job, uint64_t *titles);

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

/* The book's number in base 26, so the titles ascend. */
static bool counting_titles(struct generation *job, uint64_t *titles) {
    for (uint32_t book = 0; book < job->n; book++)
        for (uint32_t rest = book, letters = 0; letters < LONGEST_TITLE;
             letters++, rest /= ALPHABET)
            titles[book] = with_first_letter(titles[book], LETTER_A + rest % ALPHABET);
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

enum deal { DEAL_AT_RANDOM, DEAL_IN_ONE_CYCLE, DEAL_IN_PLACE };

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

static bool write_shelf(struct generation *job, titles_fn *choose_titles, enum deal deal) {
    uint64_t *titles = pk_pages_new(job->n, sizeof *titles);
    uint32_t *owners = pk_pages_new(job->n, sizeof *owners);
    if (!titles || !owners)
        fail_no_memory();
    bool ok = titles && owners && choose_titles(job, titles);
    if (ok) {
        deal_cards(job, deal, owners);
        write_books(job, titles, owners);
    }
    pk_pages_free(owners);
    pk_pages_free(titles);
    return ok;
}

static bool write_random(struct generation *job) {
    return write_shelf(job, distinct_titles, DEAL_AT_RANDOM);
}

static bool write_cycle(struct generation *job) {
    return write_shelf(job, distinct_titles, DEAL_IN_ONE_CYCLE);
}

static bool write_sorted(struct generation *job) {
    return write_shelf(job, counting_titles, DEAL_IN_PLACE);
}

static bool write_shared_prefix(struct generation *job) {
    return write_shelf(job, counting_titles, DEAL_AT_RANDOM);
}

static bool write_shared_suffix(struct generation *job) {
    return write_shelf(job, backward_counting_titles, DEAL_AT_RANDOM);
}

static bool write_padded(struct generation *job) {
    return write_shelf(job, padded_titles, DEAL_AT_RANDOM);
}

static bool write_repeated(struct generation *job) {
    return write_shelf(job, repeated_titles, DEAL_AT_RANDOM);
}

static bool write_equal(struct generation *job) {
    return write_shelf(job, equal_titles, DEAL_IN_PLACE);
}

static bool write_short(struct generation *job) {
    return write_shelf(job, short_titles, DEAL_AT_RANDOM);
}

static bool write_colliding(struct generation *job) {
    return write_shelf(job, colliding_titles, DEAL_AT_RANDOM);
}

const struct shape cards_shapes[] = {
    {"random", "Distinct titles of 4 to 10 random letters, and shuffled cards.", write_random},
    {"cycle", "As random, with the cards in one long cycle. Breaks the inverse answer.",
     write_cycle},
    {"sorted", "Ascending titles, each card in its own book. Slow for an unbalanced tree.",
     write_sorted},
    {"shared-prefix", "Titles that differ only at the end. Breaks a key of the first letters.",
     write_shared_prefix},
    {"shared-suffix", "Titles that differ only at the start. Breaks a key whose bits shift out.",
     write_shared_suffix},
    {"padded", "Titles such as b, ba, ab and aba. Breaks a key in which a is zero.", write_padded},
    {"repeated", "Three books to a title on average. Breaks a map with one card to a title.",
     write_repeated},
    {"equal", "One title throughout. Slow for a hash table with a slot for each card.",
     write_equal},
    {"short", "The shortest titles: a to z, aa to zz and on. Breaks padding, and too small a base.",
     write_short},
    {"colliding",
     "Titles of 10 letters, with pairs that collide under 60 common polynomial hashes.",
     write_colliding},
    {0},
};
