/* Reads the books' titles and their cards, and has the library match the two lists. */
#include "problems/cards/cards.h"

#include "io/lines.h"
#include "problems/cards/word_pairs.h"
#include "problems/judge.h"
#include "support/pages.h"
#include "text/words.h"

#include <stdlib.h>

enum column { TITLES, CARDS, COLUMNS };

/* Tidy text needs only an index, which takes an eighth of the memory. All other text, faulty text
 * included, is read word by word into the columns. */
struct shelf {
    struct word_pairs index;
    pk_string *columns[COLUMNS];
};

static pk_string word_on_shelf(const struct shelf *shelf, enum column column, size_t book) {
    if (shelf->columns[column])
        return shelf->columns[column][book];
    pk_string word;
    word_pairs_get(&shelf->index, column, book, 1, &word);
    return word;
}

pk_string book_title(const struct test *test, size_t book) {
    return word_on_shelf(test->items, TITLES, book);
}

pk_string card_in(const struct test *test, size_t book) {
    return word_on_shelf(test->items, CARDS, book);
}

static void free_shelf(void *items) {
    struct shelf *shelf = items;
    word_pairs_free(&shelf->index);
    pk_pages_free(shelf->columns[TITLES]);
    pk_pages_free(shelf->columns[CARDS]);
    free(shelf);
}

struct shelving {
    pk_string text;
    bool has_lines; /* if not, it is read by words alone */
    pk_string *columns[COLUMNS];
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
static bool is_in_place(struct shelving job, const char *word, size_t column) {
    if (column == TITLES ? word[-1] == '\n' : word[-1] == ' ' && word[-2] > ' ')
        return true;
    return !job.has_lines || starts_line(job.text, word) == (column == TITLES);
}

static size_t shelve_batch(void *shared, size_t first, const pk_string *words, size_t count) {
    const struct shelving job = *(const struct shelving *)shared;
    for (size_t i = 0; i < count; i++) {
        size_t column = (first + i) % COLUMNS;
        if (!is_in_place(job, words[i].data, column))
            return i;
        job.columns[column][(first + i) / COLUMNS] = words[i];
    }
    return count;
}

/* Shows the line on which the word before `next` stands. */
static bool fail_not_two_titles(const struct input *input, pk_string text, const char *next) {
    const char *at = start_of_line(text.data, end_of(trimmed(between(text.data, next))));
    return fail_at(input, at, "expected two words, a book's title and its card's, but found %s",
                   quote(trimmed(line_from(at, end_of(text)))).text);
}

static bool shelve_words(struct word_scan *scan, const struct input *input, struct test *test) {
    struct shelf *shelf = test->items;
    test->n = divide_up(scan->count, COLUMNS);
    pk_string *titles = shelf->columns[TITLES] = pk_pages_new(test->n, sizeof *titles);
    pk_string *cards = shelf->columns[CARDS] = pk_pages_new(test->n, sizeof *cards);
    if (!titles || !cards)
        return fail_no_memory();
    struct shelving job = {scan->text, !is_one_line(scan->text), {titles, cards}};
    pk_string stray;
    if (!word_scan_run(scan, shelve_batch, &job, &stray))
        return fail_not_two_titles(input, scan->text, stray.data);
    if (scan->count % COLUMNS == 0)
        return true;
    pk_string last = titles[test->n - 1];
    return fail_at(input, last.data, "expected a card's title after the book %s", quote(last).text);
}

static bool read_shelf(const pk_context *context, const struct input *input, struct test *test) {
    struct counted_text text;
    if (!read_count(input, "book", &text))
        return false;
    struct shelf *shelf = test->items = calloc(1, sizeof *shelf);
    if (!shelf)
        return fail_no_memory();
    test->n = text.count;
    if (word_pairs_index(&shelf->index, context, text.body, text.count))
        return true;
    struct word_scan scan;
    bool ok = word_scan_begin(&scan, context, text.body, WHITE_SPACE) &&
              shelve_words(&scan, input, test) && require_count(input, &text, test->n);
    word_scan_free(&scan);
    return ok;
}

static void get_titles(void *index, size_t first, size_t count, pk_string *titles) {
    word_pairs_get(index, TITLES, first, count, titles);
}

static void get_cards(void *index, size_t first, size_t count, pk_string *titles) {
    word_pairs_get(index, CARDS, first, count, titles);
}

static pk_keys column_as_keys(const struct test *test, enum column column) {
    struct shelf *shelf = test->items;
    if (shelf->columns[column])
        return (pk_keys){PK_KEYS_STRINGS, test->n, .entries = shelf->columns[column]};
    return (pk_keys){PK_KEYS_CALLBACK, test->n, .get = column == TITLES ? get_titles : get_cards,
                     .user = &shelf->index};
}

pk_keys titles_as_keys(const struct test *test) {
    return column_as_keys(test, TITLES);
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
    pk_string title = book_title(test, book);
    pk_string card = card_in(test, first_not_given(result->positions, test->n, is_given));
    pk_pages_free(is_given);
    fail_at(input, title.data, "no card is left for the book %s", quote(title).text);
    fail_at(input, card.data, "no book is left for the card %s", quote(card).text);
    return explain("Every title must be on as many cards as books; %s without a card in all.",
                   counted(result->missing, "book").text);
}

static bool solve_cards(pk_context *context, const struct input *input, struct test *test) {
    if (!read_shelf(context, input, test) || !begin_answer(test))
        return false;
    const pk_keys titles = titles_as_keys(test);
    const pk_keys cards = column_as_keys(test, CARDS);
    const pk_match_policy policy = {.duplicates = PK_DUPLICATES_PAIR};
    pk_match_result result = {.positions = test->answer};
    pk_status status = pk_match_keys(context, &titles, &cards, &policy, &result);
    return status == PK_MISSING ? fail_unpaired(input, test, pk_error_index(context), &result)
                                : succeeded(status);
}

const struct problem problem_cards = {
    .name = "cards",
    .noun = "book",
    .largest_size = MOST_BOOKS,
    .largest_file = sizeof "500000\n" - 1 + (size_t)MOST_BOOKS * 2 * (LONGEST_TITLE + 1),
    .answer_base = 1,
    .answer_separator = '\n',
    .solve = solve_cards,
    .free_items = free_shelf,
    .validate = validate_cards,
    .judge = judge_cards,
    .name_mistake = name_mistaken_order,
    .find_repeat = find_repeated_title,
    .shapes = cards_shapes,
    .suite = cards_suite,
    .shrinker = &cards_shrinker,
    .teach = teach_cards,
};
