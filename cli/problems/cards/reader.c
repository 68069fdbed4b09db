/* For each book, find the book that holds its card. */
#include "problems/solver.h"

#include "io/lines.h"
#include "io/report.h"
#include "permkit.h"
#include "problems/counted.h"
#include "support/bits.h"
#include "support/pages.h"
#include "text/words.h"

struct shelf {
    pk_string text;
    bool has_lines; /* if not, it is read by words alone */
    pk_string *columns[2];
};

/* `text` starts with a word, so the walk back ends within it. */
static bool starts_line(pk_string text, const char *word) {
    if (word == text.data)
        return true;
    for (const char *at = word - 1; at > text.data && is_space(*at); at--)
        if (is_line_end(*at))
            return true;
    return false;
}

/* A title must start its line and a card must not, or a stray word would shift all that follow. The
 * byte or two before a word usually tell. */
static bool is_in_place(struct shelf shelf, const char *word, size_t column) {
    if (column == 0 ? word[-1] == '\n' : word[-1] == ' ' && word[-2] > ' ')
        return true;
    return !shelf.has_lines || starts_line(shelf.text, word) == (column == 0);
}

static size_t shelve_batch(void *shared, size_t first, const pk_string *words, size_t count) {
    const struct shelf shelf = *(const struct shelf *)shared;
    for (size_t i = 0; i < count; i++) {
        size_t column = (first + i) % 2;
        if (!is_in_place(shelf, words[i].data, column))
            return i;
        shelf.columns[column][(first + i) / 2] = words[i];
    }
    return count;
}

/* Shows the line on which the word before `next` stands. */
static bool fail_not_two_titles(const struct input *input, pk_string text, const char *next) {
    const char *at = end_of(trimmed(between(text.data, next)));
    while (at > text.data && !is_line_end(at[-1]))
        at--;
    return fail_at(input, at, "expected two words, a book's title and its card's, but found %s",
                   quote(trimmed(first_line(between(at, end_of(text))))).text);
}

static bool shelve(struct word_scan *scan, const struct input *input, pk_string text,
                   struct test *test) {
    test->n = divide_up(scan->count, 2);
    test->names = pk_pages_new(test->n, sizeof *test->names);
    test->cards = pk_pages_new(test->n, sizeof *test->cards);
    if (!test->names || !test->cards)
        return fail_no_memory();
    struct shelf shelf = {text, !is_one_line(text), {test->names, test->cards}};
    struct word stray;
    if (!word_scan_run(scan, shelve_batch, &shelf, &stray))
        return fail_not_two_titles(input, text, stray.text.data);
    if (scan->count % 2 == 0)
        return true;
    pk_string last = test->names[test->n - 1];
    return fail_at(input, last.data, "expected a card's title after the book %s", quote(last).text);
}

/* Tidy text takes an eighth of the memory. All else, faults included, is read word by word. */
static bool read_shelf(const pk_context *context, const struct input *input, struct test *test) {
    struct counted_text text;
    if (!read_count(input, "book", &text))
        return false;
    test->n = text.count;
    if (word_pairs_index(&test->shelf, context, text.body, text.count))
        return true;
    struct word_scan scan;
    bool ok = word_scan_begin(&scan, context, text.body, WHITE_SPACE) &&
              shelve(&scan, input, text.body, test) && require_count(input, &text, test->n);
    word_scan_free(&scan);
    return ok;
}

static void get_titles(void *shelf, size_t first, size_t count, pk_string *titles) {
    word_pairs_get(shelf, 0, first, count, titles);
}

static void get_cards(void *shelf, size_t first, size_t count, pk_string *titles) {
    word_pairs_get(shelf, 1, first, count, titles);
}

static pk_keys keys_of(const struct test *test, const pk_string *strings, pk_keys_fn *get) {
    if (strings)
        return (pk_keys){PK_KEYS_STRINGS, test->n, .entries = strings};
    return (pk_keys){PK_KEYS_CALLBACK, test->n, .get = get, .user = (void *)&test->shelf};
}

static size_t first_not_given(const uint32_t *answer, size_t n, bool *is_given) {
    for (size_t book = 0; book < n; book++)
        if (answer[book] != PK_NONE)
            is_given[answer[book]] = true;
    size_t card = 0;
    while (is_given[card])
        card++;
    return card;
}

/* The two lists are equally long, so a book without a card means a card without a book. */
static bool fail_unpaired(const struct input *input, const struct test *test, size_t book,
                          const pk_match_result *result) {
    bool *is_given = pk_pages_new(test->n, sizeof *is_given);
    if (!is_given)
        return fail_no_memory();
    pk_string title = test_name(test, book);
    pk_string card = test_card(test, first_not_given(result->positions, test->n, is_given));
    pk_pages_free(is_given);
    fail_at(input, title.data, "no card is left for the book %s", quote(title).text);
    fail_at(input, card.data, "no book is left for the card %s", quote(card).text);
    return explain("Every title must be on as many cards as books; %s without a card in all.",
                   counted(result->missing, "book").text);
}

static bool find_cards(pk_context *context, const struct input *input, const struct test *test,
                       uint32_t *answer) {
    const pk_keys titles = keys_of(test, test->names, get_titles);
    const pk_keys cards = keys_of(test, test->cards, get_cards);
    const pk_match_policy policy = {.duplicates = PK_DUPLICATES_PAIR};
    pk_match_result result = {.positions = answer};
    pk_status status = pk_match_keys(context, &titles, &cards, &policy, &result);
    return status == PK_MISSING ? fail_unpaired(input, test, pk_error_index(context), &result)
                                : succeeded(status);
}

const struct solver solver_cards = {
    .read = read_shelf,
    .solve = find_cards,
    .answer_base = 1,
    .answer_separator = '\n',
};
