/* What makes a test of `cards` valid, and an answer right. */
#include "problems/problem.h"

#include "problems/judge.h"
#include "problems/strict.h"
#include "io/strings.h"

static bool validate_book(struct strict_reader *reader) {
    return strict_name(reader, "a book's title", LONGEST_TITLE) &&
           (strict_skip(reader, ' ') || strict_fail(reader, "a space and a card's title")) &&
           strict_name(reader, "a card's title", LONGEST_TITLE);
}

static bool validate_shelf(struct strict_reader *reader) {
    return strict_counted_lines(reader, "book", MOST_BOOKS, validate_book);
}

static bool judge_holder(const struct test *test, const uint32_t *answer,
                         const struct entry *entry) {
    (void)answer;
    size_t holder;
    if (!claim_item(entry, "book", test->n, &holder))
        return false;
    pk_string title = test_name(test, entry->place);
    return strings_equal(test_card(test, holder), title) ||
           fail_at(entry->input, entry->text.data, "book %zu is %s, but the card in book %zu is %s",
                   entry->place + 1, quote(title).text, holder + 1,
                   quote(test_card(test, holder)).text);
}

const struct problem problem_cards = {
    .name = "cards",
    .noun = "book",
    .largest_size = MOST_BOOKS,
    .largest_file = sizeof "500000\n" - 1 + (size_t)MOST_BOOKS * 2 * (LONGEST_TITLE + 1),
    .solver = &solver_cards,
    .validate = validate_shelf,
    .judge = judge_holder,
    .shapes = cards_shapes,
    .suite = cards_suite,
    .teach = teach_cards,
};
